package io.ebbcache.redis.store;

import static io.ebbcache.redis.rig.Counter.increment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NeedsServer
class FullServerTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server = managers.closeLater(Server.start());

  @Test
  void write_ofAnyKind_throwsAndChangesNothingUntilThereIsRoom() {
    EbbCache<String, Integer> cache = filled();
    List<ThrowingCallable> writes =
        List.of(
            () -> cache.put("a", 9),
            () -> cache.put("new", 9, Duration.ofHours(1)),
            () -> cache.putIfAbsent("new", 9),
            () -> cache.putAll(Map.of("a", 9, "new", 9)),
            () -> cache.getAndPut("a", 9),
            () -> cache.replace("a", 9),
            () -> cache.replace("a", 1, 9),
            () -> increment(cache, "a"));

    for (ThrowingCallable write : writes) {
      assertThatThrownBy(write)
          .isInstanceOf(CacheOutOfMemoryException.class)
          .hasMessageStartingWith("OOM command not allowed when used memory > 'maxmemory'.")
          .hasMessageContainingAll("'test'", "server's maxmemory");
    }

    assertThat(cache.getAll(Set.of("a", "new"))).isEqualTo(Map.of("a", 1));
    assertThat(server.call("DBSIZE")).isEqualTo(5L);
    server.call("CONFIG", "SET", "maxmemory", "0");
    assertThat(increment(cache, "a")).isEqualTo(2);
  }

  @Test
  void put_withSkip_dropsTheOldValueAndCountsTheRefusal() {
    EbbCache<String, Integer> cache = filled("cache.*.on-oom = skip");

    cache.put("a", 9);
    cache.put("new", 9);

    assertThat(cache.getAll(Set.of("a", "b", "new"))).isEqualTo(Map.of("b", 2));
    assertThat(cache.info().refusedWrites()).isEqualTo(2);
  }

  @Test
  void readsAndRemovals_keepWorking() {
    EbbCache<String, Integer> cache = filled("cache.*.ttl = 2h", "cache.*.tti = 1h");

    assertThat(cache.get("a")).isEqualTo(1);
    assertThat(cache.putIfAbsent("a", 9)).isFalse();
    assertThat(cache.remove("a")).isTrue();
    assertThat(cache.remove("b", 2)).isTrue();
    assertThat(cache.getAndRemove("c")).isEqualTo(3);
    assertThat(cache.expire("d", Duration.ofMinutes(1))).isTrue();
    assertThat(cache).hasSize(2);
    cache.clear();

    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void put_serverThatEvicts_isNeverRefused() {
    server.call("CONFIG", "SET", "maxmemory", "4mb", "maxmemory-policy", "allkeys-lru");
    EbbCache<Integer, byte[]> cache = managers.cache(server.uri());

    for (int i = 0; i < 1000; i++) {
      cache.put(i, new byte[10_000]);
    }

    assertThat(cache.size()).isBetween(1L, 420L);
    Await.until(() -> cache.info().evictedKeys() >= 580);
  }

  private EbbCache<String, Integer> filled(String... settings) {
    EbbCache<String, Integer> cache = managers.cache(server.uri(), settings);
    cache.putAll(Map.of("a", 1, "b", 2, "c", 3, "d", 4, "e", 5));
    server.call("CONFIG", "SET", "maxmemory", "1");
    return cache;
  }
}
