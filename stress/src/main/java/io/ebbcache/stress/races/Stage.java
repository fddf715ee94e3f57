package io.ebbcache.stress.races;

import io.ebbcache.EbbCache;
import io.ebbcache.store.heap.Environment;
import io.ebbcache.stress.Managers;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * A cache that all trials of a race share, each with a key of its own. Every thread sets the time
 * that it sees: one that is behind stands for a thread that read the clock and was then held up.
 */
final class Stage implements Environment {
  static final Duration LIFE = Duration.ofSeconds(10);

  private final ThreadLocal<long[]> nanos = ThreadLocal.withInitial(() -> new long[1]);
  private final AtomicLong keys = new AtomicLong();
  private final EbbCache<Long, String> cache;

  Stage(String... settings) {
    cache = Managers.cache(Managers.open(this, settings), "stage");
  }

  Long newKey() {
    return keys.incrementAndGet();
  }

  /** Returns the cache, for this thread to use at this second. */
  EbbCache<Long, String> at(int second) {
    nanos.get()[0] = second * 1_000_000_000L;
    return cache;
  }

  @Override
  public long nanoTime() {
    return nanos.get()[0];
  }

  @Override
  public int random() {
    return ThreadLocalRandom.current().nextInt();
  }

  @Override
  public Runnable repeat(LongSupplier cycle, ThreadFactory threads) {
    return () -> {};
  }
}
