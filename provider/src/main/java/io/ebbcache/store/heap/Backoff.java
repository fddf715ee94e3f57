package io.ebbcache.store.heap;

import java.util.concurrent.locks.LockSupport;

/** Waits for another thread that is only a few instructions from done, unless it was preempted. */
final class Backoff {
  private static final int SPINS = 64;
  private static final int YIELDS = 16;
  private static final long NAP_NANOS = 50_000;

  /** The attempt by which a few milliseconds have passed. */
  static final int PATIENCE = SPINS + YIELDS + 40;

  private Backoff() {}

  static boolean isSpinning(int attempt) {
    return attempt < SPINS;
  }

  @SuppressWarnings("ThreadPriorityCheck") // The yield only shortens a wait.
  static void pause(int attempt) {
    if (isSpinning(attempt)) {
      Thread.onSpinWait();
    } else if (attempt < SPINS + YIELDS) {
      Thread.yield();
    } else {
      boolean interrupted = Thread.interrupted();
      LockSupport.parkNanos(NAP_NANOS);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
