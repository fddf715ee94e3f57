package io.ebbcache;

import java.io.Serializable;
import java.time.Duration;

/** The bound on a random extra life, so that keys written together do not expire together. */
public sealed interface Jitter extends Serializable {
  /** No extra life. */
  Jitter NONE = new Fixed(Duration.ZERO);

  /**
   * Up to a share of the entry's lifetime.
   *
   * @param share from 0 to 1
   */
  record Share(double share) implements Jitter {
    public Share {
      if (!(share >= 0 && share <= 1)) {
        throw new IllegalArgumentException("A jitter share must be from 0 to 1, not " + share);
      }
    }
  }

  /** Up to a fixed time. */
  record Fixed(Duration duration) implements Jitter {
    public Fixed {
      if (duration.isNegative()) {
        throw new IllegalArgumentException("A jitter must not be negative: " + duration);
      }
    }
  }
}
