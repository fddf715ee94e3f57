package io.ebbcache.store.heap;

import java.util.LinkedHashMap;
import java.util.Map;

/** The entries of a cache that are kept from eviction for a while. Most caches have none. */
final class Shields {
  private final Clock clock;

  /** When each shield ends, in the order in which they were raised. */
  private final Map<Node<?, ?>, Long> ends = new LinkedHashMap<>();

  private volatile int size;

  Shields(Clock clock) {
    this.clock = clock;
  }

  synchronized void raise(Node<?, ?> node, long millis) {
    ends.remove(node);
    ends.put(node, Clock.deadline(clock.now(), millis));
    dropEnded();
  }

  void lift(Node<?, ?> node) {
    if (size != 0) {
      synchronized (this) {
        ends.remove(node);
        size = ends.size();
      }
    }
  }

  boolean protects(Node<?, ?> node) {
    if (size == 0) {
      return false;
    }
    synchronized (this) {
      Long end = ends.get(node);
      return end != null && end > clock.now();
    }
  }

  int count() {
    return size == 0 ? 0 : dropEnded();
  }

  private synchronized int dropEnded() {
    long now = clock.now();
    for (var oldest = ends.values().iterator(); oldest.hasNext() && oldest.next() <= now; ) {
      oldest.remove();
    }
    size = ends.size();
    return size;
  }
}
