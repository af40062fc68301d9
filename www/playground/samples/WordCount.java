import java.util.Map;
import java.util.TreeMap;

public class WordCount {
    static Map<String, Integer> countWords(String text) {
        Map<String, Integer> counts = new TreeMap<>();
        for (String word : text.toLowerCase().split("\\W+")) {
            counts.$0
        }
        return counts;
    }
}
