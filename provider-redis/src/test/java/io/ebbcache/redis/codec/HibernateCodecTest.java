package io.ebbcache.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Cacheable;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;
import org.hibernate.boot.spi.SessionFactoryOptions;
import org.hibernate.cache.cfg.spi.DomainDataRegionBuildingContext;
import org.hibernate.cache.cfg.spi.DomainDataRegionConfig;
import org.hibernate.cache.internal.BasicCacheKeyImplementation;
import org.hibernate.cache.spi.support.DomainDataStorageAccess;
import org.hibernate.cache.spi.support.RegionFactoryTemplate;
import org.hibernate.cache.spi.support.StorageAccess;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.type.BasicType;
import org.hibernate.type.descriptor.java.StringJavaType;
import org.hibernate.type.descriptor.jdbc.VarcharJdbcType;
import org.hibernate.type.internal.BasicTypeImpl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs Hibernate on regions that keep only what the codecs write, with no package allowed. */
@SuppressWarnings({"deprecation", "removal", "serial"})
class HibernateCodecTest {
  private static final AllowList NOTHING_MORE =
      AllowList.of(HibernateCodecTest.class.getClassLoader(), List.of(Object.class), List.of());
  private static final CanonicalCodec KEYS = new CanonicalCodec(NOTHING_MORE);
  private static final SerialCodec VALUES = new SerialCodec(NOTHING_MORE);

  private static SessionFactory factory;

  @Entity(name = "Book")
  @Cacheable
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  @NaturalIdCache
  static class Book {
    @Id long id = 1;
    @Version int version;
    @NaturalId String isbn = "x";
    DayOfWeek issued = DayOfWeek.MONDAY;
    BigDecimal price = BigDecimal.TEN;
    UUID code = new UUID(1, 2);
    Instant added = Instant.EPOCH;
    LocalDate printed = LocalDate.EPOCH;
    Calendar due = new GregorianCalendar(2024, 1, 1);
    byte[] cover = {1};

    @Convert(converter = Digits.class)
    Integer weight = 5;

    @ElementCollection
    @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
    List<String> tags = new ArrayList<>(List.of("a"));
  }

  public static class Digits implements AttributeConverter<Integer, String> {
    @Override
    public String convertToDatabaseColumn(Integer number) {
      return number.toString();
    }

    @Override
    public Integer convertToEntityAttribute(String digits) {
      return Integer.valueOf(digits);
    }
  }

  @Entity(name = "Shelf")
  static class Shelf {
    @Id long id = 1;
    String label = "top";
  }

  @Embeddable
  record Slot(DayOfWeek weekday, int room) implements Serializable {}

  @Entity(name = "Booking")
  @Cacheable
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
  static class Booking {
    @EmbeddedId Slot slot = new Slot(DayOfWeek.FRIDAY, 2);
    String guest = "g";
  }

