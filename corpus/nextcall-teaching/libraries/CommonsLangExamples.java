import java.io.File;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;
import org.apache.commons.lang3.builder.ToStringBuilder;
import org.apache.commons.lang3.builder.ToStringStyle;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.lang3.time.StopWatch;

/** Strings, arrays and objects with Apache Commons Lang. */
class CommonsLangExamples {
    /** Tidies a title that may be null or blank, and shortens it. */
    static String tidyTitle(String title) {
        if (StringUtils.isBlank(title)) {
            return "Untitled";
        }
        String tidy = StringUtils.capitalize(StringUtils.normalizeSpace(title));
        return StringUtils.abbreviate(tidy, 40);
    }

    /** Splits host:port into its parts, with defaults for both. */
    static InetSocketAddress parseAddress(String address) {
        String host = StringUtils.substringBefore(address, ":");
        int port = NumberUtils.toInt(StringUtils.substringAfter(address, ":"), 80);
        return InetSocketAddress.createUnresolved(StringUtils.defaultIfBlank(host, "localhost"), port);
    }

    /** Pads the fields of a line into columns. */
    static String alignFields(String line, int width) {
        List<String> cells = new ArrayList<>();
        for (String field : StringUtils.split(StringUtils.trimToEmpty(line), ',')) {
            cells.add(StringUtils.leftPad(field, width));
        }
        return StringUtils.join(cells, " | ");
    }

    /** Adds a tag to an array unless it is there already. */
    static String[] addTag(String[] tags, String tag) {
        Validate.notBlank(tag, "tag must not be blank");
        if (ArrayUtils.contains(tags, tag)) {
            return tags;
        }
        return ArrayUtils.add(tags, tag);
    }

    /** Times a task and reports the root cause if it fails. */
    static void timeTask(Runnable task) {
        StopWatch watch = StopWatch.createStarted();
        try {
            task.run();
        } catch (RuntimeException e) {
            System.err.println(ExceptionUtils.getRootCauseMessage(e));
        }
        watch.stop();
        System.out.println("Took " + watch.formatTime());
    }

    /** Describes an object by its fields. */
    static String describe(File file) {
        return new ToStringBuilder(file, ToStringStyle.SHORT_PREFIX_STYLE)
            .append("name", file.getName())
            .append("size", file.length())
            .toString();
    }
}
