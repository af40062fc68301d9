import java.time.DayOfWeek;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Sets. */
class SetExamples {
    /** Finds the elements that occur more than once. */
    static Set<String> findDuplicates(List<String> words) {
        Set<String> seen = new HashSet<>();
        Set<String> duplicates = new TreeSet<>();
        for (String word : words) {
            if (!seen.add(word)) {
                duplicates.add(word);
            }
        }
        return duplicates;
    }

    /** Prints the union, intersection and difference of two sets. */
    static void compareSets(Set<String> first, Set<String> second) {
        Set<String> union = new HashSet<>(first);
        union.addAll(second);
        Set<String> intersection = new HashSet<>(first);
        intersection.retainAll(second);
        Set<String> difference = new HashSet<>(first);
        difference.removeAll(second);
        System.out.println(union + " " + intersection + " " + difference);
    }

    /** Drops repeated and very common words, keeping the order of the others. */
    static List<String> distinctKeywords(List<String> words) {
        Set<String> stopWords = Set.of("a", "an", "and", "of", "the");
        Set<String> keywords = new LinkedHashSet<>();
        for (String word : words) {
            if (!stopWords.contains(word)) {
                keywords.add(word);
            }
        }
        return new ArrayList<>(keywords);
    }

    /** Finds the next departure in a sorted set, or else the first of the next day. */
    static LocalTime nextDeparture(Collection<LocalTime> timetable, LocalTime now) {
        TreeSet<LocalTime> departures = new TreeSet<>(timetable);
        LocalTime next = departures.ceiling(now);
        return next != null ? next : departures.first();
    }

    /** Returns the working days that are not taken off, as a set of enum constants. */
    static Set<DayOfWeek> workingDays(Set<DayOfWeek> daysOff) {
        EnumSet<DayOfWeek> days = EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);
        days.removeAll(daysOff);
        return Collections.unmodifiableSet(days);
    }
}
