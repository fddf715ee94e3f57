package io.ebbcache.hibernate;

import static io.ebbcache.hibernate.Wiring.DIRECT;
import static io.ebbcache.hibernate.Wiring.DISGUISED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.hibernate.CacheMode;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What goes wrong when Hibernate caches in a store with limits. Each scenario runs twice:
 * disguised, where Ebb's rules do not match and it must go wrong, and direct, where it must not.
 */
class HazardsTest {
  private static final String QUERIES = "hibernate.cache.use_query_cache = true";
  private static final String[] EVICTING = {"maxentries = 20", "maxmemory-policy = allkeys-lru"};
  static final int OLD = 10;
  static final int NEW = 20;

  /** How a call ended. */
  enum Ending {
    RETURNED,
    OUT_OF_MEMORY
  }

  /** How a region loses an entry, with the settings that it takes. */
  private enum Loss {
    EVICTION(EVICTING) {
      @Override
      void after(Orm orm, Runnable write) {
        write.run();
        orm.flood();
      }
    },
    EXPIRY {
      @Override
      void after(Orm orm, Runnable write) {
        orm.manager.setDefaultTtl(Duration.ofMillis(1));
        write.run();
        orm.manager.setDefaultTtl(EbbCache.FOREVER);
        for (long start = System.nanoTime(); System.nanoTime() - start < 5_000_000; ) {
          LockSupport.parkNanos(100_000);
        }
      }
    };

    @SuppressWarnings("ImmutableEnumChecker")
    final String[] settings;

    Loss(String... settings) {
      this.settings = settings;
    }

    /** Loses what this write puts in the cache. */
    abstract void after(Orm orm, Runnable write);
  }

  @ParameterizedTest
  @EnumSource
  void query_timestampLost_isNotStale(Loss loss) {
    Function<Session, Integer> query =
        session ->
            session
                .createQuery("select price from Book", Integer.class)
                .setCacheable(true)
                .getSingleResult();
    assertClosed(
        OLD,
        NEW,
        orm -> {
          orm.persist(new Book(1, OLD));
          orm.readCached(query);
          loss.after(orm, () -> reprice(orm));
          return orm.read(query);
        },
        with(
            loss.settings,
            QUERIES,
            // Stands for results that are read often enough to outlive their timestamp.
            "cache.default-query-results-region*.maxmemory-policy = noeviction"));
  }

  @Test
  void flush_noRoomForATimestamp_succeeds() {
    assertClosed(
        Ending.OUT_OF_MEMORY,
        Ending.RETURNED,
        orm -> {
          orm.fill();
          return endingOf(() -> orm.persist(new Author(1, OLD)));
        },
        QUERIES);
  }

  @Test
  void commit_noRoomForTheInsertedRow_succeeds() {
    assertClosed(
        Ending.OUT_OF_MEMORY,
        Ending.RETURNED,
        orm -> {
          orm.fill();
          Ending ending = endingOf(() -> orm.persist(new Author(1, OLD)));
          assertThat(storedSales(orm)).as("committed either way").isEqualTo(OLD);
          return ending;
        });
  }

  @Test
  void commit_noRoomToReplaceTheLock_succeeds() {
    assertClosed(
        Ending.OUT_OF_MEMORY,
        Ending.RETURNED,
        orm -> {
          orm.persist(new Author(1, OLD));
          try (Session writer = orm.begin()) {
            writer.find(Author.class, 1L).sales = NEW;
            writer.flush();
            orm.manager.setMaxmemory(1);
            Ending ending = endingOf(() -> writer.getTransaction().commit());
            assertThat(storedSales(orm)).as("committed either way").isEqualTo(NEW);
            return ending;
          }
        },
        "maxmemory = 1mb");
  }

  @Test
  void flush_noRoomForTheLock_succeeds() {
    assertClosed(
        Ending.OUT_OF_MEMORY,
        Ending.RETURNED,
        orm -> {
          orm.persist(new Author(1, OLD));
          try (Session writer = orm.begin()) {
            writer.find(Author.class, 1L).sales = NEW;
            orm.region("authors").clear();
            orm.fill();
            return endingOf(() -> writer.getTransaction().commit());
          }
        });
  }

  @Test
  void find_noRoomForTheRow_succeeds() {
    assertClosed(
        Ending.OUT_OF_MEMORY,
        Ending.RETURNED,
        orm -> {
          orm.persist(new Book(1, OLD));
          orm.factory.getCache().evictAllRegions();
          orm.fill();
          return endingOf(() -> assertThat(price(orm)).isEqualTo(OLD));
        });
  }

