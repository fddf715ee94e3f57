package io.ebbcache.hibernate;

import static io.ebbcache.hibernate.Wiring.DIRECT;
import static io.ebbcache.hibernate.Wiring.SERIALIZING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hibernate.cache.spi.access.AccessType.READ_ONLY;
import static org.hibernate.cache.spi.access.AccessType.READ_WRITE;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.Version;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.Immutable;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.internal.BytecodeProviderInitiator;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cached values that point into Hibernate's metadata, or that it compares by identity. */
class CopyingTest {
  private static final String QUERIES = "hibernate.cache.use_query_cache = true";
  private static final String BY_VALUE = "cache.*.store-by-value = ";
  private static final String REFERENCE_ENTRIES = "hibernate.cache.use_reference_entries = true";
  private static final boolean SINCE_7 = !Version.getVersionString().startsWith("6.");

  @Entity(name = "Country")
  @Immutable
  @Cache(usage = CacheConcurrencyStrategy.READ_ONLY, region = "countries")
  static class Country {
    @Id long id = 1;
    String name = "Peru";
  }

  @Entity(name = "Review")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = "reviews")
  static class Review {
    @Id long id = 1;

    @JdbcTypeCode(SqlTypes.JSON)
    Remarks remarks = new Remarks();
  }

  /** Neither serializable nor deeply immutable. */
  public static final class Remarks {
    public String verdict = "gripping";

    @Override
    public boolean equals(Object other) {
      return other instanceof Remarks that && verdict.equals(that.verdict);
    }

    @Override
    public int hashCode() {
      return verdict.hashCode();
    }
  }

  @Test
  void jsonAttribute_notCopyable_isCachedInItsEntityButNamedInAQuery() {
    try (var orm = new Orm(DIRECT, READ_WRITE, List.of(Review.class), QUERIES)) {
      orm.persist(new Review());

      assertThat(orm.readCached(session -> session.find(Review.class, 1L)).remarks.verdict)
          .isEqualTo("gripping");
      assertThatThrownBy(
              () ->
                  orm.read(
                      session ->
                          session
                              .createQuery("select remarks from Review", Remarks.class)
                              .setCacheable(true)
                              .list()))
          .hasMessageContainingAll(Remarks.class.getName(), "store-by-value");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nativeQuery_entityScalarOrConverted_hitsAndWeighsLittle(boolean byValue) {
    try (Orm orm = editions(DIRECT, byValue)) {
      assertThat(orm.readCached(CopyingTest::nativeBook).price).isEqualTo(10);
      assertThat(orm.readCached(CopyingTest::nativeScalar)).isEqualTo(10);
      assertThat(orm.readCached(CopyingTest::nativeEdition).binding.material).isEqualTo("cloth");

      assertThat(orm.region("default-query-results-region").usedMemory()).isBetween(1L, 5_000L);
    }
  }

  @Test
  void nativeQuery_storedAsBytes_neverHitsOrFails() {
    assumeTrue(SINCE_7, "Hibernate 6 does not compare the cached types");
    try (Orm orm = editions(SERIALIZING, true)) {
      orm.read(CopyingTest::nativeBook);
      long before = orm.statements();
      orm.read(CopyingTest::nativeBook);

      assertThat(orm.statements()).isGreaterThan(before);
      assertThatThrownBy(() -> orm.read(CopyingTest::nativeEdition))
          .hasRootCauseInstanceOf(NotSerializableException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void query_convertedParameterAndResult_hits(boolean byValue) {
    try (Orm orm = editions(DIRECT, byValue)) {
      assertThat(orm.readCached(boundIn("cloth"))).containsExactly(new Edition.Binding("cloth"));
      assertThat(orm.readCached(boundIn("paper"))).isEmpty();
    }
  }

  @Test
  void query_readerChangesAResultStoredByValue_leavesTheCacheAlone() {
    Function<Session, byte[]> cover =
        session ->
            session
                .createQuery("select cover from Edition", byte[].class)
                .setCacheable(true)
                .getSingleResult();
    try (Orm orm = editions(DIRECT, true)) {
      orm.read(cover)[0] = 9;
      orm.readCached(cover)[1] = 9;

      assertThat(orm.readCached(cover)).containsExactly(1, 2, 3);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void find_referenceEntry_sharesTheEntityAndWeighsLittle(boolean byValue) {
    Function<Session, Country> country = session -> session.find(Country.class, 1L);
    try (var orm =
        new Orm(
            DIRECT,
            READ_ONLY,
            List.of(Country.class),
            REFERENCE_ENTRIES,
            "maxmemory = 1mb",
            BY_VALUE + byValue)) {
      orm.persist(new Country());

      assertThat(orm.readCached(country)).isSameAs(orm.readCached(country));
      assertThat(orm.region("countries").usedMemory()).isBetween(1L, 1_000L);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void find_lazyAttribute_staysLazyAndLoads(boolean byValue) throws IOException {
    Class<?> manuscript = new EnhancingLoader().enhance(Manuscript.class);
    try (var orm = new Orm(DIRECT, READ_WRITE, List.of(manuscript), BY_VALUE + byValue)) {
      orm.write(
          session ->
              session
                  .createMutationQuery(
                      "insert into Manuscript (id, title, contents) values (1, 'Tides', 'Low')")
                  .executeUpdate());

      Object cached = orm.readCached(session -> session.find(manuscript, 1L));
      Object contents = orm.read(session -> ((Supplier<?>) session.find(manuscript, 1L)).get());

      assertThat(Hibernate.isPropertyInitialized(cached, "contents")).isFalse();
      assertThat(contents).isEqualTo("Low");
    }
  }

  private static Orm editions(Wiring wiring, boolean byValue) {
    var orm =
        new Orm(
            wiring,
            READ_WRITE,
            List.of(Book.class, Edition.class),
            QUERIES,
            "maxmemory = 1mb",
            BY_VALUE + byValue);
    orm.persist(new Book(1, 10), new Edition(new Edition.Key(1, "uk"), "cloth"));
    return orm;
  }

  private static Book nativeBook(Session session) {
    return session
        .createNativeQuery("select * from Book", Book.class)
        .setCacheable(true)
        .getSingleResult();
  }

  private static Edition nativeEdition(Session session) {
    return session
        .createNativeQuery("select * from Edition", Edition.class)
        .setCacheable(true)
        .getSingleResult();
  }

  private static Object nativeScalar(Session session) {
    return session
        .createNativeQuery("select price from Book", Object.class)
        .addScalar("price", Integer.class)
        .setCacheable(true)
        .getSingleResult();
  }

  private static Function<Session, List<Edition.Binding>> boundIn(String material) {
    return session ->
        session
            .createQuery("select binding from Edition where binding = ?1", Edition.Binding.class)
            .setParameter(1, new Edition.Binding(material))
            .setCacheable(true)
            .list();
  }

  /** Enhances an entity at run time, as Hibernate's build plugin would have. */
  private static final class EnhancingLoader extends ClassLoader {
    EnhancingLoader() {
      super(CopyingTest.class.getClassLoader());
    }

    Class<?> enhance(Class<?> entity) throws IOException {
      try (InputStream original = entity.getResourceAsStream(entity.getSimpleName() + ".class")) {
        byte[] enhanced =
            BytecodeProviderInitiator.buildDefaultBytecodeProvider()
                .getEnhancer(new DefaultEnhancementContext())
                .enhance(entity.getName(), original.readAllBytes());
        return defineClass(entity.getName(), enhanced, 0, enhanced.length);
      }
    }
  }
}
