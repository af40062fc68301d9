import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.StringJoiner;

/** Turning numbers and values into text for people. */
class FormattingExamples {
    /** Formats a number of seconds as hours, minutes and seconds. */
    static String formatClockTime(int totalSeconds) {
        int hours = totalSeconds / 3600;
        int minutes = totalSeconds % 3600 / 60;
        return String.format("%02d:%02d:%02d", hours, minutes, totalSeconds % 60);
    }

    /** Formats a price and a discount in the way of a country. */
    static String formatPriceAndDiscount(BigDecimal price, double discount, Locale locale) {
        NumberFormat currency = NumberFormat.getCurrencyInstance(locale);
        NumberFormat percent = NumberFormat.getPercentInstance(locale);
        percent.setMaximumFractionDigits(1);
        return currency.format(price) + " (" + percent.format(discount) + " off)";
    }

    /** Formats a number with grouped thousands and two decimal places. */
    static String formatDecimal(double value) {
        DecimalFormat format = new DecimalFormat("#,##0.00");
        format.setRoundingMode(RoundingMode.HALF_UP);
        return format.format(value);
    }

    /** Joins names with commas between brackets. */
    static String joinInBrackets(List<String> names) {
        StringJoiner joiner = new StringJoiner(", ", "[", "]");
        joiner.setEmptyValue("nobody");
        for (String name : names) {
            joiner.add(name);
        }
        return joiner.toString();
    }

    /** Fills a text block with values. */
    static String fillLetter(String name, int books) {
        String template = """
            Dear %s,
            you have %d books to return.
            """;
        return template.formatted(name, books);
    }

    /** Looks up a translated message and fills in its arguments. */
    static String translatedGreeting(Locale locale, String name) {
        ResourceBundle bundle = ResourceBundle.getBundle("messages", locale);
        String pattern = bundle.getString("greeting");
        return MessageFormat.format(pattern, name);
    }
}
