import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Thread pools. */
class ExecutorExamples {
    /** Runs tasks in a thread pool and collects their results. */
    static List<String> runAll(List<Callable<String>> tasks)
            throws InterruptedException, ExecutionException {
        int threads = Runtime.getRuntime().availableProcessors();
        ExecutorService executor = Executors.newFixedThreadPool(threads);
        try {
            List<String> results = new ArrayList<>();
            for (Future<String> future : executor.invokeAll(tasks)) {
                results.add(future.get());
            }
            return results;
        } finally {
            executor.shutdown();
        }
    }

    /** Runs a task and cancels it if it takes too long. */
    static <T> T callWithTimeout(Callable<T> task, long seconds)
            throws InterruptedException, ExecutionException, TimeoutException {
        ExecutorService executor = Executors.newSingleThreadExecutor();
        Future<T> future = executor.submit(task);
        try {
            return future.get(seconds, TimeUnit.SECONDS);
        } finally {
            future.cancel(true);
            executor.shutdown();
        }
    }

    /** Shuts a thread pool down, by force if its tasks do not finish in time. */
    static void shutDownGracefully(ExecutorService executor) {
        executor.shutdown();
        try {
            if (!executor.awaitTermination(30, TimeUnit.SECONDS)) {
                executor.shutdownNow();
            }
        } catch (InterruptedException e) {
            executor.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }

    /** Runs a task every second for one minute. */
    static void repeatEverySecond(Runnable task) {
        ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        scheduler.scheduleAtFixedRate(task, 0, 1, TimeUnit.SECONDS);
        scheduler.schedule(scheduler::shutdown, 1, TimeUnit.MINUTES);
    }
}
