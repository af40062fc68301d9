import java.util.List;
import javax.persistence.Entity;
import javax.persistence.EntityManager;
import javax.persistence.EntityTransaction;
import javax.persistence.Id;
import javax.persistence.TypedQuery;
import javax.persistence.criteria.CriteriaBuilder;
import javax.persistence.criteria.CriteriaDelete;
import javax.persistence.criteria.CriteriaQuery;
import javax.persistence.criteria.Predicate;
import javax.persistence.criteria.Root;

/** JPA 2, whose packages start with javax. */
class JavaxJpaExamples {
    @Entity
    static class Plant {
        @Id
        long id;
        String species;
        int height;
    }

    /** Loads every row of a table with a criteria query. */
    static List<Plant> allPlants(EntityManager manager) {
        CriteriaBuilder builder = manager.getCriteriaBuilder();
        CriteriaQuery<Plant> criteria = builder.createQuery(Plant.class);
        Root<Plant> root = criteria.from(Plant.class);
        criteria.select(root);
        return manager.createQuery(criteria).getResultList();
    }

    /** Filters a criteria query by two conditions, and sorts it. */
    static List<Plant> tallPlants(EntityManager manager, String species, int height) {
        CriteriaBuilder builder = manager.getCriteriaBuilder();
        CriteriaQuery<Plant> criteria = builder.createQuery(Plant.class);
        Root<Plant> root = criteria.from(Plant.class);
        Predicate isSpecies = builder.equal(root.get("species"), species);
        Predicate isTall = builder.gt(root.get("height"), height);
        criteria.where(isSpecies, isTall);
        criteria.orderBy(builder.desc(root.get("height")));
        TypedQuery<Plant> query = manager.createQuery(criteria);
        return query.getResultList();
    }

    /** Counts rows with a criteria query. */
    static long countPlants(EntityManager manager) {
        CriteriaBuilder builder = manager.getCriteriaBuilder();
        CriteriaQuery<Long> criteria = builder.createQuery(Long.class);
        Root<Plant> root = criteria.from(Plant.class);
        criteria.select(builder.count(root));
        return manager.createQuery(criteria).getSingleResult();
    }

    /** Deletes the rows that meet a condition. */
    static int weed(EntityManager manager, String species) {
        CriteriaBuilder builder = manager.getCriteriaBuilder();
        CriteriaDelete<Plant> delete = builder.createCriteriaDelete(Plant.class);
        Root<Plant> root = delete.from(Plant.class);
        delete.where(builder.equal(root.get("species"), species));
        return manager.createQuery(delete).executeUpdate();
    }

    /** Runs a JPQL query with a named parameter. */
    static List<Plant> ofSpecies(EntityManager manager, String species) {
        TypedQuery<Plant> query = manager.createQuery("SELECT p FROM Plant p WHERE p.species = :species", Plant.class);
        query.setParameter("species", species);
        query.setMaxResults(50);
        return query.getResultList();
    }

    /** Stores a new entity in a transaction of its own. */
    static void plant(EntityManager manager, Plant seedling) {
        EntityTransaction transaction = manager.getTransaction();
        transaction.begin();
        manager.persist(seedling);
        transaction.commit();
    }
}
