package io.ebbcache.concurrency;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs steps on many threads at once, and fails if one of them does. */
final class Race {
  /** More threads than most machines have cores, so that some are preempted mid-operation. */
  static final int THREADS = 8;

  private final CountDownLatch start = new CountDownLatch(1);
  private final AtomicBoolean over = new AtomicBoolean();
  private final List<FutureTask<?>> runners = new ArrayList<>();
  private final List<FutureTask<?>> meddlers = new ArrayList<>();

  /** Repeats the step on each of {@link #THREADS} threads. */
  Race each(int times, Consumer<SplittableRandom> step) {
    for (int i = 0; i < THREADS; i++) {
      int[] left = {times};
      runners.add(spawn(step, () -> --left[0] > 0));
    }
    return this;
  }

  /** Repeats the step on one more thread, until the others have finished. */
  Race meanwhile(Consumer<SplittableRandom> step) {
    meddlers.add(spawn(step, () -> true));
    return this;
  }

  void run() throws Exception {
    start.countDown();
    try {
      join(runners);
    } finally {
      over.set(true);
    }
    join(meddlers);
  }

  private static void join(List<FutureTask<?>> tasks) throws Exception {
    for (FutureTask<?> task : tasks) {
      task.get(2, MINUTES);
    }
  }

  private FutureTask<?> spawn(Consumer<SplittableRandom> step, BooleanSupplier again) {
    var random = new SplittableRandom(runners.size() + meddlers.size());
    var task =
        new FutureTask<>(
            () -> {
              start.await();
              do {
                step.accept(random);
              } while (again.getAsBoolean() && !over.get());
              return null;
            });
    var thread = new Thread(task, "race");
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
