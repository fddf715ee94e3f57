package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Audit;
import io.ebbcache.benchmarks.contestant.CacheSpec;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.Arrays;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.cfg.Configuration;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A {@code find} in a new session that the second-level cache answers. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class HibernateBenchmark {
  private SessionFactory sessions;
  private String[] requests;

  @Setup
  public void start(Entrant entrant) {
    var configuration =
        new Configuration()
            .addAnnotatedClass(Book.class)
            .setProperty("jakarta.persistence.jdbc.url", "jdbc:h2:mem:books")
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.cache.region.factory_class", "jcache")
            .setProperty("hibernate.javax.cache.missing_cache_strategy", "fail");
    configuration
        .getProperties()
        .put("hibernate.javax.cache.cache_manager", entrant.createCache().getCacheManager());
    sessions = configuration.buildSessionFactory();
    String[] keys = Keys.distinct("key:", entrant.row.keys());
    sessions.inTransaction(session -> Arrays.stream(keys).map(Book::new).forEach(session::persist));
    // With the rows gone behind Hibernate's back, only the cache can answer.
    sessions.inTransaction(
        session ->
            session.doWork(
                connection -> {
                  try (var statement = connection.createStatement()) {
                    statement.execute("delete from Book");
                  }
                }));
    requests = Keys.zipf(keys);
  }

  @Benchmark
  public Book find(Cursor cursor) {
    try (Session session = sessions.openSession()) {
      Book book = session.find(Book.class, cursor.next(requests));
      Audit.require(book != null, "a find went past the cache");
      return book;
    }
  }

  @TearDown
  public void stop() {
    sessions.close();
  }

  /** A small cached entity. */
  @Entity(name = "Book")
  @Cache(usage = CacheConcurrencyStrategy.READ_WRITE, region = CacheSpec.NAME)
  public static class Book {
    @Id @Nullable String isbn;
    @Nullable String title;
    int pages;

    Book() {}

    Book(String isbn) {
      this.isbn = isbn;
      this.title = "Title of " + isbn;
      this.pages = 300;
    }
  }
}
