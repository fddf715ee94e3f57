package io.ebbcache.store.heap;

import static java.lang.System.Logger.Level.WARNING;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** The thread behind the expiry cycle. Nothing but {@link #stop} ends it. */
final class Repeater implements Runnable {
  private static final long PAUSE_AFTER_FAILURE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final LongSupplier task;
  private final Thread thread;
  private volatile boolean stopped;

  private Repeater(LongSupplier task, ThreadFactory threads) {
    this.task = task;
    this.thread = threads.newThread(this);
  }

  static Repeater start(LongSupplier task, ThreadFactory threads) {
    Repeater repeater = new Repeater(task, threads);
    repeater.thread.start();
    return repeater;
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  @Override
  public void run() {
    while (!stopped) {
      long pause = runOnce();
      long wakeUp = System.nanoTime() + pause;
      for (; pause > 0 && !stopped; pause = wakeUp - System.nanoTime()) {
        Thread.interrupted(); // A stray interrupt would turn parking into spinning.
        LockSupport.parkNanos(this, pause);
      }
    }
  }

  private long runOnce() {
    try {
      return task.getAsLong();
    } catch (OutOfMemoryError noRoomToLog) {
      return PAUSE_AFTER_FAILURE_NANOS;
    } catch (Throwable failure) {
      System.getLogger("io.ebbcache").log(WARNING, "An expiry cycle failed", failure);
      return PAUSE_AFTER_FAILURE_NANOS;
    }
  }
}
