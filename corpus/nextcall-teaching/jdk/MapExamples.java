import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Maps. */
class MapExamples {
    /** Counts how often each word occurs in a text. */
    static Map<String, Integer> countWords(String text) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : text.toLowerCase(Locale.ROOT).split("\\P{L}+")) {
            if (!word.isEmpty()) {
                counts.merge(word, 1, Integer::sum);
            }
        }
        return counts;
    }

    /** Puts entries into a map, looks one up and removes one. */
    static void usePhoneBook(String name) {
        Map<String, String> phoneBook = new HashMap<>();
        phoneBook.put("Reception", "100");
        phoneBook.put("Library", "214");
        phoneBook.putIfAbsent("Library", "215");
        if (phoneBook.containsKey(name)) {
            System.out.println(name + ": " + phoneBook.get(name));
        }
        phoneBook.remove("Reception");
        System.out.println(phoneBook.size() + " left: " + phoneBook.keySet());
    }

    /** Groups words by their first letter. */
    static Map<Character, List<String>> groupByFirstLetter(List<String> words) {
        Map<Character, List<String>> groups = new TreeMap<>();
        for (String word : words) {
            groups.computeIfAbsent(word.charAt(0), letter -> new ArrayList<>()).add(word);
        }
        return groups;
    }

    /** Swaps the keys and values of a map. */
    static <K, V> Map<V, K> invert(Map<K, V> map) {
        Map<V, K> inverted = new HashMap<>();
        for (Map.Entry<K, V> entry : map.entrySet()) {
            inverted.put(entry.getValue(), entry.getKey());
        }
        return inverted;
    }

    /** Takes items from a stock and forgets those that have run out. */
    static void takeFromStock(Map<String, Integer> stock, String item, int amount) {
        int available = stock.getOrDefault(item, 0);
        if (available < amount) {
            throw new IllegalStateException("Only " + available + " left of " + item);
        }
        stock.put(item, available - amount);
        stock.values().removeIf(count -> count == 0);
        stock.forEach((name, count) -> System.out.println(name + ": " + count));
    }

    /** Looks up a grade by the highest threshold that a score reaches. */
    static String gradeFor(int score) {
        TreeMap<Integer, String> grades = new TreeMap<>(Map.of(90, "A", 80, "B", 70, "C", 60, "D"));
        Map.Entry<Integer, String> entry = grades.floorEntry(score);
        return entry == null ? "F" : entry.getValue();
    }

    /** Calculates Fibonacci numbers, remembering earlier results in a map. */
    static long fibonacci(int n, Map<Integer, Long> cache) {
        if (n < 2) {
            return n;
        }
        Long known = cache.get(n);
        if (known != null) {
            return known;
        }
        long result = Math.addExact(fibonacci(n - 1, cache), fibonacci(n - 2, cache));
        cache.put(n, result);
        return result;
    }
}
