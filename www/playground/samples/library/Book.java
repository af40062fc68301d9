public record Book(String title, String author, int year) {}
