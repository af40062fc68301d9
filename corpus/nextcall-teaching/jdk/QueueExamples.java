import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** Stacks, queues and priority queues. */
class QueueExamples {
    /** Checks with a stack that the brackets of a text are balanced. */
    static boolean hasBalancedBrackets(String text) {
        Deque<Character> stack = new ArrayDeque<>();
        for (char c : text.toCharArray()) {
            int opening = "([{".indexOf(c);
            if (opening >= 0) {
                stack.push(")]}".charAt(opening));
            } else if (")]}".indexOf(c) >= 0 && (stack.isEmpty() || stack.pop() != c)) {
                return false;
            }
        }
        return stack.isEmpty();
    }

    /** Visits a graph breadth first with a queue. */
    static Set<String> breadthFirstSearch(Map<String, List<String>> graph, String start) {
        Set<String> visited = new LinkedHashSet<>();
        Queue<String> queue = new ArrayDeque<>();
        visited.add(start);
        queue.offer(start);
        while (!queue.isEmpty()) {
            String node = queue.poll();
            for (String neighbor : graph.getOrDefault(node, List.of())) {
                if (visited.add(neighbor)) {
                    queue.offer(neighbor);
                }
            }
        }
        return visited;
    }

    /** Finds the k-th largest number with a priority queue. */
    static int kthLargest(int[] numbers, int k) {
        PriorityQueue<Integer> heap = new PriorityQueue<>();
        for (int number : numbers) {
            heap.offer(number);
            if (heap.size() > k) {
                heap.poll();
            }
        }
        return heap.peek();
    }

    /** Keeps only the most recent entries of a history. */
    static void remember(Deque<String> history, String entry, int limit) {
        if (!entry.equals(history.peekLast())) {
            history.addLast(entry);
        }
        while (history.size() > limit) {
            history.removeFirst();
        }
    }
}
