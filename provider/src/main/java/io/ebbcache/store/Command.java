package io.ebbcache.store;

import org.jspecify.annotations.Nullable;

/**
 * A change that needs nobody's decision, so that a server can make it alone.
 *
 * @param value the value to write, or null to remove the entry
 * @param onUpdate null to keep the entry's deadline
 * @param fetches whether the caller wants the value that the key had
 */
public record Command<K, V>(
    K key,
    Condition condition,
    @Nullable V value,
    Lifetime onCreation,
    @Nullable Lifetime onUpdate,
    boolean fetches) {

  /** When the change is made. */
  public enum Condition {
    ALWAYS,
    IF_ABSENT,
    IF_PRESENT
  }

  /** Returns the command that removes a key. */
  public static <K, V> Command<K, V> removal(K key, boolean fetches) {
    return new Command<>(key, Condition.ALWAYS, null, Lifetime.ETERNAL, null, fetches);
  }
}
