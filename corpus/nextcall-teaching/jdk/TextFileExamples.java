import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.stream.Stream;

/** Reading and writing text files. */
class TextFileExamples {
    /** Reads a whole text file, replaces a word and writes it back. */
    static void replaceInFile(Path path, String oldWord, String newWord) throws IOException {
        String content = Files.readString(path);
        String changed = content.replace(oldWord, newWord);
        Files.writeString(path, changed);
    }

    /** Reads all lines of a file and writes them to another in sorted order. */
    static void sortLines(Path source, Path target) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(source, StandardCharsets.UTF_8));
        Collections.sort(lines);
        Files.write(target, lines, StandardCharsets.UTF_8);
    }

    /** Counts the lines of a large file that contain a word, without loading it all. */
    static long countMatchingLines(Path path, String word) throws IOException {
        try (Stream<String> lines = Files.lines(path)) {
            return lines.filter(line -> line.contains(word)).count();
        }
    }

    /** Reads the rows of a simple CSV file with a header and no quoted fields. */
    static List<String[]> readCsv(Path path) throws IOException {
        List<String[]> rows = new ArrayList<>();
        try (BufferedReader reader = Files.newBufferedReader(path)) {
            reader.readLine(); // the header
            String line;
            while ((line = reader.readLine()) != null) {
                rows.add(line.split(",", -1));
            }
        }
        return rows;
    }

    /** Writes lines to a text file through a buffer. */
    static void writeLines(Path path, List<String> lines) throws IOException {
        try (BufferedWriter writer = Files.newBufferedWriter(path)) {
            for (String line : lines) {
                writer.write(line);
                writer.newLine();
            }
        }
    }

    /** Appends a line to a file, which is created if it is missing. */
    static void appendLine(Path path, String message) throws IOException {
        String timestamp = Instant.now().toString();
        String line = timestamp + " " + message + System.lineSeparator();
        Files.writeString(path, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Prints a text file line by line, and a message if it cannot be read. */
    static void printFile(String fileName) {
        try (var reader = new BufferedReader(new FileReader(fileName, StandardCharsets.UTF_8))) {
            String line;
            while ((line = reader.readLine()) != null) {
                System.out.println(line);
            }
        } catch (IOException e) {
            System.err.println("Cannot read " + fileName + ": " + e.getMessage());
        }
    }

    /** Writes a formatted report with a PrintWriter. */
    static void writeReport(String fileName, Map<String, Integer> scores) throws IOException {
        try (PrintWriter writer = new PrintWriter(new FileWriter(fileName, StandardCharsets.UTF_8))) {
            writer.println("Name            Score");
            scores.forEach((name, score) -> writer.printf("%-15s %5d%n", name, score));
            if (writer.checkError()) {
                throw new IOException("Cannot write " + fileName);
            }
        }
    }

    /** Adds up the whole numbers in a file with a Scanner. */
    static long sumNumbersInFile(String fileName) throws IOException {
        long sum = 0;
        try (Scanner scanner = new Scanner(new File(fileName), StandardCharsets.UTF_8)) {
            while (scanner.hasNextInt()) {
                sum += scanner.nextInt();
            }
        }
        return sum;
    }

    /** Reads a text resource from the class path. */
    static String readResource(String name) throws IOException {
        try (InputStream in = TextFileExamples.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new FileNotFoundException(name);
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
