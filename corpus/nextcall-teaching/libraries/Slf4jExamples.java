import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logging with SLF4J. */
class Slf4jExamples {
    private static final Logger logger = LoggerFactory.getLogger(Slf4jExamples.class);

    /** Logs progress with placeholders, and a failure with its stack trace. */
    static List<String> readAndLog(Path path) {
        logger.debug("Reading {}", path);
        try {
            List<String> lines = Files.readAllLines(path);
            logger.info("Read {} lines from {}", lines.size(), path);
            return lines;
        } catch (IOException e) {
            logger.error("Cannot read {}", path, e);
            return List.of();
        }
    }

    /** Warns of an empty list, and builds a costly message only if it will be logged. */
    static void logItems(List<String> items) {
        if (items.isEmpty()) {
            logger.warn("There are no items");
        } else if (logger.isDebugEnabled()) {
            logger.debug("Items: {}", String.join(", ", items));
        }
    }

    /** Marks every message that a task logs with the id of its request. */
    static void runWithRequestId(String requestId, Runnable task) {
        MDC.put("requestId", requestId);
        try {
            logger.info("Started");
            task.run();
        } finally {
            MDC.remove("requestId");
        }
    }
}
