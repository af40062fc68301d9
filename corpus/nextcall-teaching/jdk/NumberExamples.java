import java.awt.Point;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Parsing numbers and calculating with them. */
class NumberExamples {
    /** Parses a whole number, with a default for text that is not one. */
    static int parseIntOrDefault(String text, int fallback) {
        try {
            return Integer.parseInt(text.trim());
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    /** Parses a decimal number and refuses infinity and NaN. */
    static double parseFiniteDouble(String text) {
        double value = Double.parseDouble(text);
        if (Double.isNaN(value) || Double.isInfinite(value)) {
            throw new IllegalArgumentException("Not a finite number: " + text);
        }
        return value;
    }

    /** Solves a quadratic equation and returns its real roots. */
    static double[] solveQuadratic(double a, double b, double c) {
        double discriminant = Math.pow(b, 2) - 4 * a * c;
        if (discriminant < 0) {
            return new double[0];
        }
        double root = Math.sqrt(discriminant);
        return new double[] {(-b - root) / (2 * a), (-b + root) / (2 * a)};
    }

    /** Returns the point at an angle in degrees on a circle around the origin. */
    static Point pointOnCircle(double radius, double degrees) {
        double angle = Math.toRadians(degrees);
        int x = (int) Math.round(radius * Math.cos(angle));
        int y = (int) Math.round(radius * Math.sin(angle));
        return new Point(x, y);
    }

    /** Moves a value towards a target by at most one step, staying between two limits. */
    static int moveTowards(int value, int target, int step, int min, int max) {
        int distance = Math.min(Math.abs(target - value), step);
        int moved = value + Integer.signum(target - value) * distance;
        return Math.max(min, Math.min(max, moved));
    }

    /** Adds tax to an amount of money, exactly and rounded to cents. */
    static BigDecimal totalWithTax(String unitPrice, int quantity, BigDecimal taxPercent) {
        BigDecimal net = new BigDecimal(unitPrice).multiply(BigDecimal.valueOf(quantity));
        BigDecimal tax = net.multiply(taxPercent).divide(BigDecimal.valueOf(100));
        return net.add(tax).setScale(2, RoundingMode.HALF_UP);
    }

    /** Takes an amount from a balance, if it is positive and covered. */
    static BigDecimal withdraw(BigDecimal balance, BigDecimal amount) {
        if (amount.signum() <= 0 || amount.compareTo(balance) > 0) {
            throw new IllegalArgumentException("Cannot withdraw " + amount.toPlainString());
        }
        return balance.subtract(amount);
    }

    /** Calculates a factorial of any size. */
    static BigInteger factorial(int n) {
        BigInteger result = BigInteger.ONE;
        for (int i = 2; i <= n; i++) {
            result = result.multiply(BigInteger.valueOf(i));
        }
        return result;
    }

    /** Prints a number in binary and hexadecimal. */
    static void printInOtherBases(int number) {
        System.out.println("Binary: " + Integer.toBinaryString(number));
        System.out.println("Hexadecimal: " + Integer.toHexString(number));
        System.out.println("Bits set: " + Integer.bitCount(number));
    }
}
