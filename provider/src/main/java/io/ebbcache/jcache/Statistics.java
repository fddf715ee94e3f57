package io.ebbcache.jcache;

import io.ebbcache.store.heap.Environment;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.management.CacheStatisticsMXBean;

/**
 * A cache's counters. Those of INFO always run and never go back; JCache's statistics show them
 * from when they were last enabled or cleared, along with the counters that only they need.
 */
final class Statistics implements CacheStatisticsMXBean {
  /** The start of an operation that is not being timed. */
  private static final long UNTIMED = Long.MIN_VALUE;

  /** Reading the clock twice costs several hits, so averages come from a sample. */
  private static final int SAMPLE_MASK = 127;

  final Counters counters = new Counters();
  final LongAdder expired = new LongAdder();
  final LongAdder refused = new LongAdder();
  final Timer getTime = new Timer();
  final Timer putTime = new Timer();
  final Timer removeTime = new Timer();

  private final Environment environment;
  private final LongAdder puts = new LongAdder();
  private final LongAdder removals = new LongAdder();
  private volatile Counts baseline = Counts.ZERO;
  private volatile boolean enabled;

  Statistics(Environment environment) {
    this.environment = environment;
  }

  /** The mean time of one kind of operation. */
  final class Timer {
    private final LongAdder nanos = new LongAdder();
    private final LongAdder samples = new LongAdder();
    private volatile boolean sampled;

    long start() {
      boolean timed = enabled && (!sampled || (environment.random() & SAMPLE_MASK) == 0);
      return timed ? environment.nanoTime() : UNTIMED;
    }

    /** Ends an operation on this many keys. */
    void stop(long start, long keys) {
      if (start != UNTIMED && keys > 0) {
        nanos.add(environment.nanoTime() - start);
        samples.add(keys);
        if (!sampled) {
          sampled = true;
        }
      }
    }

    private float meanMicros() {
      long count = samples.sum();
      return count == 0 ? 0 : nanos.sum() / 1000f / count;
    }

    private void reset() {
      nanos.reset();
      samples.reset();
      sampled = false;
    }
  }

  boolean isEnabled() {
    return enabled;
  }

  void enable(boolean on) {
    if (on && !enabled) {
      clear();
    }
    enabled = on;
  }

  void countPut() {
    if (enabled) {
      puts.increment();
    }
  }

  void countRemovals(long count) {
    if (enabled) {
      removals.add(count);
    }
  }

  Counts counts() {
    return new Counts(
        counters.hits(), counters.misses(), expired.sum(), counters.evictions(), refused.sum());
  }

  @Override
  public void clear() {
    baseline = counts();
    puts.reset();
    removals.reset();
    getTime.reset();
    putTime.reset();
    removeTime.reset();
  }

  @Override
  public long getCacheHits() {
    return -baseline.hits() + counters.hits();
  }

  @Override
  public long getCacheMisses() {
    return -baseline.misses() + counters.misses();
  }

  @Override
  public long getCacheGets() {
    return getCacheHits() + getCacheMisses();
  }

  @Override
  public float getCacheHitPercentage() {
    return percentage(getCacheHits(), getCacheMisses());
  }

  @Override
  public float getCacheMissPercentage() {
    return percentage(getCacheMisses(), getCacheHits());
  }

  private static float percentage(long part, long rest) {
    return part == 0 ? 0 : (float) part / (part + rest) * 100;
  }

  @Override
  public long getCachePuts() {
    return puts.sum();
  }

  @Override
  public long getCacheRemovals() {
    return removals.sum();
  }

  @Override
  public long getCacheEvictions() {
    return -baseline.evicted() + counters.evictions();
  }

  @Override
  public float getAverageGetTime() {
    return getTime.meanMicros();
  }

  @Override
  public float getAveragePutTime() {
    return putTime.meanMicros();
  }

  @Override
  public float getAverageRemoveTime() {
    return removeTime.meanMicros();
  }
}
