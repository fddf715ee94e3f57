package io.ebbcache.hibernate;

import static jakarta.persistence.LockModeType.PESSIMISTIC_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Readers against a writer, in a cache far too small for the rows.
 *
 * <p>Each commit raises a row's revision, which it stores in two entities and a collection, and
 * each rollback writes a negative one. A reader notes the revisions whose commit has returned, and
 * then begins: whatever the schedule, it must see no less. Readers work on snapshots, so they are
 * often holding an old row when a commit ends. With queries there is one writer, because Hibernate
 * itself can store the timestamps of two commits in the wrong order.
 */
class ConcurrentUseTest {
  private static final int ROWS = 12;
  private static final int WRITES = 40;
  private static final int READERS = 2;

  private final AtomicIntegerArray committed = new AtomicIntegerArray(ROWS);
  private final AtomicBoolean writing = new AtomicBoolean(true);

  static Stream<Arguments> budgets() {
    return Stream.of(MaxmemoryPolicy.values())
        .flatMap(
            policy ->
                Stream.of(
                    Arguments.of(policy, "maxmemory = 10kb", true),
                    Arguments.of(policy, "maxentries = 24", false)));
  }

  @ParameterizedTest
  @MethodSource("budgets")
  @Timeout(120)
  void read_duringWrites_isNeverStaleOrUncommitted(
      MaxmemoryPolicy policy, String limit, boolean byValue) throws Exception {
    try (Orm orm =
        Orm.library(
            Wiring.DIRECT,
            limit,
            "maxmemory-policy = " + policy,
            "cache.*.ttl = 1h",
            "cache.*.store-by-value = " + byValue,
            "hibernate.cache.use_query_cache = true")) {
      race(List.of(orm), WRITES);

      Info info = orm.manager.info();
      assertThat(info.evictedKeys() + info.refusedWrites()).as("pressure").isPositive();
    }
  }

  @NeedsServer
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(120)
  void read_twoNodesWhileTheServerEvicts_isNeverStaleOrUncommitted(boolean near) throws Exception {
    try (Server server = Server.start("maxmemory-policy allkeys-random");
        Nodes nodes = new Nodes(server, Wiring.DIRECT, near);
        var crowd = new Crowd(server)) {
      race(List.of(nodes.a, nodes.b), 2 * WRITES);

      assertThat(crowd.evictedKeys()).as("pressure").isPositive();
      assertThat(nodes.b.factory.getStatistics().getSecondLevelCacheHitCount()).isPositive();
    }
  }

  /** Leaves out queries, whose timestamps can be out of order while two commits are ending. */
  @NeedsServer
  @Test
  @Timeout(120)
  void find_bothNodesWriteTheSameRowsWhileTheServerEvicts_isNeverStale() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Server server = Server.start("maxmemory-policy allkeys-random");
        Nodes nodes = new Nodes(server, Wiring.DIRECT, true);
        var crowd = new Crowd(server)) {
      nodes.a.persist(new Book(0, 0), new Book(1, 0), new Book(2, 0));
      List<Callable<Void>> users = new ArrayList<>();
      for (Orm orm : List.of(nodes.a, nodes.b, nodes.a, nodes.b)) {
        var random = new Random(users.size());
        users.add(() -> raisePricesAndRead(orm, random));
      }

      for (Future<Void> user : threads.invokeAll(users)) {
        user.get();
      }

      assertThat(crowd.evictedKeys()).as("pressure").isPositive();
      assertThat(committed.get(0) + committed.get(1) + committed.get(2)).isEqualTo(4 * WRITES);
    } finally {
      threads.shutdown();
    }
  }

  private Void raisePricesAndRead(Orm orm, Random random) {
    for (int round = 0; round < WRITES; round++) {
      int written = random.nextInt(3);
      int price =
          orm.read(session -> ++session.find(Book.class, (long) written, PESSIMISTIC_WRITE).price);
      committed.accumulateAndGet(written, price, Math::max);
      for (int row : random.ints(8, 0, 3).toArray()) {
        int least = committed.get(row);
        try (Session session = orm.beginSnapshot()) {
          LockSupport.parkNanos(random.nextInt(2_000_000));
          assertThat(session.find(Book.class, (long) row).price).isGreaterThanOrEqualTo(least);
        }
      }
    }
    return null;
  }

  private void race(List<Orm> nodes, int writes) throws Exception {
    for (int row = 0; row < ROWS; row++) {
      nodes.get(0).persist(new Book(row, 0), new Author(row, 0));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<?>> readers = new ArrayList<>();
    try {
      for (int seed = 1; seed <= READERS; seed++) {
        var random = new Random(seed);
        Orm orm = nodes.get(seed % nodes.size());
        readers.add(threads.submit(() -> read(orm, random)));
      }
      write(nodes, writes, new Random(0));
    } finally {
      writing.set(false);
      threads.shutdown();
    }
    for (Future<?> reader : readers) {
      reader.get();
    }
    nodes.forEach(this::assertAgreesWithTheDatabase);
  }

  private void assertAgreesWithTheDatabase(Orm orm) {
    for (int row = 0; row < ROWS; row++) {
      long id = row;
      int stored = orm.read(session -> price(session, id, false));
      assertThat(stored).isEqualTo(committed.get(row));
      assertThat(orm.<List<Integer>>read(session -> revisions(session, id))).containsOnly(stored);
    }
  }

  private void write(List<Orm> nodes, int writes, Random random) {
    for (int revision = 1; revision <= writes; revision++) {
      Orm orm = nodes.get(revision % nodes.size());
      int row = random.nextInt(ROWS);
      boolean commits = random.nextInt(4) > 0;
      int stored = commits ? revision : -revision;
      try (Session session = orm.begin()) {
        Book book = session.find(Book.class, (long) row);
        book.price = stored;
        book.pastPrices.removeIf(price -> true);
        book.pastPrices.add(stored);
        session.find(Author.class, (long) row).sales = stored;
        session.flush();
        session.clear();
        assertThat(revisions(session, row)).as("its own write").containsOnly(stored);
        if (commits) {
          session.getTransaction().commit();
          committed.set(row, revision);
        } else {
          session.getTransaction().rollback();
        }
      }
    }
  }

  private void read(Orm orm, Random random) {
    do {
      int[] least = IntStream.range(0, ROWS).map(committed::get).toArray();
      try (Session session = orm.beginSnapshot()) {
        for (int row : random.ints(6, 0, ROWS).toArray()) {
          LockSupport.parkNanos(100_000);
          assertThat(revisions(session, row))
              .as("entity, collection, versioned entity and query of row %d", row)
              .allSatisfy(seen -> assertThat(seen).isGreaterThanOrEqualTo(least[row]));
        }
      }
    } while (writing.get());
  }

  private static List<Integer> revisions(Session session, long id) {
    Book book = session.find(Book.class, id);
    return List.of(
        book.price,
        Collections.min(book.pastPrices),
        session.find(Author.class, id).sales,
        price(session, id, true));
  }

  private static int price(Session session, long id, boolean cached) {
    return session
        .createQuery("select price from Book where id = :id", Integer.class)
        .setParameter("id", id)
        .setCacheable(cached)
        .getSingleResult();
  }
}
