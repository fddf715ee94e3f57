package io.ebbcache.hibernate;

import static io.ebbcache.hibernate.HazardsTest.NEW;
import static io.ebbcache.hibernate.HazardsTest.OLD;
import static io.ebbcache.hibernate.HazardsTest.endingOf;
import static io.ebbcache.hibernate.HazardsTest.price;
import static io.ebbcache.hibernate.HazardsTest.reprice;
import static io.ebbcache.hibernate.HazardsTest.storedSales;
import static io.ebbcache.hibernate.Wiring.DIRECT;
import static io.ebbcache.hibernate.Wiring.DISGUISED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import io.ebbcache.hibernate.HazardsTest.Ending;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.cache.Cache;
import org.hibernate.Session;
import org.hibernate.cache.spi.support.SimpleTimestamper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What goes wrong when two nodes share a server that loses entries. As in {@link HazardsTest}, each
 * scenario must go wrong in disguise. Direct, it must go right with and without near caches.
 */
@NeedsServer
class RedisHazardsTest {
  private static final String ROWS = "ebb:books*:{*";
  private static final String TIMESTAMPS = "ebb:default-update-timestamps-region*";
  private static final String EVERYTHING = "*";

  private static Server server;

  @BeforeAll
  static void startServer() {
    server = Server.start();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void query_timestampEvicted_isNotStaleAndIsCachedAgain() {
    assertClosed(
        OLD,
        NEW,
        nodes -> {
          cached(nodes.b, RedisHazardsTest::query);
          reprice(nodes.a);
          nodes.evict(TIMESTAMPS);
          return cached(nodes.b, RedisHazardsTest::query);
        });
  }

  @Test
  void query_serverEmptiedBeforeASlowReaderEnds_isNotStale() {
    assertClosed(
        OLD,
        NEW,
        nodes -> {
          try (Session slow = nodes.b.beginSnapshot()) {
            reprice(nodes.a);
            nodes.evict(EVERYTHING);
            assertThat(query(slow)).isEqualTo(OLD);
          }
          return cached(nodes.a, RedisHazardsTest::query);
        });
  }

  @Test
  void query_timestampEvictedAfterItsOwnFlush_seesItsOwnWrite() {
    assertClosed(
        OLD,
        NEW,
        nodes -> {
          try (Session writer = nodes.a.begin()) {
            writer.find(Book.class, 1L).price = NEW;
            writer.flush();
            nodes.evict(TIMESTAMPS);
            assertThat(cached(nodes.b, RedisHazardsTest::query)).isEqualTo(OLD);
            int seen = query(writer);
            writer.getTransaction().rollback();
            return seen;
          }
        });
  }

  @Test
  void query_earlierCommitsTimestampArrivesLast_isNotStale() {
    try (Nodes nodes = start(DIRECT, false)) {
      long earlier = SimpleTimestamper.next();
      cached(nodes.b, RedisHazardsTest::query);
      reprice(nodes.b);

      nodes.a.region("default-update-timestamps-region").put("Book", earlier);

      assertThat(server.call("KEYS", TIMESTAMPS + ":{*Book}")).asInstanceOf(LIST).hasSize(1);
      assertThat(cached(nodes.a, RedisHazardsTest::query)).isEqualTo(NEW);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {ROWS, EVERYTHING})
  void find_evictionBeforeASlowReaderOnAnotherNodeEnds_isNotStale(String evicted) {
    assertClosed(
        OLD,
        NEW,
        nodes ->
            priceAfterASlowReaderMisses(
                nodes,
                () -> {
                  reprice(nodes.a);
                  nodes.evict(evicted);
                }));
  }

  @Test
  void find_bulkUpdateBeforeASlowReaderOnAnotherNodeEnds_isNotStale() {
    assertClosed(
        OLD,
        NEW,
        nodes ->
            priceAfterASlowReaderMisses(nodes, () -> nodes.a.write(HazardsTest::repriceInBulk)));
  }

  @ParameterizedTest
  @ValueSource(strings = {ROWS, EVERYTHING})
  void find_lockEvictedWhileTheWriterRuns_seesNoUncommittedRow(String evicted) {
    assertClosed(
        NEW,
        OLD,
        nodes -> {
          try (Session writer = nodes.a.begin()) {
            writer.find(Book.class, 1L).price = NEW;
            writer.flush();
            nodes.evict(evicted);
            writer.clear();
            writer.find(Book.class, 1L);
            int seenByOthers = price(nodes.b);
            writer.getTransaction().rollback();
            return seenByOthers;
          }
        });
  }

  @Test
  void find_readerBeganAfterTheLockWasEvicted_isNotStaleAfterTheCommit() {
    assertClosed(
        OLD,
        NEW,
        nodes -> {
          try (Session writer = nodes.a.begin()) {
            writer.find(Book.class, 1L).price = NEW;
            writer.flush();
            nodes.evict(ROWS);
            assertThat(cached(nodes.b, RedisHazardsTest::find)).isEqualTo(OLD);
            nodes.evict(ROWS);
            return priceAfterASlowReaderMisses(
                nodes,
                () -> {
                  writer.getTransaction().commit();
                  nodes.evict(ROWS);
                });
          }
        });
  }

  /** Hibernate's look at a key and its write are one step only within one session factory. */
  @Test
  void put_oldRowOverOneThatAnotherNodeCachedMeanwhile_isDropped() {
    try (Nodes nodes = start(DIRECT, false)) {
      cached(nodes.b, RedisHazardsTest::find);
      Cache.Entry<Object, Object> old = nodes.b.region("books").iterator().next();
      reprice(nodes.a);
      cached(nodes.a, RedisHazardsTest::find);

      putFromLoad(nodes.b.region("books"), old);

      assertThat(price(nodes.a)).isEqualTo(NEW);
    }
  }

  /** The second half of Hibernate's method of this name. */
  private static void putFromLoad(Cache<Object, Object> region, Cache.Entry<Object, Object> row) {
    region.put(row.getKey(), row.getValue());
  }

  @Test
  void commit_serverFullUnderNoeviction_succeedsAndInvalidates() {
    assertClosed(
        List.of(Ending.OUT_OF_MEMORY, OLD, OLD),
        List.of(Ending.RETURNED, NEW, NEW),
        nodes -> {
          cached(nodes.b, RedisHazardsTest::query);
          cached(nodes.b, RedisHazardsTest::find);
          nodes.fill("noeviction");
          Ending ending = endingOf(() -> reprice(nodes.a));
          return List.of(ending, price(nodes.b), nodes.b.read(RedisHazardsTest::query));
        });
  }

  /** Under the second policy, even the lease of a write is evicted before the write arrives. */
  @ParameterizedTest
  @ValueSource(strings = {"noeviction", "allkeys-random"})
  void everyKindOfWork_serverHasNoRoomAtAll_succeeds(String policy) {
    try (Nodes nodes = start(DIRECT, false)) {
      nodes.fill(policy);

      nodes.a.persist(new Author(1, OLD));
      assertThat(storedSales(nodes.b)).isEqualTo(OLD);
      reprice(nodes.a);
      assertThat(List.of(price(nodes.b), nodes.b.read(RedisHazardsTest::query))).containsOnly(NEW);
      nodes.b.write(session -> session.createMutationQuery("delete Author").executeUpdate());
      nodes.b.write(session -> session.remove(session.find(Book.class, 1L)));
      assertThat(nodes.a.<Book>read(session -> session.find(Book.class, 1L))).isNull();
      assertThat(nodes.a.<Author>read(session -> session.find(Author.class, 1L))).isNull();
    }
  }

  @Test
  void read_nearCacheHearsLateOfAnotherNodesCommit_isNotStale() {
    Function<Nodes, List<Integer>> scenario =
        nodes -> {
          Await.until(
              () -> {
                cached(nodes.b, RedisHazardsTest::find);
                cached(nodes.b, RedisHazardsTest::query);
                return nodes.network.links().stream().anyMatch(link -> link.hasSent("TRACKING"));
              });
          nodes.network.links().forEach(link -> link.holdReplies(link.hasSent("TRACKING")));
          reprice(nodes.a);
          return List.of(price(nodes.b), nodes.b.read(RedisHazardsTest::query));
        };
    // A near cache that has heard nothing for too long stands back, so this can take another try.
    Await.untilPasses(() -> assertThat(run(DISGUISED, true, scenario)).containsOnly(OLD));
    assertThat(run(DIRECT, true, scenario)).containsOnly(NEW);
  }

  @Test
  void find_firstUseOfAnEmptyServer_isCachedForTheOtherNode() {
    try (Nodes nodes = start(DIRECT, false)) {
      price(nodes.a);
      long before = nodes.b.statements();

      assertThat(price(nodes.b)).isEqualTo(OLD);

      assertThat(nodes.b.statements()).isEqualTo(before);
    }
  }

  @Test
  void destroyCache_regionOfRows_leavesNothing() {
    try (Nodes nodes = start(DIRECT, false)) {
      reprice(nodes.a);
      assertThat(server.call("KEYS", "ebb:books:*")).asInstanceOf(LIST).isNotEmpty();

      nodes.a.manager.destroyCache("books");

      assertThat(server.call("KEYS", "ebb:books:*")).asInstanceOf(LIST).isEmpty();
    }
  }

  private static <T> void assertClosed(T withoutRules, T withRules, Function<Nodes, T> scenario) {
    assertThat(run(DISGUISED, false, scenario)).as("without the rules").isEqualTo(withoutRules);
    assertThat(run(DIRECT, false, scenario)).as("with the rules").isEqualTo(withRules);
    assertThat(run(DIRECT, true, scenario)).as("with near caches").isEqualTo(withRules);
  }

  private static <T> T run(Wiring wiring, boolean near, Function<Nodes, T> scenario) {
    try (Nodes nodes = start(wiring, near)) {
      return scenario.apply(nodes);
    }
  }

  private static Nodes start(Wiring wiring, boolean near) {
    var nodes = new Nodes(server, wiring, near);
    nodes.a.persist(new Book(1, OLD));
    return nodes;
  }

  /** Has one node load the book as it was before the change, and asks the other. */
  private static int priceAfterASlowReaderMisses(Nodes nodes, Runnable change) {
    try (Session slow = nodes.b.beginSnapshot()) {
      change.run();
      assertThat(find(slow)).isEqualTo(OLD);
    }
    return cached(nodes.a, RedisHazardsTest::find);
  }

  /** Reads until the answer comes from the cache, and returns it. All answers must agree. */
  private static int cached(Orm orm, Function<Session, Integer> read) {
    Set<Integer> answers = new HashSet<>();
    Await.until(
        () -> {
          long before = orm.statements();
          answers.add(orm.read(read));
          return orm.statements() == before;
        });
    assertThat(answers).hasSize(1);
    return answers.iterator().next();
  }

  private static int find(Session session) {
    return session.find(Book.class, 1L).price;
  }

  private static int query(Session session) {
    return session
        .createQuery("select price from Book", Integer.class)
        .setCacheable(true)
        .getSingleResult();
  }
}
