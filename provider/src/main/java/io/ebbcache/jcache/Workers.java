package io.ebbcache.jcache;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A manager's background threads. They start on demand, and end when idle. */
final class Workers {
  private static final int IDLE_SECONDS = 10;
  private static final int LOADERS = Math.max(8, Runtime.getRuntime().availableProcessors());

  private final ClassLoader loader;
  private final ThreadPoolExecutor events;
  private final ThreadPoolExecutor loads;

  Workers(ClassLoader loader) {
    this.loader = loader;
    // A mailbox takes one thread at most, and must not wait behind another's stalled listener.
    this.events = pool("ebb-events", 0, Integer.MAX_VALUE, new SynchronousQueue<>());
    this.loads = pool("ebb-loader", LOADERS, LOADERS, new LinkedBlockingQueue<>());
  }

  private ThreadPoolExecutor pool(String name, int core, int max, BlockingQueue<Runnable> queue) {
    var pool =
        new ThreadPoolExecutor(core, max, IDLE_SECONDS, TimeUnit.SECONDS, queue, named(name));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Makes daemon threads that take nothing over from whichever thread happens to start them. */
  ThreadFactory named(String name) {
    return task -> {
      var thread = new Thread(null, task, name, 0, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(loader);
      return thread;
    };
  }

  /** Runs a task that delivers events, and returns false if the manager has closed. */
  boolean deliver(Runnable task) {
    return submit(events, task);
  }

  /** Runs a {@code loadAll}. Once the manager has closed, the caller runs it, to fail at once. */
  void load(Runnable task) {
    if (!submit(loads, task)) {
      task.run();
    }
  }

  private static boolean submit(ThreadPoolExecutor pool, Runnable task) {
    try {
      pool.execute(task);
      return true;
    } catch (RejectedExecutionException closed) {
      return false;
    }
  }

  /** Interrupts the loads under way, and fails those that have not begun. */
  void close() {
    events.shutdown();
    loads.shutdownNow().forEach(Runnable::run);
  }
}
