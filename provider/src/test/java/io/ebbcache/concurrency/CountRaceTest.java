package io.ebbcache.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.jcache.TestManagers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What must add up exactly, however the threads interleave. */
final class CountRaceTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  @Test
  void get_threadsComeAndGo_countsEveryHitAndMiss() throws Exception {
    EbbCache<Integer, Integer> cache = managers.cache();
    cache.put(1, 1);

    for (int generation = 0; generation < 4; generation++) {
      var race = new Race();
      for (int crew = 0; crew < 3; crew++) {
        race.each(
            20_000,
            random -> {
              cache.get(1);
              cache.get(1);
              cache.get(2);
            });
      }
      race.run();
    }

    long steps = 4 * 3 * Race.THREADS * 20_000L;
    assertThat(cache.info().hits()).isEqualTo(2 * steps);
    assertThat(cache.info().misses()).isEqualTo(steps);
  }

  @Test
  void invokeAndReplace_oneKey_loseNoIncrement() throws Exception {
    EbbCache<Integer, Integer> cache = managers.cache();
    cache.put(1, 0);

    new Race()
        .each(
            5_000,
            random -> {
              cache.invoke(1, Processors.incrementing());
              int seen = cache.get(1);
              while (!cache.replace(1, seen, seen + 1)) {
                seen = cache.get(1);
              }
            })
        .run();

    assertThat(cache.get(1)).isEqualTo(2 * Race.THREADS * 5_000);
  }

  @Test
  void iteratorAndGet_tableGrowsAndShrinks_meetEachLastingKeyOnce() throws Exception {
    EbbCache<Integer, Integer> cache = managers.cache();
    List<Integer> lasting = IntStream.range(-100, 0).boxed().toList();
    lasting.forEach(key -> cache.put(key, key));

    new Race()
        .each(
            10,
            random -> {
              int first = random.nextInt(1 << 30);
              IntStream.range(first, first + 3_000).forEach(key -> cache.put(key, key));
              IntStream.range(first, first + 3_000).forEach(cache::remove);
            })
        .meanwhile(random -> assertThat(lasting).allMatch(cache::containsKey))
        .meanwhile(
            random -> {
              List<Integer> met = new ArrayList<>();
              cache.forEach(entry -> met.add(entry.getKey()));
              assertThat(met.stream().filter(key -> key < 0).sorted()).isEqualTo(lasting);
            })
        .run();
  }
}
