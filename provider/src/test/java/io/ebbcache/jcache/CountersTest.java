package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CountersTest {
  @Test
  void count_moreThreadsThanStripesComeAndGo_losesNothing() throws InterruptedException {
    var counters = new Counters();

    for (int generation = 0; generation < 3; generation++) {
      var together = new Phaser(100);
      List<Thread> threads =
          Stream.generate(() -> new Thread(() -> count(counters, together))).limit(100).toList();
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
    }

    assertThat(counters.hits()).isEqualTo(300 * 1500);
    assertThat(counters.misses()).isEqualTo(300 * 500);
    assertThat(counters.evictions()).isEqualTo(300 * 2000);
  }

  private static void count(Counters counters, Phaser together) {
    for (int i = 0; i < 2000; i++) {
      if (i % 500 == 0) {
        together.arriveAndAwaitAdvance();
      }
      counters.countLookup(i % 4 != 0);
      counters.countEviction();
    }
  }
}
