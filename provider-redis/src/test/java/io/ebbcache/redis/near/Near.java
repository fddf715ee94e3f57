package io.ebbcache.redis.near;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Server;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.cache.Cache;

/** Opens near caches, and tells from the servers' own counts whether a read was local. */
final class Near {
  private Near() {}

  /** Opens a cache whose copies and connections outlast any test, unless something ends them. */
  static <K, V> EbbCache<K, V> cache(Managers managers, String uri, String... settings) {
    Stream<String> base =
        Stream.of(
            "cache.*.near-cache = true", "cache.*.near-cache-ttl = 1h", "redis-timeout = 10m");
    return managers.cache(uri, Stream.concat(base, Stream.of(settings)).toArray(String[]::new));
  }

  /** Waits until a read of the key gives this value and reaches none of the servers. */
  static <K, V> void awaitCopy(Cache<K, V> cache, K key, V value, Server... servers) {
    Await.untilPasses(
        () -> {
          long before = lookups(servers);
          assertThat(cache.get(key)).isEqualTo(value);
          assertThat(lookups(servers)).isEqualTo(before);
        });
  }

  static long lookups(Server... servers) {
    return Arrays.stream(servers).mapToLong(s -> Long.parseLong(s.info("keyspace_hits"))).sum();
  }

  /** Returns the connection on which the server announces changes. */
  static Proxy.Link feed(Proxy proxy) {
    return proxy.links().stream().filter(link -> link.hasSent("TRACKING")).findAny().orElseThrow();
  }
}
