import java.util.Objects;

/** A value class: checking arguments, equality, order and text. */
class ObjectExamples {
    private final String title;
    private final int year;

    /** Checks the arguments of a constructor before it stores them. */
    ObjectExamples(String title, int year) {
        if (year < 0) {
            throw new IllegalArgumentException("year must not be negative: " + year);
        }
        this.title = Objects.requireNonNull(title, "title");
        this.year = year;
    }

    /** Compares two objects field by field. */
    @Override
    public boolean equals(Object object) {
        return object instanceof ObjectExamples other
            && year == other.year
            && Objects.equals(title, other.title);
    }

    /** Hashes the same fields that equals compares. */
    @Override
    public int hashCode() {
        return Objects.hash(title, year);
    }

    /** Orders objects by one field and then by another. */
    int compareTo(ObjectExamples other) {
        int byYear = Integer.compare(year, other.year);
        if (byYear != 0) {
            return byYear;
        }
        return title.compareTo(other.title);
    }
}
