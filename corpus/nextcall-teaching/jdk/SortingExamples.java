import java.text.Collator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sorting with comparators. */
class SortingExamples {
    record Student(String name, int age, double grade) {}

    /** Sorts students by grade, best first, and then by name. */
    static void sortByGradeThenName(List<Student> students) {
        students.sort(Comparator.comparingDouble(Student::grade)
            .reversed()
            .thenComparing(Student::name));
    }

    /** Returns a sorted copy of a list, leaving the original as it is. */
    static List<Integer> sortedCopy(List<Integer> numbers) {
        List<Integer> sorted = new ArrayList<>(numbers);
        Collections.sort(sorted);
        return sorted;
    }

    /** Sorts words by length, and those of equal length alphabetically. */
    static void sortByLength(String[] words) {
        Comparator<String> byLength = Comparator.comparingInt(String::length);
        Arrays.sort(words, byLength.thenComparing(String.CASE_INSENSITIVE_ORDER));
        System.out.println(Arrays.toString(words));
    }

    /** Returns the keys of a map with the highest values. */
    static List<String> topScorers(Map<String, Integer> scores, int count) {
        return scores.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(count)
            .map(Map.Entry::getKey)
            .toList();
    }

    /** Sorts names by the alphabet of a language, with missing names last. */
    static void sortForLocale(List<String> names, Locale locale) {
        Collator collator = Collator.getInstance(locale);
        collator.setStrength(Collator.SECONDARY);
        names.sort(Comparator.nullsLast(collator));
    }
}
