package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.EvictionListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The eviction listeners of a cache or of a manager. */
final class Evictions<K, V> {
  private final List<EvictionListener<? super K, ? super V>> listeners =
      new CopyOnWriteArrayList<>();

  /** The manager's, for all its caches, since a write to one cache may evict from another. */
  private final Mailbox<Runnable> mailbox;

  Evictions(Mailbox<Runnable> mailbox) {
    this.mailbox = mailbox;
  }

  void add(EvictionListener<? super K, ? super V> listener) {
    listeners.add(requireNonNull(listener));
  }

  void remove(EvictionListener<? super K, ? super V> listener) {
    listeners.remove(listener);
  }

  void clear() {
    listeners.clear();
  }

  <A extends K, B extends V> void post(String cacheName, Boundary<A, B> boundary, A key, B value) {
    if (listeners.isEmpty()) {
      return;
    }
    for (EvictionListener<? super K, ? super V> listener : listeners) {
      mailbox.post(
          () -> listener.onEviction(cacheName, boundary.exportKey(key), boundary.export(value)));
    }
  }
}
