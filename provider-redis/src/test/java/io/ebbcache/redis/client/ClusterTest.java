package io.ebbcache.redis.client;

import static io.ebbcache.redis.rig.Counter.increment;
import static io.ebbcache.redis.rig.Gate.inBackground;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Cluster;
import io.ebbcache.redis.rig.Gate;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every cache here logs in as the manual's user. */
@NeedsServer
class ClusterTest {
  private static final Map<String, Integer> MANY =
      IntStream.range(0, 3000).boxed().collect(toMap(i -> "k" + i, i -> i));

  private static Cluster cluster;

  @RegisterExtension final Managers managers = new Managers();
  private final String uri = ManualsUser.logInTo(cluster.uri());
  private final EbbCache<String, Integer> cache = managers.cache(uri);

  @BeforeAll
  static void start() {
    cluster = new Cluster();
    cluster.nodes().forEach(ManualsUser::createOn);
  }

  @AfterEach
  void empty() {
    for (Server node : cluster.nodes()) {
      node.call("FLUSHALL");
      assertThat(ManualsUser.denialsOn(node)).isEmpty();
    }
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void bulkOperations_overAllPrimaries_reachEveryKey() {
    cache.putAll(MANY);

    assertThat(cluster.nodes())
        .allSatisfy(node -> assertThat((Long) node.call("DBSIZE")).isBetween(800L, 1200L));
    assertThat(cache.getAll(MANY.keySet())).isEqualTo(MANY);
    assertThat(cache).extracting(Cache.Entry::getKey).hasSize(MANY.size()).doesNotHaveDuplicates();
    assertThat(cache.info().keys()).isEqualTo(MANY.size());
    cache.removeAll(MANY.keySet());
    assertThat(cache.size()).isZero();
  }

  @Test
  void clear_overAllPrimaries_leavesOtherCaches() {
    Cache<String, Integer> other =
        cache.getCacheManager().createCache("other", new EbbConfiguration<>());
    cache.putAll(MANY);
    other.putAll(MANY);

    cache.clear();

    assertThat(cache.size()).isZero();
    assertThat(other).hasSize(MANY.size());
  }

  @Test
  void invoke_bracesInNamespaceNameAndKey_keepsTheLeaseInTheEntrysSlot() {
    Cache<String, Integer> odd =
        managers
            .open(cluster.uri(), "redis-namespace = {n}")
            .createCache("{}{c}", new EbbConfiguration<>());

    for (String key : List.of("", "{", "}", "{}", "}{", "a{b}c")) {
      assertThat(increment(odd, key)).isEqualTo(1);
    }
  }

  @Test
  void operations_whileTheirSlotMoves_readAtOnceAndWriteAfterwards() {
    cache.put("a", 1);
    EbbCache<String, Integer> hasty = managers.cache(uri, "redis-timeout = 200ms");
    List<CompletableFuture<Integer>> writes = new ArrayList<>();

    moveSlotOf(
        "a",
        () -> {
          writes.add(inBackground(() -> increment(cache, "a")));
          assertThat(cache.getAll(Set.of("a", "b"))).isEqualTo(Map.of("a", 1));
          Await.untilPasses(
              () ->
                  assertThatThrownBy(() -> hasty.put("a", 9))
                      .hasMessageContainingAll("redis-timeout", "moving"));
        });

    assertThat(writes.get(0).join()).isEqualTo(2);
    assertThat(cache.get("a")).isEqualTo(2);
  }

  @Test
  void invoke_whoseSlotMovesWhileItRuns_commitsOnTheNewPrimary() {
    Gate gate = managers.closeLater(new Gate());
    cache.put("c", 1);
    CompletableFuture<Integer> slow = gate.hold(() -> increment(cache, "c", gate::pass));

    moveSlotOf("c", () -> {});
    gate.open();

    assertThat(slow.join()).isEqualTo(2);
    assertThat(cache.get("c")).isEqualTo(2);
  }

  @Test
  void clear_whileAKeyMovesToANodeThatItHasPassed_dropsThatKeyToo() {
    Server first = cluster.ownerOf(0);
    cache.putAll(Map.of("d", 1, "x", 2));
    String waits = first.info("errorstat_TRYAGAIN");
    List<CompletableFuture<Void>> clears = new ArrayList<>();

    // The move of one key holds the walk up at the first node, while the other key gets behind it.
    cluster.move(
        cluster.slotOf("d"),
        first,
        () -> {
          clears.add(CompletableFuture.runAsync(cache::clear));
          Await.until(() -> !first.info("errorstat_TRYAGAIN").equals(waits));
          cluster.move(cluster.slotOf("x"), first, () -> {});
        });
    clears.get(0).join();

    assertThat(cache.getAll(Set.of("d", "x"))).isEmpty();
  }

  @Test
  void get_uriOfTheWrongKind_saysWhatIsWrong() {
    EbbCache<String, Integer> plain = managers.cache(cluster.nodes().get(0).uri());
    String standalone = "redis-cluster://" + Managers.sharedServer().address();

    assertThatThrownBy(() -> plain.getAll(MANY.keySet())).hasMessageContaining("redis-cluster://");
    assertThatThrownBy(() -> managers.cache(standalone).get("a"))
        .hasMessageContaining("cluster support disabled");
  }

  @Test
  void get_afterTheOnlyNamedNodeCrashed_findsItsHeirAndServesOtherSlotsMeanwhile() {
    Cluster failing = managers.closeLater(new Cluster());
    Server doomed = failing.ownerOf(failing.slotOf("a"));
    Server heir = failing.addReplica(doomed);
    EbbCache<String, Integer> survivor = managers.cache("redis-cluster://" + doomed.address());
    survivor.putAll(Map.of("a", 1, "b", 2));
    Await.until(() -> heir.call("DBSIZE").equals(1L));

    doomed.kill();
    assertThatThrownBy(() -> survivor.get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining(doomed.address());
    assertThat(survivor.get("b")).isEqualTo(2);
    failing.promote(heir);

    Await.untilPasses(() -> assertThat(survivor).hasSize(2));
    Await.untilPasses(() -> assertThat(increment(survivor, "a")).isEqualTo(2));
  }

  private static void moveSlotOf(String key, Runnable meanwhile) {
    int slot = cluster.slotOf(key);
    List<Server> others = new ArrayList<>(cluster.nodes());
    others.remove(cluster.ownerOf(slot));
    cluster.move(slot, others.get(0), meanwhile);
  }
}
