package io.ebbcache.stress.soak;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_RANDOM;
import static io.ebbcache.MaxmemoryPolicy.NOEVICTION;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.stress.Managers;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.cache.CacheManager;

/** Counters in a cache, beside a tally of the increments that it has acknowledged. */
final class Counters {
  private static final int KEYS = 64;

  /** Past the small longs that the JVM shares, so that counting changes no weight. */
  private static final long START = 1_000;

  final EbbCache<Integer, Long> cache;
  private final boolean backed;
  private final Verdict verdict;
  private final AtomicLongArray acknowledged = fresh();

  private Counters(EbbCache<Integer, Long> cache, boolean backed, Verdict verdict) {
    this.cache = cache;
    this.backed = backed;
    this.verdict = verdict;
  }

  /** Counters that live only in the cache, whose policy never gives them up. */
  static Counters kept(CacheManager manager, Verdict verdict) {
    var configuration = new EbbConfiguration<Integer, Long>().setMaxmemoryPolicy(NOEVICTION);
    EbbCache<Integer, Long> cache = Managers.cache(manager, "kept", configuration);
    IntStream.range(0, KEYS).forEach(key -> cache.put(key, START));
    return new Counters(cache, false, verdict);
  }

  /** Counters that are read and written through, and keep expiring and being evicted. */
  static Counters backed(CacheManager manager, Verdict verdict) {
    var database = fresh();
    var callbacks = new Callbacks<Long>(database::get, database::set);
    var configuration = new EbbConfiguration<Integer, Long>();
    configuration
        .setMaxmemoryPolicy(ALLKEYS_RANDOM)
        .setMaxentries(KEYS / 2)
        .setTtl(Duration.ofMillis(5))
        .setReadThrough(true)
        .setWriteThrough(true)
        .setCacheLoaderFactory(() -> callbacks)
        .setCacheWriterFactory(() -> callbacks);
    return new Counters(Managers.cache(manager, "backed", configuration), true, verdict);
  }

  private static AtomicLongArray fresh() {
    return new AtomicLongArray(LongStream.generate(() -> START).limit(KEYS).toArray());
  }

  void step(RandomGenerator random) {
    int key = random.nextInt(KEYS);
    long least = acknowledged.get(key);
    switch (random.nextInt(6)) {
      case 0 -> increment(key, () -> {});
      case 1 ->
          increment(key, () -> increment((key + 1 + random.nextInt(KEYS - 1)) % KEYS, () -> {}));
      case 2 -> {
        long seen = requireCurrent(key, cache.get(key), least);
        if (cache.replace(key, seen, seen + 1)) {
          acknowledged.incrementAndGet(key);
        }
      }
      case 3 ->
          requireCurrent(key, cache.getAll(Set.of(key, key ^ 1)).getOrDefault(key, -1L), least);
      default -> requireCurrent(key, cache.get(key), least);
    }
    if (backed && random.nextInt(500) == 0) {
      cache.clear();
    }
  }

  private void increment(int key, Runnable meanwhile) {
    cache.invoke(
        key,
        (entry, arguments) -> {
          entry.setValue(entry.getValue() + 1);
          meanwhile.run();
          Mischief.strike();
          return true;
        });
    acknowledged.incrementAndGet(key);
  }

  private long requireCurrent(int key, long seen, long least) {
    verdict.require(
        seen >= least, () -> cache + " read " + seen + " for " + key + " after " + least);
    return seen;
  }

  /** Compares each counter with its tally once all threads have stopped, and returns the sum. */
  long settle() {
    long sum = 0;
    for (int key = 0; key < KEYS; key++) {
      long expected = acknowledged.get(key);
      long counted = read(key);
      verdict.require(counted == expected, () -> cache + " counted " + counted + " of " + expected);
      sum += counted - START;
    }
    return sum;
  }

  private long read(int key) {
    while (true) {
      try {
        return cache.get(key);
      } catch (RuntimeException failure) {
        if (!Mischief.explains(failure)) {
          throw failure;
        }
      }
    }
  }
}
