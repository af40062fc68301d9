import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

// Press Ctrl+Space, or pick from the panel.
// Then type a variable and a dot.
public class Orders {
    List<String> findOpenOrders(Connection db, int customer)
            throws SQLException {
        List<String> numbers = new ArrayList<>();
        String sql = "SELECT number FROM orders WHERE customer = ?";
        try (PreparedStatement ps = db.prepareStatement(sql)) {
            ps.setInt(1, customer);
            $0
        }
        return numbers;
    }
}
