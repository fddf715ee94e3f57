package io.ebbcache.benchmarks.contestant;

import io.ebbcache.benchmarks.contestant.CacheSpec.Expiry;
import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import javax.cache.Cache;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Proves that a contestant does the work that it is about to be timed on.
 *
 * <p>A provider that ignores a setting looks fast. So each configuration is first built in
 * miniature, by the same code, and watched from outside. This happens in the launcher, where it
 * cannot shape what a fork's JIT compiler sees.
 */
public final class Audit {
  private static final int ENTRIES = 200;
  private static final Duration SHORT_LIFE = Duration.ofMillis(100);

  /** Covers cache2k's timer, which may lag by a second, and Caffeine's background eviction. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Duration POLL = Duration.ofMillis(10);

  private final Set<List<Object>> passed = new HashSet<>();

  /** Throws {@link IllegalStateException} unless the contestant does all that the spec asks. */
  public void check(Contestant contestant, CacheSpec spec) {
    long entryBytes = Payload.weigh("", Payload.TEXT.create(0));
    long limit = spec.has(Feature.WEIGHED) ? ENTRIES * entryBytes : ENTRIES;
    var small = new CacheSpec(limit, spec.expiry(), spec.life(), spec.policy(), spec.features());
    once(contestant, small, cache -> checkFeatures(cache, small));
    if (spec.expiry() != Expiry.ETERNAL) {
      once(
          contestant,
          new CacheSpec(limit, spec.expiry(), SHORT_LIFE, spec.policy(), Set.of()),
          Audit::checkExpiry);
    }
  }

  /** Returns the number of entries that the cache yields. */
  public static long count(Cache<?, ?> cache) {
    return StreamSupport.stream(cache.spliterator(), false).count();
  }

  /** Throws {@link IllegalStateException} with the complaint unless the condition holds. */
  public static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new IllegalStateException(complaint);
    }
  }

  private void once(Contestant contestant, CacheSpec spec, Consumer<Cache<Object, Object>> check) {
    List<Object> subject = List.of(contestant, spec);
    if (!passed.contains(subject)) {
      Cache<Object, Object> cache = contestant.create(spec);
      try {
        check.accept(cache);
      } finally {
        cache.getCacheManager().close();
      }
      passed.add(subject);
    }
  }

  private static void checkFeatures(Cache<Object, Object> cache, CacheSpec spec) {
    checkCopying(cache, spec.has(Feature.BY_VALUE));
    if (spec.has(Feature.STATISTICS)) {
      require(countedHits() > 0, "hits are not counted");
    }
    if (spec.has(Feature.READ_THROUGH)) {
      require(
          "absent".equals(cache.get("absent")) && cache.containsKey("absent"),
          "a miss is not loaded");
    }
    if (spec.has(Feature.LISTENER)) {
      var probe = new WriteListener.Probe();
      cache.put(probe, "created");
      cache.put(probe, "updated");
      require(probe.events == 2, "the listener is not called before put returns");
    }
    checkLimit(cache);
  }

  private static void checkCopying(Cache<Object, Object> cache, boolean byValue) {
    var order = new Order(0, 3);
    int items = order.items();
    cache.put("order", order);
    if (byValue) {
      order.addItem();
      require(((Order) cache.get("order")).items() == items, "put does not copy");
      ((Order) cache.get("order")).addItem();
      require(((Order) cache.get("order")).items() == items, "get does not copy");
    } else {
      Object cached = cache.get("order");
      require(cached == order, "a by-reference cache copies");
    }
  }

  private static void checkLimit(Cache<Object, Object> cache) {
    for (int i = 0; i < 5 * ENTRIES; i++) {
      cache.put("key" + i, Payload.TEXT.create(i));
    }
    await(() -> count(cache) <= ENTRIES * 1.1, "the limit is not kept");
    require(count(cache) >= ENTRIES * 0.7, "the cache holds much less than its limit");
  }

  private static void checkExpiry(Cache<Object, Object> cache) {
    cache.put("key", "value");
    await(() -> !cache.containsKey("key"), "entries do not expire");
  }

  private static long countedHits() {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    try {
      long hits = 0;
      for (ObjectName bean :
          server.queryNames(new ObjectName("javax.cache:type=CacheStatistics,*"), null)) {
        hits += (Long) server.getAttribute(bean, "CacheHits");
      }
      return hits;
    } catch (JMException e) {
      throw new IllegalStateException("statistics cannot be read", e);
    }
  }

  private static void await(BooleanSupplier condition, String complaint) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      require(Instant.now().isBefore(deadline), complaint);
      LockSupport.parkNanos(POLL.toNanos());
    }
  }
}
