import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** Databases through JDBC. */
class JdbcExamples {
    record Book(long id, String title, BigDecimal price) {}

    /** Connects to a database and creates a table. */
    static void createTable(String url, String user, String password) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, user, password);
             Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                CREATE TABLE book (
                    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
                    title VARCHAR(200) NOT NULL,
                    price DECIMAL(8, 2))""");
        }
    }

    /** Reads all rows of a table into a list. */
    static List<Book> findAll(Connection connection) throws SQLException {
        List<Book> books = new ArrayList<>();
        try (Statement statement = connection.createStatement();
             ResultSet rs = statement.executeQuery("SELECT id, title, price FROM book")) {
            while (rs.next()) {
                books.add(new Book(rs.getLong("id"), rs.getString("title"), rs.getBigDecimal("price")));
            }
        }
        return books;
    }

    /** Looks up one row by its id with a prepared statement. */
    static Optional<String> findTitleById(DataSource dataSource, int id) throws SQLException {
        String sql = "SELECT title FROM book WHERE id = ?";
        try (Connection connection = dataSource.getConnection();
             PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setInt(1, id);
            try (ResultSet rs = statement.executeQuery()) {
                return rs.next() ? Optional.of(rs.getString("title")) : Optional.empty();
            }
        }
    }

    /** Inserts a row and returns the key that the database generated. */
    static long insertBook(Connection connection, String title, BigDecimal price) throws SQLException {
        String sql = "INSERT INTO book (title, price) VALUES (?, ?)";
        try (PreparedStatement statement =
                 connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
            statement.setString(1, title);
            statement.setBigDecimal(2, price);
            statement.executeUpdate();
            try (ResultSet keys = statement.getGeneratedKeys()) {
                keys.next();
                return keys.getLong(1);
            }
        }
    }

    /** Updates a row and tells whether it was there. */
    static boolean updateTitle(Connection connection, int id, String title) throws SQLException {
        String sql = "UPDATE book SET title = ? WHERE id = ?";
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, title);
            statement.setInt(2, id);
            return statement.executeUpdate() > 0;
        }
    }

    /** Deletes the rows that are older than a date. */
    static int deleteOldLoans(Connection connection, LocalDate before) throws SQLException {
        String sql = "DELETE FROM loan WHERE returned < ?";
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setDate(1, Date.valueOf(before));
            return statement.executeUpdate();
        }
    }

    /** Counts the rows that match a search. */
    static int countMatches(Connection connection, String word) throws SQLException {
        String sql = "SELECT COUNT(*) FROM book WHERE title LIKE ?";
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, "%" + word + "%");
            try (ResultSet rs = statement.executeQuery()) {
                rs.next();
                return rs.getInt(1);
            }
        }
    }

    /** Inserts many rows as one batch in a transaction: all of them or none. */
    static void insertAll(Connection connection, List<String> titles) throws SQLException {
        connection.setAutoCommit(false);
        try (PreparedStatement statement =
                 connection.prepareStatement("INSERT INTO book (title) VALUES (?)")) {
            for (String title : titles) {
                statement.setString(1, title);
                statement.addBatch();
            }
            statement.executeBatch();
            connection.commit();
        } catch (SQLException | RuntimeException e) {
            connection.rollback();
            throw e;
        } finally {
            connection.setAutoCommit(true);
        }
    }

    /** Prints any result with the names of its columns. */
    static void printResult(ResultSet rs) throws SQLException {
        ResultSetMetaData metaData = rs.getMetaData();
        while (rs.next()) {
            for (int column = 1; column <= metaData.getColumnCount(); column++) {
                System.out.println(metaData.getColumnLabel(column) + ": " + rs.getObject(column));
            }
            System.out.println();
        }
    }
}
