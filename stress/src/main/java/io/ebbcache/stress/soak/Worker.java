package io.ebbcache.stress.soak;

import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** A thread that takes steps until it is told to stop, and shows whether it is stuck in one. */
final class Worker {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  final Thread thread = new Thread(this::work, "soak");
  final AtomicLong steps = new AtomicLong();

  private final Consumer<RandomGenerator> step;
  private final Verdict verdict;
  private volatile long lastStep = System.nanoTime();
  private volatile boolean stopped;

  Worker(Consumer<RandomGenerator> step, Verdict verdict) {
    this.step = step;
    this.verdict = verdict;
  }

  private void work() {
    var random = new SplittableRandom();
    while (!stopped) {
      try {
        step.accept(random);
      } catch (RuntimeException | Error failure) {
        if (!Mischief.explains(failure)) {
          verdict.unexpected(failure);
        }
      }
      lastStep = System.nanoTime();
      if (steps.incrementAndGet() % 64 == 0) {
        Thread.interrupted(); // Until now, the steps ran with the interrupt pending.
      }
    }
  }

  void stop() {
    stopped = true;
  }

  void requireProgress() {
    verdict.require(
        !thread.isAlive() || System.nanoTime() - lastStep < PATIENCE.toNanos(),
        () -> "a thread hangs at " + Arrays.toString(thread.getStackTrace()));
  }
}
