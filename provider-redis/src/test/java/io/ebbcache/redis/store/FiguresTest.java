package io.ebbcache.redis.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbMetrics;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NeedsServer
class FiguresTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server =
      managers.closeLater(Server.start("maxmemory 64mb", "maxmemory-policy allkeys-lfu"));
  private final EbbCache<String, Integer> cache = managers.cache(server.uri());

  @BeforeEach
  void use() {
    server.call("SET", "foreign", "x");
    server.call("GET", "foreign");
    cache.put("a", 1, Duration.ofHours(1));
    cache.get("a");
    cache.get("b");
    cache.get("c");
  }

  @Test
  void info_givesItsOwnLookupsAndSaysWhichFiguresAreTheServers() {
    Info info = cache.info();

    assertThat(info)
        .extracting(Info::hits, Info::misses, Info::keys, Info::expires, Info::maxmemory)
        .containsExactly(1L, 2L, 2L, 1L, 64L << 20);
    assertThat(info.maxmemoryPolicy()).isEqualTo(MaxmemoryPolicy.ALLKEYS_LFU);
    assertThat(info.usedMemory()).isPositive();
    assertThat(info.source()).isEqualTo(Info.Source.SERVER);
    assertThat(info.toString()).contains("server_reachable:1", "server_figures:used_memory,");
    assertThat(cache.size()).isEqualTo(1);
  }

  @Test
  void info_inAnOutage_keepsTheLastFiguresAndSaysSo() {
    cache.info();

    server.kill();

    Await.until(() -> cache.info().source() == Info.Source.SILENT_SERVER);
    assertThat(cache.info().keys()).isEqualTo(2);
    assertThat(cache.info().toString()).contains("server_reachable:0");
  }

  @Test
  void metrics_publishTheServersFiguresOnceUnderItsName() {
    var registry = new SimpleMeterRegistry();

    new EbbMetrics(cache.getCacheManager()).bindTo(registry);

    assertThat(registry.get("ebb.server.keys").gauge().value()).isEqualTo(2);
    assertThat(registry.get("ebb.server.up").gauge().value()).isEqualTo(1);
    assertThat(registry.get("ebb.keyspace.misses").tag("cache", "test").functionCounter().count())
        .isEqualTo(2);
    assertThat(registry.getMeters())
        .filteredOn(meter -> meter.getId().getTag("cache") != null)
        .extracting(meter -> meter.getId().getName())
        .containsExactlyInAnyOrder(
            "ebb.keyspace.hits", "ebb.keyspace.misses", "ebb.refused.writes");
    server.kill();
    Await.until(() -> registry.get("ebb.server.up").gauge().value() == 0);
  }
}
