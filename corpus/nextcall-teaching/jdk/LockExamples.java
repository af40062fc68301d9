import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Sharing data safely between threads. */
class LockExamples {
    private final Lock lock = new ReentrantLock();
    private final Condition funded = lock.newCondition();
    private final ReadWriteLock cacheLock = new ReentrantReadWriteLock();
    private final Map<String, String> cache = new HashMap<>();
    private long balance;

    /** Changes shared state under a lock and wakes the threads that wait for it. */
    void deposit(long amount) {
        lock.lock();
        try {
            balance += amount;
            funded.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Waits on a condition until there is enough money to withdraw. */
    void withdrawWhenFunded(long amount) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (balance < amount) {
                funded.await();
            }
            balance -= amount;
        } finally {
            lock.unlock();
        }
    }

    /** Reads under a lock that other readers may hold at the same time. */
    String readCached(String key) {
        cacheLock.readLock().lock();
        try {
            return cache.get(key);
        } finally {
            cacheLock.readLock().unlock();
        }
    }

    /** Counts in many threads with an atomic counter, and waits for them with a latch. */
    static int countInParallel(Executor executor, int tasks) throws InterruptedException {
        AtomicInteger counter = new AtomicInteger();
        CountDownLatch done = new CountDownLatch(tasks);
        for (int i = 0; i < tasks; i++) {
            executor.execute(() -> {
                counter.incrementAndGet();
                done.countDown();
            });
        }
        done.await();
        return counter.get();
    }

    /** Limits how many threads run a task at once. */
    static void runWithPermit(Semaphore permits, Runnable task) throws InterruptedException {
        permits.acquire();
        try {
            task.run();
        } finally {
            permits.release();
        }
    }

    /** Counts page visits from several threads in a concurrent map. */
    static Map<String, Integer> countVisits(List<String> pages) {
        ConcurrentMap<String, Integer> visits = new ConcurrentHashMap<>();
        pages.parallelStream().forEach(page -> visits.merge(page, 1, Integer::sum));
        return visits;
    }
}
