package io.ebbcache.store.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeadlineIndexTest {
  private static final int BLOCKS = 64;

  private final DeadlineIndex index = new DeadlineIndex(BLOCKS * DeadlineIndex.BLOCK);

  @Test
  void next_randomFloors_findsTheFirstDueBlock() {
    var random = new Random(9);
    long[] floors = new long[BLOCKS];
    Arrays.fill(floors, Node.NEVER);

    for (int step = 0; step < 20_000; step++) {
      int block = random.nextInt(BLOCKS);
      long deadline = 1L + random.nextInt(1000);
      if (random.nextBoolean()) {
        index.lower(block, deadline);
        floors[block] = Math.min(floors[block], deadline);
      } else {
        floors[block] = random.nextBoolean() ? deadline : Node.NEVER;
        index.withdraw(block);
        index.settle(block, floors[block]);
      }
      int from = random.nextInt(BLOCKS + 1);
      long time = random.nextInt(200);

      assertThat(index.next(from, time))
          .isEqualTo(
              IntStream.range(from, BLOCKS)
                  .filter(i -> floors[i] <= time)
                  .findFirst()
                  .orElse(DeadlineIndex.NONE));
      assertThat(index.earliest()).isEqualTo(Arrays.stream(floors).min().orElseThrow());
    }
  }

  @Test
  void covers_loweredBlock_holdsFromItsFloorOnUntilWithdrawn() {
    index.lower(3, 100);

    assertThat(index.covers(3, 100)).isTrue();
    assertThat(index.covers(3, 99)).isFalse();
    assertThat(index.covers(4, 100)).isFalse();
    index.withdraw(3);
    assertThat(index.covers(3, 100)).isFalse();
  }

  @Test
  void seed_beforeTheBuild_isCoveredOnlyFromThePresumedTime() {
    index.presume(150);
    index.seed(3, 100);
    index.seed(3, 200);

    assertThat(index.earliest()).isEqualTo(150);
    assertThat(index.covers(3, 149)).isFalse();
    assertThat(index.covers(3, 150)).isTrue();
    index.build();
    assertThat(index.earliest()).isEqualTo(100);
  }

  @Test
  void describes_bucketsOfAnotherSize_isFalse() {
    assertThat(index.describes(new Object[BLOCKS * DeadlineIndex.BLOCK])).isTrue();
    assertThat(index.describes(new Object[2 * BLOCKS * DeadlineIndex.BLOCK])).isFalse();
  }
}