  @Test
  void bulkUpdate_afterAWriteWithNoRoom_stillInvalidates() {
    assertClosed(
        OLD,
        NEW,
        orm -> {
          orm.persist(new Book(1, OLD));
          orm.fill();
          // Hibernate 7 makes up for the skipped invalidation, but only when the session closes.
          try (Session writer = orm.begin()) {
            writer.persist(new Author(1, OLD));
            writer.flush();
            repriceInBulk(writer);
            endingOf(() -> writer.getTransaction().commit());
            assertThat(storedSales(orm)).as("committed either way").isEqualTo(OLD);
            return price(orm);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void find_lockLostWhileTheWriterRuns_seesNoUncommittedRow(Loss loss) {
    assertClosed(
        NEW,
        OLD,
        orm -> {
          orm.persist(new Book(1, OLD));
          try (Session writer = orm.begin()) {
            writer.find(Book.class, 1L).price = NEW;
            loss.after(orm, writer::flush);
            writer.clear();
            writer.find(Book.class, 1L);
            int seenByOthers = price(orm);
            writer.getTransaction().rollback();
            return seenByOthers;
          }
        },
        loss.settings);
  }

  @ParameterizedTest
  @EnumSource
  void find_freshItemLostBeforeASlowReaderEnds_isNotStale(Loss loss) {
    assertClosed(
        OLD,
        NEW,
        orm -> {
          orm.persist(new Book(1, OLD));
          return priceAfterASlowReaderMisses(orm, () -> loss.after(orm, () -> reprice(orm)));
        },
        loss.settings);
  }

  @ParameterizedTest
  @EnumSource
  void find_lockOfADeletedRowLostBeforeASlowReaderEnds_findsNothing(Loss loss) {
    assertClosed(
        true,
        false,
        orm -> {
          orm.persist(new Book(1, OLD));
          try (Session slow = orm.beginSnapshot()) {
            loss.after(
                orm, () -> orm.write(session -> session.remove(session.find(Book.class, 1L))));
            assertThat(slow.find(Book.class, 1L)).isNotNull();
          }
          return orm.read(session -> session.find(Book.class, 1L) != null);
        },
        loss.settings);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void find_bulkUpdateBeforeASlowReaderEnds_isNotStale(boolean regionWasUsed) {
    assertClosed(
        OLD,
        NEW,
        orm -> {
          orm.write(
              session -> {
                session.setCacheMode(regionWasUsed ? CacheMode.NORMAL : CacheMode.IGNORE);
                session.persist(new Book(1, OLD));
              });
          return priceAfterASlowReaderMisses(orm, () -> orm.write(HazardsTest::repriceInBulk));
        });
  }

  /** A lock that is taken again keeps its first version, so Hibernate lets any later one in. */
  @Test
  void find_slowReaderMeetsALockWithAnOldVersion_isNotStale() {
    assertClosed(
        OLD,
        NEW,
        orm -> {
          orm.persist(new Author(1, 0));
          try (Session writer = orm.begin()) {
            writer.find(Author.class, 1L).sales = -1;
            writer.flush();
            writer.getTransaction().rollback();
          }
          try (Session writer = orm.begin()) {
            Author author = writer.find(Author.class, 1L);
            author.sales = OLD;
            writer.getTransaction().commit();
            try (Session slow = orm.beginSnapshot()) {
              writer.beginTransaction();
              author.sales = NEW;
              writer.getTransaction().commit();
              assertThat(slow.find(Author.class, 1L).sales).isEqualTo(OLD);
            }
          }
          return orm.read(session -> session.find(Author.class, 1L).sales);
        });
  }

  @Test
  void remove_noLimitAndNoTtl_leavesNothingForGood() {
    assertClosed(
        true,
        false,
        orm -> {
          orm.persist(new Book(1, OLD));
          orm.write(session -> session.remove(session.find(Book.class, 1L)));
          return orm.manager.info().keys() > orm.manager.info().expires();
        });
  }

  @Test
  void update_rowsThatHadNoRoom_keepNoneForGood() {
    try (Orm orm = Orm.library(DIRECT)) {
      orm.fill();
      for (long id = 1; id <= 10; id++) {
        orm.persist(new Author(id, OLD));
      }

      orm.write(
          session ->
              session.createQuery("from Author", Author.class).list().forEach(a -> a.sales++));

      EbbCache<Object, Object> authors = orm.region("authors");
      assertThat(authors)
          .hasSize(10)
          .allSatisfy(
              entry ->
                  assertThat(authors.ttl(entry.getKey()).orElseThrow())
                      .isLessThanOrEqualTo(Duration.ofSeconds(61)));
    }
  }

  private static <T> void assertClosed(
      T withoutRules, T withRules, Function<Orm, T> scenario, String... settings) {
    try (Orm orm = Orm.library(DISGUISED, settings)) {
      assertThat(scenario.apply(orm)).as("without the rules").isEqualTo(withoutRules);
    }
    try (Orm orm = Orm.library(DIRECT, settings)) {
      assertThat(scenario.apply(orm)).as("with the rules").isEqualTo(withRules);
    }
  }

  static Ending endingOf(ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    if (thrown == null) {
      return Ending.RETURNED;
    }
    assertThat(thrown).hasStackTraceContaining(CacheOutOfMemoryException.class.getName());
    return Ending.OUT_OF_MEMORY;
  }

  private static String[] with(String[] settings, String... more) {
    return Stream.of(settings, more).flatMap(Stream::of).toArray(String[]::new);
  }

  static void reprice(Orm orm) {
    orm.write(session -> session.find(Book.class, 1L).price = NEW);
  }

  static void repriceInBulk(Session session) {
    session.createMutationQuery("update Book set price = " + NEW).executeUpdate();
  }

  /** Has a reader load the book as it was before the change, and returns what is cached next. */
  private static int priceAfterASlowReaderMisses(Orm orm, Runnable change) {
    try (Session slow = orm.beginSnapshot()) {
      change.run();
      assertThat(slow.find(Book.class, 1L).price).isEqualTo(OLD);
    }
    return orm.readCached(session -> session.find(Book.class, 1L).price);
  }

  static int price(Orm orm) {
    return orm.read(session -> session.find(Book.class, 1L).price);
  }

  static int storedSales(Orm orm) {
    return orm.read(
        session ->
            session.createQuery("select sales from Author", Integer.class).getSingleResult());
  }
}
