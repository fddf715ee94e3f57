package io.ebbcache.store;

import org.jspecify.annotations.Nullable;

/**
 * The sole right to write one key. It is good for one change, and a thread releases its claims in
 * the reverse order of taking them.
 */
public interface Claim<V> {
  /** Returns the value as it was when claimed, or as this thread has changed it since. */
  @Nullable V value();

  /** Returns why the entry's bytes cannot be decoded, if that is why {@link #value} is null. */
  default @Nullable RuntimeException unreadable() {
    return null;
  }

  /** Starts afresh, so that no removal or clear until now voids the write that is to come. */
  void restart();

  /** Returns the entry's remaining milliseconds, as {@link Store#timeToLive} does. */
  long timeToLive();

  /**
   * Makes room for a write and keeps it until the release.
   *
   * @param lifetime null to keep the entry's deadline
   * @param force whether to go past the limit where no room can be made
   */
  Admission reserve(V value, @Nullable Lifetime lifetime, boolean force);

  /**
   * Stores the value that room was made for, and returns false if the write was voided. With no
   * time to live, the value expires at once and needs no room.
   *
   * @throws LostClaimException if a server has given the claim up
   */
  boolean write(V value, @Nullable Lifetime lifetime);

  /** Returns whether forced writes have taken the store past a limit. */
  boolean isOverLimit();

  /** Keeps the value that is about to be written from eviction for a while. */
  void shield(long millis);

  /** Removes the entry, and returns whether there still was one. */
  boolean remove();

  /** Records an access, as {@link Store#read} does. */
  void access();

  /** Gives the entry a new deadline. */
  void expireAfter(Lifetime lifetime);

  /** Lets other writers in, and gives back the room that was not used. */
  void release();
}
