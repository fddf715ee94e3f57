package io.ebbcache.hibernate;

import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbCachingProvider;
import java.net.URI;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.cache.configuration.MutableConfiguration;
import org.h2.jdbcx.JdbcDataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.MetadataSources;
import org.hibernate.boot.registry.BootstrapServiceRegistryBuilder;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.cache.spi.access.AccessType;

/** Hibernate on a database of its own, caching through a manager of its own. */
final class Orm implements AutoCloseable {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final List<Class<?>> LIBRARY = List.of(Book.class, Author.class);

  final EbbCacheManager manager;
  final SessionFactory factory;
  private final JdbcDataSource database;
  private final Wiring wiring;

  /** Starts it. Settings are written {@code "key = value"}, and may be Hibernate's or Ebb's. */
  Orm(Wiring wiring, AccessType strategy, List<Class<?>> entities, String... settings) {
    this(null, wiring, strategy, entities, settings);
  }

  private Orm(
      Orm first, Wiring wiring, AccessType strategy, List<Class<?>> entities, String... settings) {
    String name = "orm" + NAMES.incrementAndGet();
    database = first == null ? new JdbcDataSource() : first.database;
    if (first == null) {
      database.setURL("jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000");
    }
    var hibernate =
        new StandardServiceRegistryBuilder(
                new BootstrapServiceRegistryBuilder()
                    .applyClassLoader(entities.get(0).getClassLoader())
                    .build())
            .applySetting("jakarta.persistence.nonJtaDataSource", database)
            .applySetting("jakarta.persistence.validation.mode", "none")
            .applySetting("hibernate.hbm2ddl.auto", first == null ? "create-only" : "none")
            .applySetting("hibernate.generate_statistics", true)
            .applySetting("hibernate.cache.region.factory_class", wiring.regionFactory())
            .applySetting("hibernate.javax.cache.missing_cache_strategy", "create");
    var ebb = new Properties();
    for (String setting : settings) {
      String[] parts = setting.split(" = ", 2);
      if (setting.startsWith("hibernate.")) {
        hibernate.applySetting(parts[0], parts[1]);
      } else {
        ebb.put(parts[0], parts[1]);
      }
    }
    manager =
        new EbbCachingProvider()
            .getCacheManager(URI.create("urn:" + name), null, ebb)
            .unwrap(EbbCacheManager.class);
    hibernate.applySetting("hibernate.javax.cache.cache_manager", manager);

    var sources = new MetadataSources(hibernate.build());
    entities.forEach(sources::addAnnotatedClass);
    Metadata metadata = sources.buildMetadata();
    String usage = strategy.getExternalName();
    metadata.getEntityBindings().forEach(e -> e.getRootClass().setCacheConcurrencyStrategy(usage));
    metadata.getCollectionBindings().forEach(c -> c.setCacheConcurrencyStrategy(usage));
    factory = metadata.buildSessionFactory();
    this.wiring = wiring;
  }

  /** Starts it with books and authors in read-write regions. */
  static Orm library(Wiring wiring, String... settings) {
    return new Orm(wiring, AccessType.READ_WRITE, LIBRARY, settings);
  }

  /** Starts another node of the library, with a manager of its own, on the same database. */
  Orm peer(String... settings) {
    return new Orm(this, wiring, AccessType.READ_WRITE, LIBRARY, settings);
  }

  void write(Consumer<Session> work) {
    factory.inTransaction(work);
  }

  void persist(Object... entities) {
    write(session -> List.of(entities).forEach(session::persist));
  }

  <T> T read(Function<Session, T> work) {
    return factory.fromTransaction(work);
  }

  /** Reads twice, and returns the second answer, which must not have come from the database. */
  <T> T readCached(Function<Session, T> work) {
    read(work);
    long before = statements();
    T answer = read(work);
    assertThat(statements() - before).as("statements sent to the database").isZero();
    return answer;
  }

  long statements() {
    return factory.getStatistics().getPrepareStatementCount();
  }

  /** Opens a session in a transaction. */
  Session begin() {
    Session session = factory.openSession();
    session.beginTransaction();
    return session;
  }

  /** Opens a session that goes on seeing the database as it is now. */
  Session beginSnapshot() {
    Session session = begin();
    session.doWork(connection -> connection.setTransactionIsolation(TRANSACTION_SERIALIZABLE));
    session.createQuery("select count(*) from Book", Long.class).getSingleResult();
    return session;
  }

  EbbCache<Object, Object> region(String name) {
    return (EbbCache<Object, Object>) manager.getCache(name + wiring.suffix());
  }

  /** Leaves no room for another entry, under a policy that evicts nothing. */
  void fill() {
    if (manager.getCache("ballast") == null) {
      manager.createCache("ballast", new MutableConfiguration<>()).put("key", "value");
    }
    manager.setMaxentries(manager.info().keys());
  }

  /** Has another cache take all the room that an evicting policy will give it. */
  void flood() {
    var neighbour = manager.createCache("neighbour", new MutableConfiguration<>());
    for (int key = 0; key < 1000; key++) {
      neighbour.put(key, "value");
    }
    manager.destroyCache("neighbour");
  }

  @Override
  public void close() {
    factory.close();
  }
}
