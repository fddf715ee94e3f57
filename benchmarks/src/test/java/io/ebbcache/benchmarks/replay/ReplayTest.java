package io.ebbcache.benchmarks.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReplayTest {
  /** The reference string of Belady's anomaly, whose fault counts are well known. */
  private static final long[] BELADY = {1, 2, 3, 4, 1, 2, 5, 1, 2, 3, 4, 5};

  @Test
  void exactLru_beladysString_missesTenAndEightTimes() {
    assertThat(new Replay(BELADY, 3).exactLru()).isEqualTo(BELADY.length - 10);
    assertThat(new Replay(BELADY, 4).exactLru()).isEqualTo(BELADY.length - 8);
  }

  @Test
  void optimum_beladysString_missesSevenAndSixTimes() {
    assertThat(new Replay(BELADY, 3).optimum()).isEqualTo(BELADY.length - 7);
    assertThat(new Replay(BELADY, 4).optimum()).isEqualTo(BELADY.length - 6);
  }

  @Test
  void exactLru_loopOneKeyTooLong_neverHits() {
    long[] loop = LongStream.range(0, 100).map(i -> i % 5).toArray();

    assertThat(new Replay(loop, 4).exactLru()).isZero();
    assertThat(new Replay(loop, 5).exactLru()).isEqualTo(95);
  }
}
