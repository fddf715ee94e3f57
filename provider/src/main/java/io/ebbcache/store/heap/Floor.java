package io.ebbcache.store.heap;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** A time before which nothing is due in a whole cache or manager, so that nobody need look. */
final class Floor {
  private final AtomicLong floor = new AtomicLong(Node.NEVER);

  long get() {
    return floor.get();
  }

  /** Notes a deadline that its part, a segment or a cache, has noted already. */
  void lower(long deadline) {
    long seen = floor.get();
    while (deadline < seen && !floor.compareAndSet(seen, deadline)) {
      seen = floor.get();
    }
  }

  /** Raises the floor to the lowest of its parts. */
  void raise(LongSupplier lowestPart) {
    floor.set(lowestPart.getAsLong());
    // A writer may have lowered a part meanwhile, and found the old floor low enough.
    lower(lowestPart.getAsLong());
  }
}
