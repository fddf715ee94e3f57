package io.ebbcache.store;

import org.jspecify.annotations.Nullable;

/** What a store asks of, and tells, the cache that it serves. */
public interface StoreOwner<K, V> {
  /** Returns the key to keep in place of the caller's. */
  K retain(K key);

  /** Returns whether its keys and values are the copier's work. It is asked once. */
  boolean storesCopies();

  /** Returns whether to expect a deadline on most entries. It is a hint, and is asked once. */
  boolean expiresAsARule();

  /** Returns whether reads can ever move a deadline. It is asked once. */
  boolean expiresByAccess();

  /** Returns the life of an entry that was just read, or null to keep its deadline. */
  @Nullable Lifetime lifetimeOnAccess();

  /**
   * Reports an expired entry before anyone else can write its key. It must not block.
   *
   * @param lazily whether an operation on that very key found it
   */
  void expired(K key, V value, boolean lazily);

  /** Returns whether active expiry should wait, because too many reports are still unhandled. */
  boolean isBacklogged();

  /** Reports an evicted entry. It must not block. */
  void evicted(K key, V value);
}
