package io.ebbcache.redis.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.cache.CacheException;

/** Runs periodic chores, so that one that waits for a stalled server holds up no other. */
public final class Upkeep {
  private final ScheduledThreadPoolExecutor timer;
  private final ExecutorService workers;

  /** Creates an upkeep that starts no thread until it has a chore. */
  public Upkeep(ThreadFactory threads) {
    timer = new ScheduledThreadPoolExecutor(1, threads, (dropped, closed) -> {});
    timer.setRemoveOnCancelPolicy(true);
    workers = Executors.newCachedThreadPool(threads);
  }

  /** Runs a chore that may wait or fail on the network, never twice at once. */
  public Future<?> repeat(long periodMillis, Runnable chore) {
    var running = new AtomicBoolean();
    Runnable once =
        () -> {
          try {
            chore.run();
          } catch (CacheException outage) {
            // The callers of the cache hear of it, and the next turn tries again.
          } finally {
            running.set(false);
          }
        };
    return repeatBriefly(
        periodMillis,
        () -> {
          if (running.compareAndSet(false, true)) {
            workers.execute(once);
          }
        });
  }

  /** Runs a chore that never waits. */
  Future<?> repeatBriefly(long periodMillis, Runnable chore) {
    return timer.scheduleWithFixedDelay(chore, periodMillis, periodMillis, MILLISECONDS);
  }

  /** Starts no more chores. */
  public void close() {
    timer.shutdownNow();
    workers.shutdown();
  }
}
