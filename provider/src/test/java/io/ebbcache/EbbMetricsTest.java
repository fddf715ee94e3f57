package io.ebbcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.cache.JCacheMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.Properties;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EbbMetricsTest {
  private final EbbCachingProvider provider = new EbbCachingProvider();
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private EbbCacheManager manager;
  private EbbMetrics metrics;

  @BeforeEach
  void bind() {
    var settings = new Properties();
    settings.setProperty("maxmemory", "1mb");
    settings.setProperty("cache.*.statistics", "true");
    settings.setProperty("cache.lru*.maxentries", "3");
    settings.setProperty("cache.lru*.maxmemory-policy", "allkeys-lru");
    settings.setProperty("cache.strict*.maxentries", "1");
    settings.setProperty("cache.small*.maxmemory", "8kb");
    manager =
        provider
            .getCacheManager(URI.create("urn:metrics"), null, settings)
            .unwrap(EbbCacheManager.class);
    metrics = new EbbMetrics(manager);
    metrics.bindTo(registry);
  }

  @AfterEach
  void close() {
    provider.close();
  }

  @Test
  void counters_cacheCreatedAfterBinding_followItsWork() {
    var cache = create("lru");
    for (int key = 0; key < 10; key++) {
      cache.put(key, "value", Duration.ofHours(1));
    }
    cache.persist(9);
    cache.get(9);
    cache.get(9);
    cache.get(-1);

    assertThat(count("ebb.evicted.keys", "lru")).isEqualTo(7);
    assertThat(count("ebb.keyspace.hits", "lru")).isEqualTo(2);
    assertThat(count("ebb.keyspace.misses", "lru")).isEqualTo(1);
    assertThat(count("ebb.expired.keys", "lru")).isZero();
    assertThat(gauge("ebb.keys", "lru")).isEqualTo(3);
    assertThat(gauge("ebb.keys.expiring", "lru")).isEqualTo(2);
    assertThat(gauge("ebb.keys.max", "lru")).isEqualTo(3);
  }

  @Test
  void counters_refusalAndExpiry_areNotEvictions() {
    var cache = create("strict");
    cache.put(1, "value");
    assertThatThrownBy(() -> cache.put(2, "value")).isInstanceOf(CacheOutOfMemoryException.class);
    cache.expire(1, Duration.ofNanos(1));
    while (cache.get(1) != null) {
      Thread.onSpinWait();
    }

    assertThat(count("ebb.refused.writes", "strict")).isEqualTo(1);
    assertThat(count("ebb.expired.keys", "strict")).isEqualTo(1);
    assertThat(count("ebb.evicted.keys", "strict")).isZero();
  }

  @Test
  void memory_summedOverCaches_equalsTheManagers() {
    create("small").put(1, "value");
    create("users:byId").put(1, "another value");

    double sum = registry.get("ebb.memory.used").gauges().stream().mapToDouble(Gauge::value).sum();
    assertThat(sum).isPositive().isEqualTo(registry.get("ebb.manager.memory.used").gauge().value());
    assertThat(registry.get("ebb.manager.memory.max").gauge().value()).isEqualTo(1 << 20);
    assertThat(gauge("ebb.memory.max", "small")).isEqualTo(8 << 10);
    assertThat(gauge("ebb.memory.max", "users:byId")).isZero();
  }

  @Test
  void meters_emptyCache_holdNoNaN() {
    create("empty");

    assertThat(registry.getMeters())
        .isNotEmpty()
        .allSatisfy(
            meter -> assertThat(meter.measure()).noneMatch(m -> Double.isNaN(m.getValue())));
  }

  @Test
  void meters_cacheDestroyedAndCreatedAgain_followTheNewOne() {
    create("books").put(1, "value");

    manager.destroyCache("books");
    assertThat(registry.find("ebb.keys").meters()).isEmpty();

    var cache = create("books");
    cache.put(1, "value");
    cache.put(2, "value");
    assertThat(gauge("ebb.keys", "books")).isEqualTo(2);
  }

  @Test
  void bindTo_secondRegistryWithTags_seesExistingCaches() {
    create("books").put(1, "value");
    var other = new SimpleMeterRegistry();

    new EbbMetrics(manager, Tags.of("manager", "main")).bindTo(other);

    assertThat(other.get("ebb.keys").tags("manager", "main", "cache", "books").gauge().value())
        .isEqualTo(1);
    assertThat(other.get("ebb.manager.keys").tags("manager", "main").gauge().value()).isEqualTo(1);
  }

  @Test
  void close_withOpenCaches_leavesNoMeterAndAddsNone() {
    create("books");

    metrics.close();
    create("later");

    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void jCacheMetrics_statisticsOnlyInTheSettings_readsTheRightCounts() {
    var cache = JCacheMetrics.monitor(registry, create("lru"));
    for (int key = 0; key < 5; key++) {
      cache.put(key, "value");
    }
    cache.get(4);

    assertThat(count("cache.puts", "lru")).isEqualTo(5);
    assertThat(count("cache.evictions", "lru")).isEqualTo(2);
    assertThat(registry.get("cache.gets").tag("result", "hit").functionCounter().count()).isOne();
  }

  @SuppressWarnings("unchecked")
  private EbbCache<Object, Object> create(String name) {
    return manager.createCache(name, new MutableConfiguration<>()).unwrap(EbbCache.class);
  }

  private double count(String name, String cache) {
    return registry.get(name).tag("cache", cache).functionCounter().count();
  }

  private double gauge(String name, String cache) {
    return registry.get(name).tag("cache", cache).gauge().value();
  }
}
