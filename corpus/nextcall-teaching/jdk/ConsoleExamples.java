import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;

/** Reading from the keyboard and printing to the console. */
class ConsoleExamples {
    /** Asks for a name and an age on the console and prints a greeting. */
    static void askNameAndAge() {
        Scanner scanner = new Scanner(System.in);
        System.out.print("Name: ");
        String name = scanner.nextLine().trim();
        System.out.print("Age: ");
        int age = Integer.parseInt(scanner.nextLine().trim());
        System.out.println("Hello, " + name + "! Next year you will be " + (age + 1) + ".");
    }

    /** Asks again and again until the user enters a whole number. */
    static int readValidInt(Scanner scanner, String prompt) {
        System.out.print(prompt);
        while (!scanner.hasNextInt()) {
            System.out.println("Not a whole number: " + scanner.next());
            System.out.print(prompt);
        }
        int number = scanner.nextInt();
        scanner.nextLine(); // nextInt leaves the end of the line unread
        return number;
    }

    /** Reads numbers until the input ends and prints their average. */
    static void averageOfInput() {
        Scanner scanner = new Scanner(System.in);
        double sum = 0;
        int count = 0;
        while (scanner.hasNextDouble()) {
            sum += scanner.nextDouble();
            count++;
        }
        if (count > 0) {
            System.out.printf("Average of %d numbers: %.2f%n", count, sum / count);
        }
    }

    /** Shows a text menu and carries out the user's choices until they quit. */
    static void runMenu(List<String> items) {
        Scanner scanner = new Scanner(System.in);
        System.out.println("Commands: add, list, quit");
        while (scanner.hasNextLine()) {
            String choice = scanner.nextLine().trim().toLowerCase(Locale.ROOT);
            switch (choice) {
                case "add" -> {
                    System.out.print("Item: ");
                    items.add(scanner.nextLine());
                }
                case "list" -> items.forEach(System.out::println);
                case "quit" -> {
                    return;
                }
                default -> System.out.println("Unknown command: " + choice);
            }
        }
    }

    /** Asks a yes-or-no question and returns whether the answer was yes. */
    static boolean confirm(Scanner scanner, String question) {
        System.out.print(question + " (y/n) ");
        String answer = scanner.nextLine().trim();
        return answer.equalsIgnoreCase("y") || answer.equalsIgnoreCase("yes");
    }

    /** Reads standard input line by line and prints each line with its number. */
    static void numberInputLines() throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int number = 1;
        String line;
        while ((line = reader.readLine()) != null) {
            System.out.printf("%4d  %s%n", number++, line);
        }
    }

    /** Prints names and prices as a table with aligned columns. */
    static void printPriceTable(Map<String, Double> prices) {
        System.out.printf("%-20s %10s%n", "Item", "Price");
        System.out.println("-".repeat(31));
        for (Map.Entry<String, Double> entry : prices.entrySet()) {
            System.out.printf("%-20s %10.2f%n", entry.getKey(), entry.getValue());
        }
    }

    /** Reads a password from the terminal without showing it. */
    static char[] readHiddenInput(String prompt) {
        Console console = System.console();
        if (console == null) {
            throw new IllegalStateException("This program must run in a terminal");
        }
        return console.readPassword("%s: ", prompt);
    }

    /** Checks the command-line arguments and exits with a usage message if they are wrong. */
    static Path requireFileArgument(String[] args) {
        if (args.length != 1) {
            System.err.println("Usage: java Main FILE");
            System.exit(2);
        }
        return Path.of(args[0]);
    }
}
