package io.ebbcache.store.heap;

import static java.util.Objects.requireNonNull;

import io.ebbcache.store.Cursor;
import org.jspecify.annotations.Nullable;

/** A walk over the table that stops at live entries. */
final class HeapCursor<K, V> implements Cursor<K, V> {
  private final HeapStore<K, V> store;
  private final Table<K, V>.Walk walk;
  private @Nullable Node<K, V> node;
  private @Nullable V value;

  HeapCursor(HeapStore<K, V> store) {
    this.store = store;
    this.walk = store.table.walk();
  }

  @Override
  public boolean advance() {
    for (Node<K, V> next = walk.next(); next != null; next = walk.next()) {
      V live = store.settledValue(next, false);
      if (live != null) {
        node = next;
        value = live;
        return true;
      }
    }
    return false;
  }

  @Override
  public K key() {
    return requireNonNull(node).key;
  }

  /** A scan says nothing of which keys are wanted, so it leaves the order of eviction alone. */
  @Override
  public V read() {
    store.slide(requireNonNull(node), value, HeapStore.UNREAD);
    return requireNonNull(value);
  }
}
