package io.ebbcache.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds one cache's entries. To every method, an expired entry is absent. */
public interface Store<K, V> {
  /** Returns the key's value, and records the access. It never waits for a callback. */
  @Nullable V read(K key);

  /** Returns the key's remaining milliseconds: 0 if absent, or {@link Lifetime#UNLIMITED}. */
  long timeToLive(K key);

  /**
   * Waits for the sole right to write the key. A thread that has it already gets it again.
   *
   * @throws WaitCycleException if the holder is itself waiting for this thread
   */
  Claim<V> claim(K key, Hold hold);

  /** Claims the key for a {@link Hold#CALLBACK}, or returns null if another callback holds it. */
  @Nullable Claim<V> tryClaim(K key);

  /** Returns a cursor that meets each lasting entry exactly once and holds no resource. */
  Cursor<K, V> cursor();

  /** Drops every entry, voids every write under way, and returns how many entries were live. */
  long clear();

  /**
   * Voids the writes under way to keys that are absent, and returns a new list of all other keys. A
   * key that has expired under a callback is among them, because its write may yet land.
   */
  List<K> voidCreations();

  /** Sets a new policy at once, and new limits for {@link #trim} to bring into force. */
  void limit(Limits limits);

  /** Evicts down to the limits, one entry at a time, while other threads go on. */
  void trim();

  /** Returns what the store holds. */
  Usage usage();

  /** Drops every entry and voids all later writes. */
  void close();
}
