package io.ebbcache.redis.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NeedsServer
class RedisStoreTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();

  @Test
  void write_onOneNode_isReadOnAnother() {
    EbbCache<String, Integer> one = managers.cache(server.uri(), "cache.*.ttl = 1h");
    EbbCache<String, Integer> other = managers.cache(server.uri());

    one.putAll(Map.of("a", 1, "b", 2));
    one.invoke(
        "a",
        (entry, arguments) -> {
          entry.setValue(entry.getValue() + 10);
          return null;
        });

    assertThat(other.getAll(Set.of("a", "b", "c"))).isEqualTo(Map.of("a", 11, "b", 2));
    assertThat(other.ttl("a").orElseThrow()).isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
    assertThat(other).hasSize(2);
    other.clear();
    assertThat(one.size()).isZero();
  }

  @Test
  void plainOperation_onceTheServerKnowsItsScript_isOneRoundTrip() {
    Proxy proxy = managers.closeLater(new Proxy(server));
    EbbCache<String, Integer> cache = managers.cache(proxy.uri(), "cache.*.tti = 1h");
    List<Runnable> operations =
        List.of(
            () -> cache.put("a", 1),
            () -> cache.get("a"),
            () -> cache.containsKey("a"),
            () -> cache.getAndPut("a", 2),
            () -> cache.putIfAbsent("a", 3),
            () -> cache.replace("a", 4),
            () -> cache.getAndRemove("a"),
            () -> cache.remove("a"),
            () -> cache.putAll(Map.of("a", 1, "b", 2, "c", 3)),
            () -> cache.getAll(Set.of("a", "b", "c")),
            () -> cache.removeAll(Set.of("a", "b", "c")));
    operations.forEach(Runnable::run);

    int before = proxy.flights();
    operations.forEach(Runnable::run);

    assertThat(proxy.flights() - before).isEqualTo(operations.size());
  }
}
