import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Date;

/** Calendar dates. */
class DateExamples {
    /** Calculates someone's age in years from their date of birth. */
    static int ageInYears(int year, int month, int day) {
        LocalDate birthday = LocalDate.of(year, month, day);
        LocalDate today = LocalDate.now();
        return Period.between(birthday, today).getYears();
    }

    /** Counts the days by which a loan of two weeks is overdue. */
    static long daysOverdue(LocalDate borrowed) {
        LocalDate due = borrowed.plusDays(14);
        LocalDate today = LocalDate.now();
        return today.isAfter(due) ? ChronoUnit.DAYS.between(due, today) : 0;
    }

    /** Parses a date in one format and writes it in another. */
    static String reformatDate(String text) {
        DateTimeFormatter input = DateTimeFormatter.ofPattern("dd/MM/uuuu");
        LocalDate date = LocalDate.parse(text, input);
        return date.format(DateTimeFormatter.ofLocalizedDate(FormatStyle.LONG));
    }

    /** Counts the days from Monday to Friday in a range of dates. */
    static int countWorkingDays(LocalDate start, LocalDate end) {
        int count = 0;
        for (LocalDate date = start; date.isBefore(end); date = date.plusDays(1)) {
            DayOfWeek day = date.getDayOfWeek();
            if (day != DayOfWeek.SATURDAY && day != DayOfWeek.SUNDAY) {
                count++;
            }
        }
        return count;
    }

    /** Finds the last Friday of next month. */
    static LocalDate lastFridayOfNextMonth() {
        YearMonth month = YearMonth.now().plusMonths(1);
        LocalDate firstDay = month.atDay(1);
        return firstDay.with(TemporalAdjusters.lastInMonth(DayOfWeek.FRIDAY));
    }

    /** Converts a legacy Date to a LocalDate. */
    static LocalDate toLocalDate(Date date) {
        return date.toInstant()
            .atZone(ZoneId.systemDefault())
            .toLocalDate();
    }
}
