import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

public class Notes {
    // In an empty method, its name and this comment are the query.
    // Read all the lines of a text file.
    static List<String> readLines(Path file) throws IOException {
        $0
    }
}
