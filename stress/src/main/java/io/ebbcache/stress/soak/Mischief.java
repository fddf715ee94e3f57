package io.ebbcache.stress.soak;

import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every callback does first: now and then it stalls or throws. */
final class Mischief {
  static final LongAdder STALLS = new LongAdder();
  static final LongAdder THROWS = new LongAdder();

  private static final int LONGEST_STALL_NANOS = 50_000_000;

  private Mischief() {}

  private static final class Planned extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Planned() {
      super("planned", null, true, false);
    }
  }

  static void strike() {
    var random = ThreadLocalRandom.current();
    int luck = random.nextInt(5_000);
    if (luck == 0) {
      STALLS.increment();
      LockSupport.parkNanos(random.nextInt(LONGEST_STALL_NANOS));
    } else if (luck <= 25) {
      THROWS.increment();
      throw new Planned();
    }
  }

  /** Returns whether the failure comes from here, or from callbacks that waited for each other. */
  static boolean explains(@Nullable Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(
            cause ->
                cause instanceof Planned
                    || String.valueOf(cause.getMessage()).startsWith("Deadlock on a key"));
  }
}
