package io.ebbcache.redis.client;

import org.jspecify.annotations.Nullable;

/** The right to one of a {@link Node}'s connections, which is opened when it is needed. */
final class Lane {
  volatile @Nullable Wire wire;

  /** The node's count of failures when the wire was opened. */
  int generation;

  /** Whether it has carried anything since the last heartbeat. */
  boolean used;

  void hangUp() {
    Wire open = wire;
    wire = null;
    if (open != null) {
      open.close();
    }
  }
}