  @BeforeAll
  static void start() {
    var configuration =
        new Configuration()
            .addAnnotatedClass(Book.class)
            .addAnnotatedClass(Shelf.class)
            .addAnnotatedClass(Booking.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:codecs")
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.generate_statistics", "true")
            .setProperty("hibernate.session.events.log", "false")
            .setProperty("hibernate.cache.use_query_cache", "true");
    configuration.getProperties().put("hibernate.cache.region.factory_class", new Regions());
    factory = configuration.buildSessionFactory();
    factory.inTransaction(
        session -> List.of(new Book(), new Booking(), new Shelf()).forEach(session::persist));
    factory.inTransaction(session -> session.find(Book.class, 1L).price = BigDecimal.ONE);
  }

  @AfterAll
  static void stop() {
    factory.close();
  }

  @Test
  void find_entityAndCollection_comeFromTheCache() {
    assertCached(session -> List.copyOf(session.find(Book.class, 1L).tags), List.of("a"));
  }

  @Test
  void find_compositeId_comesFromTheCache() {
    assertCached(session -> session.find(Booking.class, new Slot(DayOfWeek.FRIDAY, 2)).guest, "g");
  }

  @Test
  void load_naturalId_comesFromTheCache() {
    assertCached(session -> session.bySimpleNaturalId(Book.class).load("x").id, 1L);
  }

  @Test
  void query_withParametersOfManyTypes_comesFromTheCache() {
    String hql = "from Book where issued = ?1 and code = ?2 and added = ?3 and printed in ?4";
    assertCached(
        session ->
            session
                .createQuery(hql, Book.class)
                .setParameter(1, DayOfWeek.MONDAY)
                .setParameter(2, new UUID(1, 2))
                .setParameter(3, Instant.EPOCH)
                .setParameterList(4, List.of(LocalDate.EPOCH))
                .setCacheable(true)
                .getSingleResult()
                .isbn,
        "x");
  }

  @Test
  void query_withACalendarParameter_comesFromTheCache() {
    assertCached(
        session ->
            session
                .createQuery("select isbn from Book where due = ?1", String.class)
                .setParameter(1, new GregorianCalendar(2024, 1, 1))
                .setCacheable(true)
                .getSingleResult(),
        "x");
  }

  @Test
  void query_nativeWithTypeMetadata_comesFromTheCache() {
    assertCached(
        session ->
            session
                .createNativeQuery(
                    "select isbn, price, code, added, printed, cover from Book", Object[].class)
                .setCacheable(true)
                .getSingleResult()[0],
        "x");
  }

  @Test
  void query_nativeForEntities_comesFromTheCache() {
    assertCached(session -> nativeQuery(session, Shelf.class).label, "top");
  }

  @Test
  void query_nativeForEntitiesWithAConverter_isAnswered() {
    for (int i = 0; i < 2; i++) {
      Book book = factory.fromTransaction(session -> nativeQuery(session, Book.class));
      assertThat(book.weight).isEqualTo(5);
    }
  }

  @Test
  void decode_storedTypeDescriptor_givesHibernatesOwnInstance() {
    byte[] bytes =
        VALUES.encode(new BasicTypeImpl<>(StringJavaType.INSTANCE, VarcharJdbcType.INSTANCE));

    assertThat(new String(bytes, UTF_8))
        .contains("io.ebbcache.redis.codec.HibernateTypes$Singleton", "HibernateTypes$Basic");
    assertThat(((BasicType<?>) VALUES.decode(bytes)).getJavaTypeDescriptor())
        .isSameAs(StringJavaType.INSTANCE);
  }

  @Test
  void encode_entityKey_leavesTheHashOutAndDecodesToAnEqualKey() {
    var key = new BasicCacheKeyImplementation(7L, "Book", Long.hashCode(7));

    assertThat(new String(KEYS.encode(key), UTF_8))
        .isEqualTo(
            "#@org.hibernate.cache.internal.BasicCacheKeyImplementation"
                + "(entityOrRoleName=str(Book),id=long(7))");
    assertThat(KEYS.decode(KEYS.encode(key))).isEqualTo(key).hasSameHashCodeAs(key);
  }

  private static <E> E nativeQuery(Session session, Class<E> entity) {
    return session
        .createNativeQuery("select * from " + entity.getSimpleName(), entity)
        .setCacheable(true)
        .getSingleResult();
  }

  private static void assertCached(Function<Session, Object> read, Object expected) {
    assertThat(factory.fromTransaction(read)).isEqualTo(expected);
    factory.getStatistics().clear();
    assertThat(factory.fromTransaction(read)).isEqualTo(expected);
    assertThat(factory.getStatistics().getPrepareStatementCount()).isZero();
  }

  private static final class Regions extends RegionFactoryTemplate {
    @Override
    protected DomainDataStorageAccess createDomainDataStorageAccess(
        DomainDataRegionConfig config, DomainDataRegionBuildingContext context) {
      return new Region();
    }

    @Override
    protected StorageAccess createQueryResultsRegionStorageAccess(
        String name, SessionFactoryImplementor factory) {
      return new Region();
    }

    @Override
    protected StorageAccess createTimestampsRegionStorageAccess(
        String name, SessionFactoryImplementor factory) {
      return new Region();
    }

    @Override
    protected void prepareForUse(SessionFactoryOptions options, Map<String, Object> settings) {}

    @Override
    protected void releaseFromUse() {}
  }

  private static final class Region implements DomainDataStorageAccess {
    private final Map<String, byte[]> entries = new ConcurrentHashMap<>();

    @Override
    public Object getFromCache(Object key, SharedSessionContractImplementor session) {
      byte[] bytes = entries.get(name(key));
      return bytes == null ? null : VALUES.decode(bytes);
    }

    @Override
    public void putIntoCache(Object key, Object value, SharedSessionContractImplementor session) {
      entries.put(name(key), VALUES.encode(value));
    }

    @Override
    public boolean contains(Object key) {
      return entries.containsKey(name(key));
    }

    @Override
    public void evictData() {
      entries.clear();
    }

    @Override
    public void evictData(Object key) {
      entries.remove(name(key));
    }

    @Override
    public void release() {}

    private static String name(Object key) {
      byte[] bytes = KEYS.encode(key);
      assertThat(KEYS.encode(KEYS.decode(bytes))).isEqualTo(bytes);
      return new String(bytes, UTF_8);
    }
  }
}
