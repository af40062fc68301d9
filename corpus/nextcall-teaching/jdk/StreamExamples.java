import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stream pipelines. */
class StreamExamples {
    /** Filters, transforms and sorts a list of names. */
    static List<String> longNamesInUpperCase(List<String> names) {
        return names.stream()
            .filter(name -> name.length() > 3)
            .map(name -> name.toUpperCase(Locale.ROOT))
            .sorted()
            .collect(Collectors.toList());
    }

    /** Lists the different words of several sentences. */
    static List<String> distinctWords(List<String> sentences) {
        return sentences.stream()
            .flatMap(sentence -> Arrays.stream(sentence.split("\\s+")))
            .distinct()
            .toList();
    }

    /** Lists the prime numbers up to a limit. */
    static List<Integer> primesUpTo(int limit) {
        return IntStream.rangeClosed(2, limit)
            .filter(n -> IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(d -> n % d == 0))
            .boxed()
            .toList();
    }

    /** Prints the shortest, longest and average length of some words. */
    static void printLengthStatistics(List<String> words) {
        IntSummaryStatistics statistics = words.stream()
            .mapToInt(String::length)
            .summaryStatistics();
        System.out.println("Shortest: " + statistics.getMin());
        System.out.println("Longest: " + statistics.getMax());
        System.out.println("Average: " + statistics.getAverage());
    }

    /** Asks whether all, any and how many scores pass a test. */
    static void checkScores(List<Integer> scores) {
        boolean allPassed = scores.stream().allMatch(score -> score >= 50);
        boolean anyPerfect = scores.stream().anyMatch(score -> score == 100);
        long failures = scores.stream().filter(score -> score < 50).count();
        System.out.println(allPassed + " " + anyPerfect + " " + failures);
    }

    /** Adds up amounts of money with reduce. */
    static BigDecimal sumAmounts(List<BigDecimal> amounts) {
        return amounts.stream()
            .filter(Objects::nonNull)
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** Returns one page of a sorted list. */
    static List<String> page(List<String> titles, int pageIndex, int pageSize) {
        return titles.stream()
            .sorted(Comparator.naturalOrder())
            .skip((long) pageIndex * pageSize)
            .limit(pageSize)
            .toList();
    }

    /** Parses numbers that are separated by commas into an array. */
    static int[] parseNumberList(String text) {
        return Arrays.stream(text.split(","))
            .map(String::strip)
            .mapToInt(Integer::parseInt)
            .toArray();
    }

    /** Prints the dates of a weekly meeting from an endless stream. */
    static void printWeeklyDates(LocalDate first, int weeks) {
        Stream.iterate(first, date -> date.plusWeeks(1))
            .limit(weeks)
            .forEach(System.out::println);
    }
}
