package io.ebbcache.store;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A store that is a round trip away, and so takes whole operations, and many at once. It keeps
 * bytes: every key and value that it returns is the caller's own. It reports no expiry and no
 * eviction to its owner.
 */
public interface RemoteStore<K, V> extends Store<K, V> {
  /**
   * What a {@link Command} found.
   *
   * @param present whether the key had a value, if that made a difference to the command
   * @param value that value, if the command asked for it
   */
  record Found<V>(boolean present, @Nullable V value) {}

  /** Reads the keys as {@link #read} does, and returns those that have a value. */
  Map<K, V> readAll(List<K> keys);

  /**
   * Carries out each command in one step. Its answer is null, and it has changed nothing, if it
   * needs a claim after all: someone holds the key, or there is no room.
   */
  List<@Nullable Found<V>> perform(List<Command<K, V>> commands);

  /** Returns the cache's change log, which holds nothing until it is used. */
  ChangeLog<K> changeLog();

  /** Returns a key that equals this one and shares nothing mutable with it. */
  K copyKey(K key);

  /** Returns what storing the value and reading it back would give. */
  V copyValue(V value);

  @Override
  default void limit(Limits limits) {}

  @Override
  default void trim() {}
}
