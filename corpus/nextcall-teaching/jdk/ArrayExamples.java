import java.util.Arrays;
import java.util.Locale;

/** Arrays and the helpers in java.util.Arrays. */
class ArrayExamples {
    /** Returns the median of some numbers without changing their order. */
    static double median(double[] values) {
        double[] sorted = Arrays.copyOf(values, values.length);
        Arrays.sort(sorted);
        int middle = sorted.length / 2;
        return sorted.length % 2 == 1 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
    }

    /** Inserts a value into a sorted array at the place that binary search finds. */
    static int[] insertSorted(int[] sorted, int value) {
        int found = Arrays.binarySearch(sorted, value);
        int index = found >= 0 ? found : -found - 1;
        int[] result = Arrays.copyOf(sorted, sorted.length + 1);
        System.arraycopy(sorted, index, result, index + 1, sorted.length - index);
        result[index] = value;
        return result;
    }

    /** Creates a two-dimensional board filled with dots and prints it. */
    static char[][] createBoard(int rows, int columns) {
        char[][] board = new char[rows][columns];
        for (char[] row : board) {
            Arrays.fill(row, '.');
        }
        System.out.println(Arrays.deepToString(board));
        return board;
    }

    /** Tells whether two words consist of the same letters. */
    static boolean areAnagrams(String first, String second) {
        char[] left = first.toLowerCase(Locale.ROOT).toCharArray();
        char[] right = second.toLowerCase(Locale.ROOT).toCharArray();
        Arrays.sort(left);
        Arrays.sort(right);
        return Arrays.equals(left, right);
    }

    /** Prints an array with its sum, largest value and average. */
    static void printArraySummary(int[] numbers) {
        System.out.println(Arrays.toString(numbers));
        System.out.println("Sum: " + Arrays.stream(numbers).sum());
        Arrays.stream(numbers).max().ifPresent(max -> System.out.println("Largest: " + max));
        System.out.println("Average: " + Arrays.stream(numbers).average().orElse(0));
    }

    /** Splits an array into its two halves. */
    static int[][] splitInHalves(int[] numbers) {
        int middle = numbers.length / 2;
        int[] left = Arrays.copyOfRange(numbers, 0, middle);
        int[] right = Arrays.copyOfRange(numbers, middle, numbers.length);
        return new int[][] {left, right};
    }
}
