import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Logging with java.util.logging, and reporting exceptions. */
class LoggingExamples {
    /** Logs what a method does, and the exception if it fails. */
    static void deleteAndLog(Path path) {
        Logger logger = Logger.getLogger(LoggingExamples.class.getName());
        logger.fine(() -> "Deleting " + path);
        try {
            if (Files.deleteIfExists(path)) {
                logger.info("Deleted " + path);
            } else {
                logger.warning("There is no " + path);
            }
        } catch (IOException e) {
            logger.log(Level.SEVERE, "Cannot delete " + path, e);
        }
    }

    /** Sends a logger's messages to a file. */
    static void logToFile(Logger logger, String fileName) throws IOException {
        FileHandler handler = new FileHandler(fileName, true);
        handler.setFormatter(new SimpleFormatter());
        logger.addHandler(handler);
        logger.setLevel(Level.FINE);
    }

    /** Returns the stack trace of an exception as a string. */
    static String stackTraceOf(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    /** Wraps a checked exception in an unchecked one, keeping its cause. */
    static byte[] readOrFail(Path path) {
        try {
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + path, e);
        }
    }
}
