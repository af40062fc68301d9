import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Running other programs, and ending this one. */
class ProcessExamples {
    /** Runs a program and returns what it prints. */
    static String runCommand(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.redirectErrorStream(true);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int exitCode = process.waitFor();
        if (exitCode != 0) {
            throw new IOException("Exit code " + exitCode + ": " + output);
        }
        return output;
    }

    /** Runs a program in a directory and ends it if it takes over a minute. */
    static boolean runWithTimeout(File directory, String... command)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).directory(directory).inheritIO().start();
        if (!process.waitFor(1, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            return false;
        }
        return process.exitValue() == 0;
    }

    /** Runs a clean-up task when the program exits. */
    static void cleanUpOnExit(Runnable cleanUp) {
        Thread hook = new Thread(cleanUp);
        hook.setName("clean-up");
        Runtime.getRuntime().addShutdownHook(hook);
    }
}
