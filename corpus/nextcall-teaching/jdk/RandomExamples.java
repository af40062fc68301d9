import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Random numbers and choices. */
class RandomExamples {
    /** Rolls two dice many times and counts each sum. */
    static int[] rollDice(int rolls) {
        Random random = new Random();
        int[] counts = new int[13];
        for (int i = 0; i < rolls; i++) {
            counts[random.nextInt(1, 7) + random.nextInt(1, 7)]++;
        }
        return counts;
    }

    /** Lets the user guess a random number from 1 to 100. */
    static void playGuessingGame(Scanner scanner) {
        int target = new Random().nextInt(100) + 1;
        int guess;
        do {
            System.out.print("Your guess: ");
            guess = scanner.nextInt();
            System.out.println(guess < target ? "Higher" : guess > target ? "Lower" : "Right!");
        } while (guess != target);
    }

    /** Picks one element of a list at random. */
    static <T> T pickRandom(List<T> items) {
        if (items.isEmpty()) {
            throw new NoSuchElementException("Nothing to pick from");
        }
        return items.get(ThreadLocalRandom.current().nextInt(items.size()));
    }

    /** Shuffles a deck of cards and deals a hand. */
    static List<String> dealHand(List<String> cards, int handSize) {
        List<String> deck = new ArrayList<>(cards);
        Collections.shuffle(deck);
        return List.copyOf(deck.subList(0, handSize));
    }

    /** Estimates pi from random points, with a seed that makes the result repeatable. */
    static double estimatePi(int points, long seed) {
        Random random = new Random(seed);
        int inside = 0;
        for (int i = 0; i < points; i++) {
            if (Math.hypot(random.nextDouble(), random.nextDouble()) <= 1) {
                inside++;
            }
        }
        return 4.0 * inside / points;
    }

    /** Stores a value under a new random identifier. */
    static String storeWithRandomId(Map<String, String> store, String value) {
        String id = UUID.randomUUID().toString();
        store.put(id, value);
        return id;
    }
}
