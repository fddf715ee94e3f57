package io.ebbcache.redis.rig;

import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for what a server or another thread does in its own time. A hang becomes a failure. */
public final class Await {
  private static final long LIMIT_NANOS = TimeUnit.SECONDS.toNanos(60);

  public interface Check {
    void run() throws Exception;
  }

  private Await() {}

  /** Runs the check until it throws nothing. */
  public static void untilPasses(Check check) {
    long start = System.nanoTime();
    while (true) {
      try {
        check.run();
        return;
      } catch (Exception | AssertionError failure) {
        if (System.nanoTime() - start > LIMIT_NANOS) {
          throw new AssertionError("Still failing after a minute", failure);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
    }
  }

  /** Asks until the answer is true. */
  public static void until(Callable<Boolean> condition) {
    untilPasses(
        () -> {
          if (!condition.call()) {
            throw new AssertionError("The condition is false");
          }
        });
  }
}
