import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Starting, joining and stopping threads. */
class ThreadExamples {
    /** Runs a task in several threads and waits for all of them. */
    static void runInThreads(Runnable task, int count) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(task, "worker-" + i);
            thread.start();
            threads.add(thread);
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Counts down once a second, and stops early when interrupted. */
    static void countDown(int seconds) {
        try {
            for (int left = seconds; left > 0; left--) {
                System.out.println(left);
                Thread.sleep(1000);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Repeats a step in a background thread for a while, then asks it to stop. */
    static void repeatInBackground(Runnable step, long millis) throws InterruptedException {
        Thread worker = new Thread(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                step.run();
            }
        });
        worker.setDaemon(true);
        worker.start();
        Thread.sleep(millis);
        worker.interrupt();
        worker.join();
    }

    /** Hands messages from a producer thread to a consumer through a blocking queue. */
    static void produceAndConsume(List<String> messages) throws InterruptedException {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(10);
        Thread producer = new Thread(() -> {
            try {
                for (String message : messages) {
                    queue.put(message);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        producer.start();
        for (int i = 0; i < messages.size(); i++) {
            System.out.println(queue.take());
        }
    }
}
