import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Asynchronous steps with CompletableFuture. */
class FutureExamples {
    /** Loads a value in the background, transforms it and prints it. */
    static CompletableFuture<Void> loadAndPrint(Supplier<String> loader) {
        return CompletableFuture.supplyAsync(loader)
            .thenApply(String::strip)
            .thenAccept(System.out::println);
    }

    /** Runs two calculations at the same time and combines their results. */
    static double combinePriceAndRate(Supplier<Double> price, Supplier<Double> rate) {
        CompletableFuture<Double> priceFuture = CompletableFuture.supplyAsync(price);
        CompletableFuture<Double> rateFuture = CompletableFuture.supplyAsync(rate);
        return priceFuture.thenCombine(rateFuture, (amount, factor) -> amount * factor).join();
    }

    /** Falls back on a default when a background task fails or takes too long. */
    static CompletableFuture<String> withFallback(Supplier<String> task, Executor executor) {
        return CompletableFuture.supplyAsync(task, executor)
            .orTimeout(5, TimeUnit.SECONDS)
            .exceptionally(error -> "unavailable: " + error.getMessage());
    }

    /** Turns a list of futures into a future of the list of their results. */
    static <T> CompletableFuture<List<T>> waitForAll(List<CompletableFuture<T>> futures) {
        CompletableFuture<?>[] array = futures.toArray(new CompletableFuture<?>[0]);
        return CompletableFuture.allOf(array)
            .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
    }
}
