package io.ebbcache.redis.client;

import static io.ebbcache.redis.rig.Counter.increment;
import static io.ebbcache.redis.rig.Gate.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Server;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One server that is down, stalled or cut off, and then is not. */
@NeedsServer
class OutageTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server = managers.closeLater(Server.start());
  private final Proxy proxy = managers.closeLater(new Proxy(server));

  @Test
  void get_serverDownFromTheStart_namesItAndRecovers() {
    server.kill();
    EbbCache<String, Integer> cache = managers.cache(server.uri());

    assertThatThrownBy(() -> cache.get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("Cannot connect", server.address());
    assertThatThrownBy(() -> cache.put("a", 1)).hasMessageContaining("unsent");

    server.restart();
    Await.untilPasses(() -> assertThat(cache.get("a")).isNull());
  }

  @Test
  void invoke_failedUnsentManyTimes_leavesNoLeasesToEndAfterwards() {
    server.kill();
    EbbCache<String, Integer> cache = managers.cache(server.uri(), "redis-lease = 4s");
    for (int i = 0; i < 100; i++) {
      assertThatThrownBy(() -> increment(cache, "a")).hasMessageContaining("Cannot connect");
    }
    server.restart();
    Await.untilPasses(() -> cache.get("a"));

    // Leftover leases would be ended between two renewals.
    increment(cache, "a", () -> Await.until(() -> calls("pexpire") >= 2));

    assertThat(calls("evalsha")).isLessThan(100);
  }

  private long calls(String command) {
    String statistics = server.info("cmdstat_" + command);
    return statistics.isEmpty() ? 0 : Long.parseLong(statistics.split("[=,]", -1)[1]);
  }

  @Test
  void invoke_afterARestartLostTheScripts_worksInTheSameDatabase() {
    EbbCache<String, Integer> cache = managers.cache(server.uri() + "/3");
    increment(cache, "a");

    server.restart();

    Await.untilPasses(() -> cache.putAll(Map.of("a", 5, "b", 6)));
    assertThat(increment(cache, "a")).isEqualTo(6);
    assertThat(server.info("db3")).startsWith("keys=2,");
  }

  @Test
  void get_fromManyThreadsOnAStalledServer_failsThemAllAndRecovers() {
    EbbCache<String, Integer> cache = managers.cache(proxy.uri(), "redis-timeout = 300ms");
    Await.untilPasses(() -> cache.put("a", 1));
    proxy.stall(true);

    List<CompletableFuture<Integer>> reads =
        IntStream.range(0, 16).mapToObj(i -> inBackground(() -> cache.get("a"))).toList();

    for (CompletableFuture<Integer> read : reads) {
      assertThatThrownBy(read::join)
          .cause()
          .isInstanceOf(CacheException.class)
          .hasMessageContaining("redis-timeout of 300 ms");
    }
    assertThatThrownBy(() -> cache.get("a")).hasMessageContaining("unsent");
    proxy.stall(false);
    Await.untilPasses(() -> assertThat(cache.get("a")).isEqualTo(1));
  }

  @Test
  void put_tooLargeForTheBuffersOfAStalledServer_timesOutToo() {
    EbbCache<String, byte[]> cache = managers.cache(proxy.uri(), "redis-timeout = 300ms");
    Await.untilPasses(() -> cache.put("a", new byte[1]));
    proxy.stall(true);

    assertThatThrownBy(() -> cache.put("b", new byte[32 << 20]))
        .hasMessageContaining("redis-timeout");

    proxy.stall(false);
    Await.untilPasses(() -> assertThat(cache.get("a")).hasSize(1));
  }

  @Test
  void putIfAbsent_whoseReplyIsLost_saysSoAndIsNotSentAgain() {
    EbbCache<String, Integer> cache = managers.cache(proxy.uri());
    EbbCache<String, Integer> other = managers.cache(server.uri());
    cache.putIfAbsent("b", 0); // The server learns the script.
    proxy.links().forEach(link -> link.holdReplies(true));
    CompletableFuture<Boolean> write = inBackground(() -> cache.putIfAbsent("a", 1));
    Await.until(() -> other.remove("a"));

    proxy.dropAll();

    assertThatThrownBy(write::join)
        .cause()
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("outcome", "unknown");
    assertThat(cache.get("a")).isNull();
  }

  @Test
  void get_afterAHeartbeatFoundAnIdleConnectionDead_worksAtTheFirstTry() {
    EbbCache<String, Integer> cache = managers.cache(proxy.uri());
    cache.put("a", 1);

    Proxy.Link idle = proxy.links().get(0);
    idle.holdReplies(true);
    Await.until(idle::isHoldingAReply);

    idle.drop();

    assertThat(cache.get("a")).isEqualTo(1);
  }

  @Test
  void get_fromManyThreadsOnOneConnection_givesEachItsOwnReply() {
    EbbCache<Integer, Integer> cache = managers.cache(proxy.uri(), "redis-connections = 1");

    IntStream.range(0, 16)
        .mapToObj(
            key ->
                inBackground(
                    () -> {
                      for (int value = 1000 * key; value < 1000 * key + 100; value++) {
                        cache.put(key, value);
                        assertThat(cache.get(key)).isEqualTo(value);
                      }
                      return null;
                    }))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(proxy.links()).hasSize(1);
  }

  @Test
  void put_onAnInterruptedThread_landsAndKeepsTheInterrupt() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());

    Thread.currentThread().interrupt();
    cache.put("a", 1);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(cache.get("a")).isEqualTo(1);
  }

  @Test
  void put_onAReplica_namesTheCause() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());
    server.call(
        "REPLICAOF", Server.HOST, String.valueOf(managers.closeLater(Server.start()).port()));

    Await.untilPasses(
        () ->
            assertThatThrownBy(() -> cache.put("a", 1))
                .hasMessageContainingAll(server.address(), "READONLY"));
  }

  @Test
  void close_manager_endsItsConnectionsAndThreads() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    EbbCache<String, Integer> cache = managers.cache(server.uri(), "cache.*.near-cache = true");
    increment(cache, "a");
    cache.get("a");
    List<Thread> started =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread) && thread.getName().startsWith("ebb"))
            .toList();
    assertThat(started).isNotEmpty().allMatch(Thread::isDaemon);

    cache.getCacheManager().close();

    Await.until(() -> server.info("connected_clients").equals("1"));
    Await.until(() -> started.stream().noneMatch(Thread::isAlive));
  }
}
