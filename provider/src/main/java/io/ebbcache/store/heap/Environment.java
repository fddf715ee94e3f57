package io.ebbcache.store.heap;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;

/** Where a manager gets time, chance and background work from. */
public interface Environment {
  /** Returns a monotonic time in nanoseconds, from any origin. */
  long nanoTime();

  /** Returns 32 random bits. Any thread may ask. */
  int random();

  /**
   * Runs {@code task} again and again, each time after the nanoseconds that it returned, and
   * returns the action that stops this.
   */
  Runnable repeat(LongSupplier task, ThreadFactory threads);

  /** Returns the JVM's own clock, random numbers and threads. */
  static Environment system() {
    return new Environment() {
      @Override
      public long nanoTime() {
        return System.nanoTime();
      }

      @Override
      public int random() {
        return ThreadLocalRandom.current().nextInt();
      }

      @Override
      public Runnable repeat(LongSupplier task, ThreadFactory threads) {
        return Repeater.start(task, threads)::stop;
      }
    };
  }
}
