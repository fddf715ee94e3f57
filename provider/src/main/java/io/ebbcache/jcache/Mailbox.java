package io.ebbcache.jcache;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands events to an asynchronous listener, one at a time and in order.
 *
 * <p>Posting never blocks, because it happens under a claim that the listener may want. The queue
 * is bounded by the writers instead, who wait for room once they have let go. They stop waiting for
 * a listener that has not moved for a second, as it may be waiting for them.
 */
final class Mailbox<E> {
  static final int CAPACITY = 4096;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Workers workers;
  private final Consumer<E> listener;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition progress = lock.newCondition();
  private final Queue<E> queue = new ArrayDeque<>();
  private volatile boolean full;
  private @Nullable Thread courier;
  private long delivered;
  private boolean draining;
  private boolean closed;

  Mailbox(Workers workers, Consumer<E> listener) {
    this.workers = workers;
    this.listener = listener;
  }

  void post(E event) {
    lock.lock();
    try {
      if (closed) {
        return;
      }
      queue.add(event);
      if (queue.size() >= CAPACITY) {
        full = true;
      }
      if (!draining) {
        draining = workers.deliver(this::drain);
      }
    } finally {
      lock.unlock();
    }
  }

  private void drain() {
    for (E event = next(); event != null; event = next()) {
      E next = event;
      Log.guard(() -> listener.accept(next), "An asynchronous listener failed");
    }
  }

  private @Nullable E next() {
    lock.lock();
    try {
      E event = queue.poll();
      delivered++;
      draining = event != null;
      courier = draining ? Thread.currentThread() : null;
      if (!draining || (full && queue.size() <= CAPACITY / 2)) {
        full = false;
        progress.signalAll();
      }
      return event;
    } finally {
      lock.unlock();
    }
  }

  /** Holds a writer back while the queue is full and the listener keeps working. */
  void awaitRoom() {
    if (!full) {
      return;
    }
    lock.lock();
    try {
      long seen = delivered - 1;
      while (full && delivered != seen && courier != Thread.currentThread()) {
        seen = delivered;
        awaitProgress();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Gives the listener a second to catch up, then drops what is left and says so. */
  void close() {
    lock.lock();
    try {
      closed = true;
      if (draining && courier != Thread.currentThread()) {
        awaitProgress();
      }
      if (!queue.isEmpty()) {
        Log.warn(queue.size() + " events were still queued when their listener was closed", null);
      }
      queue.clear();
      full = false;
      progress.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Waits until the queue has room, or is drained if closed, for a second at most. */
  private void awaitProgress() {
    boolean interrupted = false;
    long end = System.nanoTime() + PATIENCE_NANOS;
    for (long left = PATIENCE_NANOS;
        left > 0 && (closed ? draining : full);
        left = end - System.nanoTime()) {
      try {
        progress.awaitNanos(left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
