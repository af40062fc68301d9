import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unit tests with JUnit 5. */
class JunitExamples {
    /** Checks the state of an object before and after a change. */
    @Test
    void addingMakesListNonEmpty() {
        List<String> list = new ArrayList<>();
        assertTrue(list.isEmpty());
        list.add("milk");
        assertFalse(list.isEmpty());
        assertEquals(1, list.size());
        assertEquals("milk", list.get(0));
    }

    /** Checks that a call throws an exception with a helpful message. */
    @Test
    void parsingTextThrows() {
        NumberFormatException exception =
            assertThrows(NumberFormatException.class, () -> Integer.parseInt("ten"));
        assertTrue(exception.getMessage().contains("ten"));
    }

    /** Checks for values that are present and missing. */
    @Test
    void missingKeyGivesNull() {
        Map<String, Integer> stock = new HashMap<>();
        stock.put("apples", 3);
        assertNotNull(stock.get("apples"));
        assertNull(stock.get("pears"));
    }

    /** Checks several properties and reports all that fail. */
    @Test
    void dateHasItsParts() {
        LocalDate date = LocalDate.parse("2024-02-29");
        assertAll(
            () -> assertEquals(2024, date.getYear()),
            () -> assertEquals(2, date.getMonthValue()),
            () -> assertEquals(29, date.getDayOfMonth()));
    }

    /** Compares arrays element by element. */
    @Test
    void sortingOrdersNumbers() {
        int[] numbers = {3, 1, 2};
        Arrays.sort(numbers);
        assertArrayEquals(new int[] {1, 2, 3}, numbers);
    }

    /** Runs one test on several inputs, comparing decimals with a tolerance. */
    @ParameterizedTest
    @CsvSource({"4, 2", "2, 1.414", "0, 0"})
    void squareRootIsClose(double input, double expected) {
        double actual = Math.sqrt(input);
        assertEquals(expected, actual, 0.001);
    }

    /** Tests code that writes files in a temporary directory. */
    @Test
    void writtenLinesAreReadBack(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("notes.txt");
        Files.write(file, List.of("first", "second"));
        assertIterableEquals(List.of("first", "second"), Files.readAllLines(file));
    }

    /** Checks that a calculation finishes in time. */
    @Test
    void summingIsQuick() {
        long sum = assertTimeout(
            Duration.ofSeconds(5), () -> LongStream.rangeClosed(1, 1000).sum());
        assertEquals(500_500, sum);
    }
}
