package io.ebbcache.jcache;

import java.time.Instant;

/**
 * Hibernate's timestamps, as they compare between nodes. Each is the wall clock's milliseconds,
 * followed by a counter that only its own JVM knows. So a change that other nodes will look at has
 * to be dated to the end of its millisecond.
 */
final class HibernateClock {
  private static final int COUNTER_BITS = 12;

  private HibernateClock() {}

  /** Returns the last timestamp of the same millisecond. */
  static long roundUp(long timestamp) {
    return timestamp | ((1 << COUNTER_BITS) - 1);
  }

  /** Returns the last timestamp that any node can have taken until then. */
  static long at(Instant time) {
    return roundUp(time.toEpochMilli() << COUNTER_BITS);
  }

  static long now() {
    return at(Instant.now());
  }
}
