import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Persistence;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.CriteriaUpdate;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Entities and queries with Jakarta Persistence. */
class JpaExamples {
    @Entity(name = "Book")
    static class Book {
        @Id @GeneratedValue Long id;
        String title;
        int pages;
        @ManyToOne Author author;
    }

    @Entity(name = "Author")
    static class Author {
        @Id @GeneratedValue Long id;
        String name;
    }

    /** Saves a new entity in a transaction. */
    static void save(EntityManagerFactory factory, Book book) {
        EntityManager em = factory.createEntityManager();
        EntityTransaction transaction = em.getTransaction();
        try {
            transaction.begin();
            em.persist(book);
            transaction.commit();
        } finally {
            if (transaction.isActive()) {
                transaction.rollback();
            }
            em.close();
        }
    }

    /** Opens a persistence unit and finds an entity by its id. */
    static Optional<Book> findById(String unit, long id) {
        try (EntityManagerFactory factory = Persistence.createEntityManagerFactory(unit);
             EntityManager em = factory.createEntityManager()) {
            return Optional.ofNullable(em.find(Book.class, id));
        }
    }

    /** Deletes an entity if it exists, inside the caller's transaction. */
    static void deleteById(EntityManager em, long id) {
        Book book = em.find(Book.class, id);
        if (book != null) {
            em.remove(book);
        }
    }

    /** Reads one page of a JPQL query with a parameter. */
    static List<Book> findPage(EntityManager em, String author, int page, int size) {
        TypedQuery<Book> query = em.createQuery(
            "SELECT b FROM Book b WHERE b.author.name = :name ORDER BY b.title", Book.class);
        query.setParameter("name", author);
        query.setFirstResult(page * size);
        query.setMaxResults(size);
        return query.getResultList();
    }

    /** Finds all entities in order with the Criteria API. */
    static List<Book> findAll(EntityManager em) {
        CriteriaBuilder cb = em.getCriteriaBuilder();
        CriteriaQuery<Book> query = cb.createQuery(Book.class);
        Root<Book> root = query.from(Book.class);
        query.select(root).orderBy(cb.asc(root.get("title")));
        return em.createQuery(query).getResultList();
    }

    /** Searches with the Criteria API by whichever filters are given. */
    static List<Book> search(EntityManager em, String word, int minPages) {
        CriteriaBuilder cb = em.getCriteriaBuilder();
        CriteriaQuery<Book> query = cb.createQuery(Book.class);
        Root<Book> root = query.from(Book.class);
        List<Predicate> predicates = new ArrayList<>();
        if (word != null) {
            predicates.add(cb.like(root.get("title"), "%" + word + "%"));
        }
        if (minPages > 0) {
            predicates.add(cb.greaterThanOrEqualTo(root.get("pages"), minPages));
        }
        query.select(root).where(cb.and(predicates.toArray(new Predicate[0])));
        return em.createQuery(query).getResultList();
    }

    /** Counts the entities that match through a join, with the Criteria API. */
    static long countByAuthor(EntityManager em, String name) {
        CriteriaBuilder cb = em.getCriteriaBuilder();
        CriteriaQuery<Long> query = cb.createQuery(Long.class);
        Root<Book> root = query.from(Book.class);
        Join<Book, Author> author = root.join("author");
        query.select(cb.count(root)).where(cb.equal(author.get("name"), name));
        return em.createQuery(query).getSingleResult();
    }

    /** Updates many rows at once with the Criteria API, inside the caller's transaction. */
    static int nameUntitledBooks(EntityManager em) {
        CriteriaBuilder cb = em.getCriteriaBuilder();
        CriteriaUpdate<Book> update = cb.createCriteriaUpdate(Book.class);
        Root<Book> root = update.from(Book.class);
        update.set("title", "Untitled").where(cb.isNull(root.get("title")));
        return em.createQuery(update).executeUpdate();
    }
}
