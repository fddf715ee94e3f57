package io.ebbcache.store.heap;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** A clock that moves when told, seeded random numbers, and an expiry cycle that runs when told. */
public final class ManualEnvironment implements Environment {
  private final AtomicLong nanos;
  private final AtomicLong reads = new AtomicLong();
  private final Random random;
  private final List<LongSupplier> cycles = new CopyOnWriteArrayList<>();
  private volatile long nanosPerRead;
  private volatile Runnable duringNextRead;

  public ManualEnvironment() {
    this(0, 1);
  }

  public ManualEnvironment(long startNanos, long seed) {
    this.nanos = new AtomicLong(startNanos);
    this.random = new Random(seed);
  }

  @Override
  public long nanoTime() {
    reads.incrementAndGet();
    long now = nanos.getAndAdd(nanosPerRead);
    Runnable meanwhile = duringNextRead;
    if (meanwhile != null) {
      duringNextRead = null;
      meanwhile.run();
    }
    return now;
  }

  @Override
  public int random() {
    return random.nextInt();
  }

  @Override
  public Runnable repeat(LongSupplier task, ThreadFactory threads) {
    cycles.add(task);
    return () -> cycles.remove(task);
  }

  public void advance(Duration time) {
    nanos.addAndGet(time.toNanos());
  }

  /** Makes each reading of the clock take this long, so that work seems to take time. */
  public void spendPerRead(Duration time) {
    nanosPerRead = time.toNanos();
  }

  /** Holds up whoever next reads the clock, with the time in hand, while this runs. */
  public void duringNextRead(Runnable meanwhile) {
    duringNextRead = meanwhile;
  }

  /** Returns the time without counting as a reading. */
  public long peek() {
    return nanos.get();
  }

  public long reads() {
    return reads.get();
  }

  public boolean isCycleRunning() {
    return !cycles.isEmpty();
  }

  /** Runs one cycle of each manager, and returns the pause that the last one asked for. */
  public Duration runCycle() {
    long pause = 0;
    for (LongSupplier cycle : cycles) {
      pause = cycle.getAsLong();
    }
    return Duration.ofNanos(pause);
  }
}
