package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.integration.CompletionListener;

/**
 * Steers threads through an exact interleaving. Its time limit only turns a hang into a failure.
 */
public final class Threads {
  static final long PATIENCE_SECONDS = Long.getLong("test.patience", 30);

  private Threads() {}

  /** Work on a thread of its own. */
  record Task<T>(Thread thread, CompletableFuture<T> result) {
    /** Returns the result, or throws the failure as the cause of a CompletionException. */
    T join() {
      return result.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    /** Returns once the thread has finished or is waiting. */
    Task<T> settled() {
      await(() -> result.isDone() || LockSupport.getBlocker(thread) instanceof Condition);
      return this;
    }

    /** Returns once the thread is waiting, and fails if it finishes instead. */
    Task<T> blocked() {
      settled();
      assertThat(result).as("work that should be waiting").isNotDone();
      return this;
    }
  }

  /** A place where a callback stops until the test lets it go on. */
  static final class Gate {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    void pass() {
      reached.countDown();
      await(opened);
    }

    void awaitArrival() {
      await(reached);
    }

    void open() {
      opened.countDown();
    }
  }

  static <T> Task<T> call(Callable<T> work) {
    var result = new CompletableFuture<T>();
    var thread =
        new Thread(
            () -> {
              try {
                result.complete(work.call());
              } catch (Throwable failure) {
                result.completeExceptionally(failure);
              }
            });
    thread.setDaemon(true);
    thread.start();
    return new Task<>(thread, result);
  }

  static Task<Object> run(Runnable work) {
    return call(Executors.callable(work));
  }

  /** Starts a {@code loadAll}, and returns what its completion listener hears. */
  static <K> CompletableFuture<Void> loadAll(Cache<K, ?> cache, Set<K> keys, boolean replace) {
    var done = new CompletableFuture<Void>();
    cache.loadAll(
        keys,
        replace,
        new CompletionListener() {
          @Override
          public void onCompletion() {
            done.complete(null);
          }

          @Override
          public void onException(Exception failure) {
            done.completeExceptionally(failure);
          }
        });
    return done.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  /** Starts that many threads at the same moment, and returns their results. */
  static <T> List<T> race(int threads, IntFunction<T> work) {
    var start = new CyclicBarrier(threads);
    List<Task<T>> tasks =
        IntStream.range(0, threads)
            .mapToObj(
                number ->
                    call(
                        () -> {
                          start.await();
                          return work.apply(number);
                        }))
            .toList();
    return tasks.stream().map(Task::join).toList();
  }

  static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("the latch opened").isTrue();
    } catch (InterruptedException interrupt) {
      throw new IllegalStateException(interrupt);
    }
  }

  static void await(BooleanSupplier condition) {
    assertThat(waitUntil(condition)).as("the awaited condition").isTrue();
  }

  /** Waits for the condition, and returns false if it does not come. */
  public static boolean waitUntil(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
        return false;
      }
      LockSupport.parkNanos(20_000);
    }
    return true;
  }
}
