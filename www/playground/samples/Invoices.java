import java.util.List;
import javax.persistence.EntityManager;
import javax.persistence.criteria.CriteriaBuilder;
import javax.persistence.criteria.CriteriaQuery;

/** After the FOCUS paper's first scenario: a half-written criteria query. */
public class Invoices {
    private EntityManager entityManager;

    public List<Invoice> findInvoices() {
        CriteriaBuilder cb = entityManager.getCriteriaBuilder();
        CriteriaQuery<Invoice> query = cb.createQuery(Invoice.class);
        $0
    }

    static class Invoice {
        long id;
        String customer;
    }
}
