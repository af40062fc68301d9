import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.TimeUnit;

/** Times of day, time zones and durations. */
class TimeExamples {
    /** Formats the current date and time. */
    static String currentTimestamp() {
        LocalDateTime now = LocalDateTime.now();
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");
        return now.format(formatter);
    }

    /** Works out the local time at which a flight lands in another time zone. */
    static ZonedDateTime arrivalTime(LocalDateTime departure, Duration flight) {
        ZonedDateTime takeOff = departure.atZone(ZoneId.of("Europe/Paris"));
        ZonedDateTime landing = takeOff.plus(flight);
        return landing.withZoneSameInstant(ZoneId.of("Asia/Tokyo"));
    }

    /** Describes the time between two times of day in hours and minutes. */
    static String shiftLength(String from, String to) {
        LocalTime start = LocalTime.parse(from);
        LocalTime end = LocalTime.parse(to);
        Duration duration = Duration.between(start, end);
        return duration.toHours() + " h " + duration.toMinutesPart() + " min";
    }

    /** Measures how many milliseconds a task takes. */
    static long measureMillis(Runnable task) {
        long start = System.nanoTime();
        task.run();
        long elapsed = System.nanoTime() - start;
        return TimeUnit.NANOSECONDS.toMillis(elapsed);
    }

    /** Tells whether a timestamp in epoch milliseconds is more than half an hour old. */
    static boolean hasExpired(long createdMillis) {
        Instant created = Instant.ofEpochMilli(createdMillis);
        Instant expiry = created.plus(Duration.ofMinutes(30));
        return Instant.now().isAfter(expiry);
    }
}
