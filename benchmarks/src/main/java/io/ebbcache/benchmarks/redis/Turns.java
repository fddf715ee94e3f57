package io.ebbcache.benchmarks.redis;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** The threads that run a workload for one short turn at a time. */
final class Turns implements AutoCloseable {
  private final ExecutorService pool;
  private volatile boolean running;

  Turns(int threads) {
    pool = Executors.newFixedThreadPool(threads);
  }

  /** Runs a turn, and returns the keys that it handled per second. */
  double take(Workload load, int threads, long millis) throws InterruptedException {
    boolean removes = load.work.removes();
    if (removes) {
      load.fill();
    }
    load.require(true);
    var next = new AtomicInteger();
    LongSupplier job = removes ? () -> runEachOnce(load, next) : () -> runAtRandom(load);
    var gate = new Phaser(threads + 1);
    List<CompletableFuture<Long>> counts = new ArrayList<>();
    running = true;
    for (int i = 0; i < threads; i++) {
      counts.add(
          CompletableFuture.supplyAsync(
              () -> {
                gate.arriveAndAwaitAdvance();
                return job.getAsLong();
              },
              pool));
    }
    long start = System.nanoTime();
    gate.arrive();
    Thread.sleep(removes ? 0 : millis);
    running = false;
    long steps = counts.stream().mapToLong(CompletableFuture::join).sum();
    long nanos = System.nanoTime() - start;
    if (removes) {
      load.require(false);
    }
    return 1e9 * steps * load.keysPerStep() / nanos;
  }

  private long runAtRandom(Workload load) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    int steps = load.steps();
    long done = 0;
    do {
      load.run(random.nextInt(steps));
      done++;
    } while (running);
    return done;
  }

  private static long runEachOnce(Workload load, AtomicInteger next) {
    long done = 0;
    for (int step = next.getAndIncrement(); step < load.steps(); step = next.getAndIncrement()) {
      load.run(step);
      done++;
    }
    return done;
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
