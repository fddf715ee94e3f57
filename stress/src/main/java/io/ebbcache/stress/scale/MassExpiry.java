package io.ebbcache.stress.scale;

import static java.util.Objects.requireNonNull;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.store.heap.Environment;
import io.ebbcache.stress.Jvm;
import io.ebbcache.stress.Managers;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A million keys expire at once, because the clock jumps, while a thread reads other keys. */
final class MassExpiry implements Environment {
  private static final int KEYS = 1_000_000;
  private static final int LASTING = 10_000;
  private static final Duration LIFE = Duration.ofHours(1);
  private static final long TICK_NANOS = 100_000_000;
  private static final long READ_PERIOD_NANOS = 10_000;

  private final Environment system = Environment.system();
  private final Queue<Long> slowCycles = new ConcurrentLinkedQueue<>();
  private final Queue<Long> fastCycles = new ConcurrentLinkedQueue<>();
  private volatile long jump;
  private long nextTick = system.nanoTime();

  private MassExpiry() {}

  static void measure() {
    for (String round : new String[] {"In a new JVM", "Again"}) {
      System.out.println(round);
      new MassExpiry().run();
    }
  }

  private void run() {
    try (EbbCacheManager manager = Managers.open(this)) {
      EbbCache<Integer, String> cache = Managers.cache(manager, "mass");
      IntStream.range(0, LASTING).forEach(key -> cache.put(key, "lasting", LIFE.multipliedBy(9)));
      IntStream.range(LASTING, LASTING + KEYS).forEach(key -> cache.put(key, "doomed", LIFE));
      System.gc();
      long idleUntil = System.nanoTime() + 10 * TICK_NANOS;
      print("Reads before", read(cache, () -> System.nanoTime() < idleUntil));

      long collections = Jvm.collections();
      long start = System.nanoTime();
      jump = LIFE.toNanos();
      LongStream reads = read(cache, () -> cache.size() > LASTING);
      double seconds = (System.nanoTime() - start) / 1e9;
      collections = Jvm.collections() - collections;

      print("Reads meanwhile", reads);
      print("Slow cycles, limit 25 ms", slowCycles.stream().mapToLong(Long::longValue));
      print("Fast cycles, limit 1 ms", fastCycles.stream().mapToLong(Long::longValue));
      System.out.printf("  All gone after %.2f s, with %d collections%n", seconds, collections);
    }
  }

  /** Times each read from when it was due, so that a stall counts for every read it delays. */
  private static LongStream read(EbbCache<Integer, String> cache, BooleanSupplier going) {
    LongStream.Builder latencies = LongStream.builder();
    long due = System.nanoTime();
    for (int i = 0; i % 100 != 0 || going.getAsBoolean(); i++) {
      due += READ_PERIOD_NANOS;
      while (System.nanoTime() < due) {
        Thread.onSpinWait();
      }
      requireNonNull(cache.get(i % LASTING));
      latencies.add(System.nanoTime() - due);
    }
    return latencies.build();
  }

  private static void print(String what, LongStream nanos) {
    double[] millis = nanos.sorted().mapToDouble(each -> each / 1e6).toArray();
    int count = millis.length;
    if (count > 0) {
      System.out.printf(
          "  %-25s %,8d: median %.3f, p99 %.3f, p99.9 %.3f, most %.3f ms%n",
          what,
          count,
          millis[count / 2],
          millis[(int) (count * 0.99)],
          millis[(int) (count * 0.999)],
          millis[count - 1]);
    }
  }

  @Override
  public long nanoTime() {
    return system.nanoTime() + jump;
  }

  @Override
  public int random() {
    return system.random();
  }

  @Override
  public Runnable repeat(LongSupplier cycle, ThreadFactory threads) {
    return system.repeat(() -> timed(cycle), threads);
  }

  /** A cycle is slow if a tick has passed since the last slow one began. */
  private long timed(LongSupplier cycle) {
    long start = nanoTime();
    boolean slow = start >= nextTick;
    nextTick = slow ? start + TICK_NANOS : nextTick;
    boolean jumped = jump != 0;
    long pause = cycle.getAsLong();
    if (jumped) {
      (slow ? slowCycles : fastCycles).add(nanoTime() - start);
    }
    return pause;
  }
}
