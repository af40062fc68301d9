import java.util.List;

/** Book and Shelf are in the other tabs, and the engine knows them. */
public class Report {
    static List<String> recentTitles(Shelf shelf) {
        return shelf.books().stream()
                .filter(book -> book.year() >= 2020)
                .$0
    }
}
