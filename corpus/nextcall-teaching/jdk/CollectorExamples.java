import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Collecting streams into maps, groups and strings. */
class CollectorExamples {
    record Employee(int id, String name, String department, double salary) {}

    /** Groups the names of employees by department. */
    static Map<String, List<String>> namesByDepartment(List<Employee> employees) {
        return employees.stream()
            .collect(Collectors.groupingBy(
                Employee::department,
                Collectors.mapping(Employee::name, Collectors.toList())));
    }

    /** Counts how often each word occurs, in alphabetical order. */
    static Map<String, Long> wordFrequencies(List<String> words) {
        return words.stream()
            .map(word -> word.toLowerCase(Locale.ROOT))
            .collect(Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
    }

    /** Calculates the average salary of each department. */
    static Map<String, Double> averageSalaries(List<Employee> employees) {
        return employees.stream()
            .collect(Collectors.groupingBy(
                Employee::department,
                Collectors.averagingDouble(Employee::salary)));
    }

    /** Indexes employees by their id, keeping the first of any duplicates. */
    static Map<Integer, Employee> indexById(List<Employee> employees) {
        return employees.stream()
            .collect(Collectors.toMap(
                Employee::id, Function.identity(), (first, second) -> first, LinkedHashMap::new));
    }

    /** Splits scores into those that pass and those that fail. */
    static void partitionScores(List<Integer> scores) {
        Map<Boolean, List<Integer>> passed = scores.stream()
            .collect(Collectors.partitioningBy(score -> score >= 50));
        System.out.println("Passed: " + passed.get(true));
        System.out.println("Failed: " + passed.get(false));
    }

    /** Joins the sorted names of employees with commas. */
    static String joinNames(List<Employee> employees) {
        return employees.stream()
            .sorted(Comparator.comparing(Employee::name))
            .map(Employee::name)
            .collect(Collectors.joining(", "));
    }

    /** Collects the departments that pay someone more than the average. */
    static Set<String> wellPayingDepartments(List<Employee> employees) {
        double average = employees.stream().mapToDouble(Employee::salary).average().orElse(0);
        return employees.stream()
            .filter(employee -> employee.salary() > average)
            .map(Employee::department)
            .collect(Collectors.toSet());
    }
}
