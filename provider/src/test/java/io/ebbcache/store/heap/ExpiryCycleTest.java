package io.ebbcache.store.heap;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.jcache.TestManagers;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The cycle reads the clock once after each sample. Making each reading cost time therefore decides
 * how many samples fit into a cycle.
 */
class ExpiryCycleTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final ManualEnvironment time = managers.time;

  private static void fill(EbbCache<Integer, String> cache, int from, int to, Duration ttl) {
    IntStream.range(from, to).forEach(key -> cache.put(key, "v", ttl));
  }

  private EbbCache<Integer, String> allExpired(int keys, String... settings) {
    EbbCache<Integer, String> cache = managers.cache(settings);
    fill(cache, 0, keys, ofSeconds(1));
    time.advance(ofSeconds(1));
    return cache;
  }

  private Duration timeOneCycle() {
    long start = time.peek();
    time.runCycle();
    return ofNanos(time.peek() - start);
  }

  @Test
  void cycle_noDeadlineYet_hasNoThread() {
    EbbCache<Integer, String> cache = managers.cache();
    cache.put(1, "eternal");
    assertThat(time.isCycleRunning()).isFalse();

    cache.put(2, "v", ofHours(1));
    assertThat(time.isCycleRunning()).isTrue();

    cache.getCacheManager().close();
    assertThat(time.isCycleRunning()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 20, 50})
  void cycle_timeForOneSample_removesThatManyKeys(int keys) {
    var cache = allExpired(1000, "active-expire-keys = " + keys);
    time.spendPerRead(ofMillis(25));

    time.runCycle();

    assertThat(cache.info().expiredKeys()).isEqualTo(keys);
    assertThat(cache.info().expiredStalePercent()).isEqualTo(100);
  }

  /**
   * A blind sample of 1,000 removes its expired share; an aimed one, 1,000 keys. Two samples fit.
   */
  @ParameterizedTest
  @CsvSource({"25%, 40, 700, 900", "25%, 20, 1150, 1250", "50%, 40, 1350, 1450"})
  void cycle_secondSample_isBlindOnlyAboveTheThreshold(
      String threshold, int percentExpired, long least, long most) {
    EbbCache<Integer, String> cache =
        managers.cache("active-expire-keys = 1000", "active-expire-threshold = " + threshold);
    fill(cache, 0, 1000 * percentExpired, ofSeconds(1));
    fill(cache, 1000 * percentExpired, 100_000, ofHours(1));
    time.advance(ofSeconds(1));
    time.spendPerRead(ofMillis(7));

    time.runCycle();

    assertThat(cache.info().expiredKeys()).isBetween(least, most);
  }

  @Test
  void cycle_fewExpiredAmongMany_removesThemAll() {
    EbbCache<Integer, String> cache = managers.cache();
    fill(cache, 0, 50, ofSeconds(1));
    fill(cache, 50, 50_000, ofHours(1));
    time.advance(ofMillis(999));
    time.runCycle();
    assertThat(cache.size()).isEqualTo(50_000);

    time.advance(ofMillis(100));

    assertThat(time.runCycle()).isEqualTo(ofMillis(100));
    assertThat(cache.size()).isEqualTo(49_950);
    assertThat(cache.info().expires()).isEqualTo(49_950);
    assertThat(cache.info().expiredStalePercent()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"10, 25000", "100, 2500", "1, 250000"})
  void cycle_backlog_stopsAtAQuarterOfTheTick(int hz, long limitMicros) {
    var cache = allExpired(100_000, "hz = " + hz);
    time.spendPerRead(ofNanos(100_000));

    Duration took = timeOneCycle();

    assertThat(took.toNanos() / 1000).isBetween(limitMicros, limitMicros + 400);
    assertThat(cache.size()).isBetween(1L, 99_999L);
    assertThat(cache.info().expireCycleTime()).isBetween(took.minusMillis(1), took);
  }

  @Test
  void cycle_afterRunningOutOfTime_runsFastCyclesUntilTheBacklogIsGone() {
    var cache = allExpired(60_000);
    time.spendPerRead(ofNanos(10_000));
    Duration pause = time.runCycle();
    int fastCycles = 0;

    while (cache.size() > 0) {
      assertThat(pause).isLessThanOrEqualTo(ofMillis(2));
      time.advance(pause);
      long start = time.peek();
      pause = time.runCycle();
      Duration took = ofNanos(time.peek() - start);
      assertThat(took).isLessThanOrEqualTo(ofNanos(1_040_000));
      assertThat(took.plus(pause)).isGreaterThanOrEqualTo(ofMillis(2));
      fastCycles++;
    }

    assertThat(fastCycles).isBetween(5, 7);
    assertThat(pause).isGreaterThan(ofMillis(50));
  }

  @Test
  void cycle_hugeBacklogBesideATinyCache_givesEachATurn() {
    EbbCacheManager manager = managers.open();
    EbbCache<Integer, String> huge = TestManagers.create(manager, "huge");
    EbbCache<Integer, String> tiny = TestManagers.create(manager, "tiny");
    fill(huge, 0, 50_000, ofSeconds(1));
    fill(tiny, 0, 3, ofSeconds(1));
    time.advance(ofSeconds(1));
    time.spendPerRead(ofNanos(100_000));

    time.advance(time.runCycle());
    time.runCycle();

    assertThat(tiny.size()).isZero();
    assertThat(huge.size()).isGreaterThan(40_000);
  }

  @Test
  void cycle_nothingDue_takesNoSample() {
    EbbCache<Integer, String> cache = managers.cache();
    fill(cache, 0, 100, ofSeconds(1));
    fill(cache, 0, 10_000, ofHours(1));
    time.advance(ofSeconds(1));
    time.runCycle(); // Finds that the early deadlines have been extended.
    time.advance(ofSeconds(1));
    time.spendPerRead(ofMillis(1));

    assertThat(timeOneCycle()).isEqualTo(ofMillis(3));
    assertThat(cache.size()).isEqualTo(10_000);
  }

  @Test
  void cycle_deadlineWasShortened_findsIt() {
    EbbCache<Integer, String> cache = managers.cache();
    fill(cache, 0, 10_000, ofHours(1));
    cache.put(-1, "eternal");
    cache.expire(-1, ofSeconds(1));
    cache.expire(1, ofSeconds(1));
    cache.put(2, "v", ofSeconds(1));
    time.advance(ofSeconds(1));

    time.runCycle();

    assertThat(cache.info().expiredKeys()).isEqualTo(3);
  }

  @Test
  void cycle_dueKeyIsHeldByAProcessor_passesOverItAndComesBack() {
    EbbCache<Integer, String> cache = managers.cache();
    fill(cache, 0, 2, ofSeconds(1));

    cache.invoke(
        0,
        (entry, arguments) -> {
          time.advance(ofSeconds(1));
          assertThat(time.runCycle()).isEqualTo(ofMillis(100));
          return null;
        });
    assertThat(cache.size()).isEqualTo(1);

    time.advance(ofMillis(100));
    time.runCycle();
    assertThat(cache.size()).isZero();
  }

  @Test
  void repeater_taskThrowsAndThreadIsInterrupted_goesOnUntilStopped() throws Exception {
    var runs = new AtomicInteger();
    var thirdRun = new CountDownLatch(3);
    Thread[] thread = new Thread[1];

    Runnable stop =
        Environment.system()
            .repeat(
                () -> {
                  thirdRun.countDown();
                  Thread.currentThread().interrupt();
                  return switch (runs.incrementAndGet()) {
                    case 1 -> throw new IllegalStateException("expected by the test");
                    case 2 -> throw new OutOfMemoryError();
                    default -> TimeUnit.HOURS.toNanos(1);
                  };
                },
                task -> thread[0] = new Thread(task));

    assertThat(thirdRun.await(1, TimeUnit.MINUTES)).isTrue();
    stop.run();
    thread[0].join();
    assertThat(runs).hasValue(3);
  }
}
