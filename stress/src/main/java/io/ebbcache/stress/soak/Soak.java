package io.ebbcache.stress.soak;

import static io.ebbcache.stress.Jvm.MIB;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.Info;
import io.ebbcache.Tunable;
import io.ebbcache.stress.Jvm;
import io.ebbcache.stress.Managers;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the soak for a number of seconds, and exits with 1 if any guarantee was broken. */
public final class Soak {
  private static final long BUDGET = 16 << 20;
  private static final int THREADS = 16;
  private static final int CACHES = 40;
  private static final int KEYS = (int) (10 * BUDGET / Parcels.MEAN_BYTES / CACHES);
  private static final long WARM_UP_BYTES = 10 * BUDGET;
  private static final int HEAP_SAMPLES = 30;

  /** The heap is flat if its median grows by less than this from the first third to the last. */
  private static final long HEAP_DRIFT = BUDGET / 8;

  private static final Logger LOG = Logger.getLogger("io.ebbcache");

  private final Verdict verdict = new Verdict();
  private final Parcels parcels = new Parcels(verdict);
  private final EbbCacheManager manager = Managers.open("maxmemory=" + BUDGET);
  private final Counters kept = Counters.kept(manager, verdict);
  private final Counters backed = Counters.backed(manager, verdict);
  private final List<Churn> churns =
      IntStream.range(0, CACHES)
          .mapToObj(number -> new Churn(manager, parcels, verdict, number, KEYS))
          .toList();
  private final List<Worker> workers =
      Stream.generate(() -> new Worker(this::step, verdict)).limit(THREADS).toList();
  private final List<Long> heap = new ArrayList<>();
  private long mostUsed;
  private long interrupts;

  private Soak() {}

  /** Takes the seconds to run for once the caches are full, by default 600. */
  public static void main(String[] arguments) {
    var soak = new Soak();
    Duration length =
        Duration.ofSeconds(arguments.length == 0 ? 600 : Long.parseLong(arguments[0]));
    try {
      CompletableFuture.runAsync(() -> soak.run(length))
          .orTimeout(length.plus(Worker.PATIENCE.multipliedBy(3)).toSeconds(), TimeUnit.SECONDS)
          .join();
    } catch (CompletionException failure) {
      soak.verdict.unexpected(failure);
    }
    int violations = soak.verdict.violations();
    if (violations > 0) {
      Stream.of(ManagementFactory.getThreadMXBean().dumpAllThreads(true, true))
          .forEach(System.out::print);
    }
    System.out.println(violations == 0 ? "PASSED" : "FAILED with " + violations + " violations");
    System.exit(violations == 0 ? 0 : 1);
  }

  private void run(Duration length) {
    LOG.setFilter(
        record -> {
          if (record.getThrown() != null && !Mischief.explains(record.getThrown())) {
            verdict.unexpected(record.getThrown());
          }
          return false;
        });
    manager.addEvictionListener((cache, key, value) -> {});
    Info baseline = manager.info();
    workers.forEach(worker -> worker.thread.start());
    watchWhile(() -> parcels.bytesMade.sum() < WARM_UP_BYTES);
    long start = parcels.now();
    System.out.printf("Warmed up in %.1f s%n", start / 1e9);
    for (int sample = 1; sample <= HEAP_SAMPLES && verdict.violations() == 0; sample++) {
      long end = length.toNanos() * sample / HEAP_SAMPLES;
      watchWhile(() -> parcels.now() < start + end);
      heap.add(Jvm.liveBytes());
      System.out.printf(
          "%4d s %,14d steps, heap %5.1f MiB%n",
          end / 1_000_000_000, steps(), heap.get(sample - 1) / MIB);
    }
    long stop = parcels.now();
    workers.forEach(Worker::stop);
    watchWhile(() -> workers.stream().anyMatch(worker -> worker.thread.isAlive()));
    long lastChance = parcels.now() + Worker.PATIENCE.toNanos();
    watchWhile(() -> isLoading() && parcels.now() < lastChance);
    System.out.printf("Stopped in %.1f s%n", (parcels.now() - stop) / 1e9);
    if (verdict.violations() == 0) {
      settle(baseline);
    }
  }

  private void step(RandomGenerator random) {
    switch (random.nextInt(12)) {
      case 0 -> kept.step(random);
      case 1 -> backed.step(random);
      default -> churns.get(random.nextInt(CACHES)).step(random);
    }
  }

  /** Checks the limits and the workers about once a millisecond, and interrupts a worker. */
  private void watchWhile(BooleanSupplier going) {
    var random = new SplittableRandom();
    while (going.getAsBoolean() && verdict.violations() == 0) {
      mostUsed = Math.max(mostUsed, requireWithinLimits(manager).usedMemory());
      requireWithinLimits(backed.cache);
      churns.forEach(churn -> requireWithinLimits(churn.cache()));
      workers.forEach(Worker::requireProgress);
      // Half are left alone, since an interrupt would hide a lost wake-up.
      workers.get(random.nextInt(THREADS / 2)).thread.interrupt();
      interrupts++;
      Jvm.pause(Duration.ofMillis(1));
    }
  }

  private Info requireWithinLimits(Tunable holder) {
    Info info = holder.info();
    verdict.require(
        (info.maxmemory() == 0 || info.usedMemory() <= info.maxmemory())
            && (info.maxentries() == 0 || info.keys() <= info.maxentries()),
        () -> holder + " is over its limit\n" + info);
    return info;
  }

  private void settle(Info baseline) {
    verdict.require(!isLoading(), () -> "a loadAll hangs");
    long increments = kept.settle() + backed.settle();
    backed.cache.clear();
    churns.forEach(churn -> churn.cache().clear());
    Jvm.pause(Duration.ofSeconds(1)); // The cycle may be halfway through removing an entry.
    Info end = manager.info();
    long early = median(heap.subList(0, HEAP_SAMPLES / 3));
    long late = median(heap.subList(2 * HEAP_SAMPLES / 3, HEAP_SAMPLES));
    double budgets = (double) parcels.bytesMade.sum() / BUDGET;

    System.out.printf("%,d steps made values worth %,.0f budgets%n", steps(), budgets);
    System.out.printf(
        "%,d increments counted, %,d values checked%n", increments, parcels.checked.sum());
    System.out.printf(
        "%,d evicted, %,d expired, %,d refused%n",
        end.evictedKeys(), end.expiredKeys(), end.refusedWrites());
    System.out.printf(
        "%,d callbacks threw, %,d stalled, %,d interrupts%n",
        Mischief.THROWS.sum(), Mischief.STALLS.sum(), interrupts);
    System.out.printf(
        "Used at most %,d of %,d bytes; %,d before and %,d after%n",
        mostUsed, BUDGET, baseline.usedMemory(), end.usedMemory());
    System.out.printf(
        "Heap %.1f MiB in the first third, %.1f in the last%n", early / MIB, late / MIB);

    verdict.require(mostUsed > 0.99 * BUDGET, () -> "the budget was never full");
    verdict.require(end.refusedWrites() == 0, () -> "writes were refused beside evictable keys");
    verdict.require(late - early < HEAP_DRIFT, () -> "the heap grew");
    verdict.require(
        end.usedMemory() == baseline.usedMemory() && end.keys() == baseline.keys(),
        () -> "not back at the baseline\n" + end);
  }

  private boolean isLoading() {
    return churns.stream().anyMatch(Churn::isLoading);
  }

  private long steps() {
    return workers.stream().mapToLong(worker -> worker.steps.get()).sum();
  }

  private static long median(List<Long> samples) {
    return samples.stream().sorted().toList().get(samples.size() / 2);
  }
}
