package io.ebbcache.stress.soak;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Counts violations, and prints the first few as they happen. */
final class Verdict {
  private static final int PRINTED = 10;

  private final AtomicInteger violations = new AtomicInteger();

  void require(boolean holds, Supplier<String> violation) {
    if (!holds && violations.incrementAndGet() <= PRINTED) {
      System.out.println("VIOLATION: " + violation.get());
    }
  }

  void unexpected(Throwable failure) {
    require(
        false,
        () -> {
          failure.printStackTrace(System.out);
          return failure.toString();
        });
  }

  int violations() {
    return violations.get();
  }
}
