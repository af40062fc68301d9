import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Searching, cutting and building strings. */
class StringExamples {
    /** Reverses the order of the words in a sentence. */
    static String reverseWords(String sentence) {
        String[] words = sentence.strip().split("\\s+");
        List<String> reversed = new ArrayList<>(Arrays.asList(words));
        Collections.reverse(reversed);
        return String.join(" ", reversed);
    }

    /** Tells whether a text reads the same backwards, ignoring case and punctuation. */
    static boolean isPalindrome(String text) {
        String letters = text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
        String reversed = new StringBuilder(letters).reverse().toString();
        return letters.equals(reversed);
    }

    /** Makes the first letter of a word upper case and the rest lower case. */
    static String capitalize(String word) {
        if (word.isEmpty()) {
            return word;
        }
        String first = word.substring(0, 1).toUpperCase(Locale.ROOT);
        return first + word.substring(1).toLowerCase(Locale.ROOT);
    }

    /** Counts how often one string occurs in another. */
    static int countOccurrences(String text, String part) {
        if (part.isEmpty()) {
            throw new IllegalArgumentException("part must not be empty");
        }
        int count = 0;
        int index = text.indexOf(part);
        while (index >= 0) {
            count++;
            index = text.indexOf(part, index + part.length());
        }
        return count;
    }

    /** Returns what follows the last dot of a file name. */
    static String fileExtension(String fileName) {
        int dot = fileName.lastIndexOf('.');
        if (dot <= 0) {
            return "";
        }
        return fileName.substring(dot + 1);
    }

    /** Counts the letters, digits and spaces of a text. */
    static void countCharacterKinds(String text) {
        int letters = 0;
        int digits = 0;
        int spaces = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isLetter(c)) {
                letters++;
            } else if (Character.isDigit(c)) {
                digits++;
            } else if (Character.isWhitespace(c)) {
                spaces++;
            }
        }
        System.out.printf("%d letters, %d digits, %d spaces%n", letters, digits, spaces);
    }

    /** Turns a camelCase name into snake_case with a StringBuilder. */
    static String toSnakeCase(String name) {
        StringBuilder builder = new StringBuilder();
        for (char c : name.toCharArray()) {
            if (Character.isUpperCase(c) && builder.length() > 0) {
                builder.append('_');
            }
            builder.append(Character.toLowerCase(c));
        }
        return builder.toString();
    }

    /** Parses lines of the form key=value, skipping blank lines and comments. */
    static Map<String, String> parseKeyValueLines(String text) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String line : text.split("\\R")) {
            if (line.isBlank() || line.startsWith("#") || !line.contains("=")) {
                continue;
            }
            String[] parts = line.split("=", 2);
            settings.put(parts[0].trim(), parts[1].trim());
        }
        return settings;
    }

    /** Removes the quotes around a string and undoes doubled quotes inside it. */
    static String unquote(String field) {
        if (field.length() >= 2 && field.startsWith("\"") && field.endsWith("\"")) {
            return field.substring(1, field.length() - 1).replace("\"\"", "\"");
        }
        return field;
    }

    /** Breaks a text into lines that fit a width. */
    static List<String> wrapWords(String text, int width) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (String word : text.strip().split("\\s+")) {
            if (line.length() > 0 && line.length() + 1 + word.length() > width) {
                lines.add(line.toString());
                line.setLength(0);
            }
            line.append(line.length() > 0 ? " " : "").append(word);
        }
        lines.add(line.toString());
        return lines;
    }
}
