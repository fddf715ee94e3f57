package io.ebbcache.store;

/** A position among a store's live entries. */
public interface Cursor<K, V> {
  /** Moves to the next entry, and returns false at the end. */
  boolean advance();

  /** Returns the key here. */
  K key();

  /** Returns the value as it was when the cursor came here, and records the access. */
  V read();
}
