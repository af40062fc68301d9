import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions. */
class RegexExamples {
    /** Finds all whole numbers in a text. */
    static List<Integer> findNumbers(String text) {
        Pattern pattern = Pattern.compile("-?\\d{1,9}");
        Matcher matcher = pattern.matcher(text);
        List<Integer> numbers = new ArrayList<>();
        while (matcher.find()) {
            numbers.add(Integer.parseInt(matcher.group()));
        }
        return numbers;
    }

    /** Tells whether a text has the shape of an email address. */
    static boolean looksLikeEmail(String text) {
        Pattern pattern = Pattern.compile("[^@\\s]+@[^@\\s]+\\.[a-z]{2,}", Pattern.CASE_INSENSITIVE);
        Matcher matcher = pattern.matcher(text);
        return matcher.matches();
    }

    /** Takes a log line apart with named groups. */
    static void parseLogLine(String line) {
        Pattern pattern = Pattern.compile("(?<time>\\S+) \\[(?<level>\\w+)] (?<message>.*)");
        Matcher matcher = pattern.matcher(line);
        if (matcher.matches()) {
            System.out.println("Level: " + matcher.group("level"));
            System.out.println("Message: " + matcher.group("message"));
        }
    }

    /** Replaces each ${name} in a template by its value. */
    static String replacePlaceholders(String template, Map<String, String> values) {
        Matcher matcher = Pattern.compile("\\$\\{(\\w+)}").matcher(template);
        StringBuilder result = new StringBuilder();
        while (matcher.find()) {
            String value = values.getOrDefault(matcher.group(1), "");
            matcher.appendReplacement(result, Matcher.quoteReplacement(value));
        }
        matcher.appendTail(result);
        return result.toString();
    }

    /** Prints where a word stands in a text. */
    static void printWordPositions(String text, String word) {
        Pattern pattern = Pattern.compile("\\b" + Pattern.quote(word) + "\\b");
        Matcher matcher = pattern.matcher(text);
        while (matcher.find()) {
            System.out.println("From " + matcher.start() + " to " + matcher.end());
        }
    }

    /** Turns a title into a lower-case name for a URL, without accents. */
    static String toSlug(String title) {
        String plain = Normalizer.normalize(title, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
        String dashed = plain.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return dashed.replaceAll("^-|-$", "");
    }
}
