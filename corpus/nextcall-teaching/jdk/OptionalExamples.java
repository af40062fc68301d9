import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values that may be missing. */
class OptionalExamples {
    /** Finds the first name with a prefix, or a default. */
    static String findByPrefix(List<String> names, String prefix) {
        Optional<String> match = names.stream()
            .filter(name -> name.startsWith(prefix))
            .findFirst();
        return match.orElse("nobody");
    }

    /** Reads a port number from a setting that may be missing or malformed. */
    static int portSetting(Map<String, String> settings) {
        return Optional.ofNullable(settings.get("port"))
            .map(String::strip)
            .filter(text -> text.matches("\\d{1,5}"))
            .map(Integer::parseInt)
            .orElse(8080);
    }

    /** Returns a parsed date, or an empty Optional if the text is not one. */
    static Optional<LocalDate> tryParseDate(String text) {
        try {
            return Optional.of(LocalDate.parse(text));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Prints the longest word, or a message if there is none. */
    static void printLongest(List<String> words) {
        Optional<String> longest = words.stream().max(Comparator.comparingInt(String::length));
        longest.ifPresentOrElse(
            word -> System.out.println("Longest: " + word),
            () -> System.out.println("No words"));
    }

    /** Looks in two places for a value and fails if neither has it. */
    static String requireSetting(String name) {
        return Optional.ofNullable(System.getProperty(name))
            .or(() -> Optional.ofNullable(System.getenv(name)))
            .orElseThrow(() -> new IllegalStateException("Missing setting: " + name));
    }
}
