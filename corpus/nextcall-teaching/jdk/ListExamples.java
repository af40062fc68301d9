import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Lists. */
class ListExamples {
    /** Creates a list, then adds, replaces and removes elements. */
    static List<String> editShoppingList() {
        List<String> items = new ArrayList<>();
        items.add("milk");
        items.add("bread");
        items.addAll(List.of("eggs", "apples"));
        items.set(0, "oat milk");
        items.remove("bread");
        System.out.println(items.size() + " items, first " + items.get(0));
        return items;
    }

    /** Prints the elements of a list with their positions. */
    static void printNumbered(List<String> items) {
        if (items.isEmpty()) {
            System.out.println("The list is empty.");
        }
        for (int i = 0; i < items.size(); i++) {
            System.out.println((i + 1) + ". " + items.get(i));
        }
    }

    /** Removes elements while walking a list, through its iterator. */
    static void removeNegatives(List<Integer> numbers) {
        Iterator<Integer> iterator = numbers.iterator();
        while (iterator.hasNext()) {
            if (iterator.next() < 0) {
                iterator.remove();
            }
        }
    }

    /** Trims the strings of a list in place and drops the empty ones. */
    static void cleanUp(List<String> names) {
        names.removeIf(Objects::isNull);
        names.replaceAll(String::strip);
        names.removeIf(String::isEmpty);
    }

    /** Cuts a list into batches of a given size. */
    static <T> List<List<T>> splitIntoBatches(List<T> items, int size) {
        List<List<T>> batches = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            int end = Math.min(start + size, items.size());
            batches.add(new ArrayList<>(items.subList(start, end)));
        }
        return batches;
    }

    /** Moves an element one place towards the front of a list. */
    static void moveUp(List<String> playlist, String song) {
        int index = playlist.indexOf(song);
        if (index > 0) {
            Collections.swap(playlist, index, index - 1);
        }
    }

    /** Prints the lowest and highest score and how often the highest occurs. */
    static void printExtremes(List<Integer> scores) {
        int lowest = Collections.min(scores);
        int highest = Collections.max(scores);
        int winners = Collections.frequency(scores, highest);
        System.out.printf("From %d to %d, reached %d times%n", lowest, highest, winners);
    }
}
