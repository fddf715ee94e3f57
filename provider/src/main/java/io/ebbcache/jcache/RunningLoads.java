package io.ebbcache.jcache;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A cache's {@code loadAll} calls that are under way. They run on Ebb's threads, so the application
 * cannot keep them from using a loader that is being closed.
 */
final class RunningLoads {
  private static final long PATIENCE_SECONDS = 1;

  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();

  void run(Runnable load) {
    lock.readLock().lock();
    try {
      load.run();
    } finally {
      lock.readLock().unlock();
    }
  }

  /** Gives them a second to end, unless the caller is one of them. */
  void awaitEnd() {
    try {
      if (lock.getReadHoldCount() == 0
          && lock.writeLock().tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        lock.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
