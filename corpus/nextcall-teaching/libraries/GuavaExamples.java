import com.google.common.base.Joiner;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.base.Strings;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Collections, strings and caches with Guava. */
class GuavaExamples {
    /** Splits a list of tags at commas and joins it again tidily. */
    static String tidyTags(String text) {
        List<String> tags = Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToList(text);
        return Joiner.on(", ").join(tags);
    }

    /** Checks its arguments, then pads a code with zeros. */
    static String padCode(String code, int width) {
        Preconditions.checkArgument(!Strings.isNullOrEmpty(code), "code is missing");
        Preconditions.checkArgument(width > 0, "width must be positive: %s", width);
        return Strings.padStart(code, width, '0');
    }

    /** Builds a map of lists that cannot be changed. */
    static ImmutableMap<String, List<String>> createRoles(List<String> extraRights) {
        ImmutableList<String> all = ImmutableList.<String>builder()
            .add("read", "write")
            .addAll(extraRights)
            .build();
        return ImmutableMap.of("guest", ImmutableList.of("read"), "admin", all);
    }

    /** Groups words by length in a map with several values for each key. */
    static void groupByLength(List<String> words) {
        Multimap<Integer, String> groups = ArrayListMultimap.create();
        for (String word : words) {
            groups.put(word.length(), word);
        }
        for (int length : groups.keySet()) {
            System.out.println(length + ": " + groups.get(length));
        }
    }

    /** Counts words in a multiset and prints the most frequent first. */
    static void printWordCounts(List<String> words) {
        Multiset<String> counts = HashMultiset.create(words);
        for (String word : Multisets.copyHighestCountFirst(counts).elementSet()) {
            System.out.println(word + ": " + counts.count(word));
        }
    }

    /** Prints what was added to, removed from and kept in a set. */
    static void printChanges(Set<String> before, Set<String> after) {
        System.out.println("Added: " + Sets.difference(after, before));
        System.out.println("Removed: " + Sets.difference(before, after));
        System.out.println("Kept: " + Sets.intersection(before, after));
    }

    /** Creates a cache that loads missing values and forgets old ones. */
    static LoadingCache<String, String> createCache(Function<String, String> loader) {
        return CacheBuilder.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build(CacheLoader.from(loader::apply));
    }

    /** Handles a list in batches and reports how long that took. */
    static void processInBatches(List<String> items, Consumer<List<String>> handler) {
        Stopwatch stopwatch = Stopwatch.createStarted();
        for (List<String> batch : Lists.partition(items, 100)) {
            handler.accept(batch);
        }
        System.out.println(stopwatch.elapsed(TimeUnit.MILLISECONDS) + " ms");
    }
}
