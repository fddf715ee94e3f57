package io.ebbcache.store.heap;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** How a thread comes to hold a key: by taking its node, adding one, re-entering or waiting. */
final class Claims {
  private Claims() {}

  /** Claims the key as {@link Node#BRIEF} or {@link Node#CALLBACK}, however long that takes. */
  static <K, V> HeapClaim<K, V> take(HeapStore<K, V> store, K key, long kind) {
    return requireNonNull(take(store, key, kind, true));
  }

  /** Claims the key, or returns null if another thread's callback holds it and {@code !wait}. */
  static <K, V> @Nullable HeapClaim<K, V> take(
      HeapStore<K, V> store, K key, long kind, boolean wait) {
    K kept = null;
    while (true) {
      Node<K, V> node = store.table.find(kept != null ? kept : key);
      if (node == null) {
        kept = kept != null ? kept : store.owner.retain(key);
        node = store.table.insert(kept, kind);
        if (node != null) {
          return open(store, node, kind);
        }
      } else {
        HeapClaim<K, V> claim = take(store, node, kind, wait);
        if (claim != null || (!wait && node.state != Node.DEAD)) {
          return claim;
        }
      }
    }
  }

  /** Claims the node, or returns null if it is dead, or is a callback's and {@code !wait}. */
  static <K, V> @Nullable HeapClaim<K, V> take(
      HeapStore<K, V> store, Node<K, V> node, long kind, boolean wait) {
    for (int attempt = 0; ; attempt++) {
      long state = node.state;
      if (state == Node.DEAD) {
        return null;
      } else if (!Node.isClaimed(state)) {
        if (node.casState(state, state | kind)) {
          return open(store, node, kind);
        }
      } else if ((state & Node.BRIEF) != 0) {
        Backoff.pause(attempt);
      } else {
        HeapClaim<K, V> nested = CallbackClaim.reenter(store, node);
        if (nested != null || !wait) {
          return nested == null ? null : nested.open();
        }
        if (Backoff.isSpinning(attempt)) {
          Backoff.pause(attempt); // Most callbacks are over sooner than a thread can park.
        } else {
          ClaimWaits.await(node, CallbackClaim.innermost());
        }
      }
    }
  }

  private static <K, V> HeapClaim<K, V> open(HeapStore<K, V> store, Node<K, V> node, long kind) {
    HeapClaim<K, V> claim =
        kind == Node.BRIEF ? new HeapClaim<>(store, node) : new CallbackClaim<>(store, node, null);
    return claim.open();
  }
}
