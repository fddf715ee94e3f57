package io.ebbcache.redis.near;

import io.ebbcache.settings.RedisUri.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One cache's entries on the server, as a {@link Replica} reads them. */
public interface Primary<K, V> {
  /**
   * An entry as the server held it.
   *
   * @param stored what {@link #valueOf} takes
   * @param millis the life that it had left, or {@link io.ebbcache.store.Lifetime#UNLIMITED}
   * @param server the one that answered, after any redirection
   */
  @SuppressWarnings("ArrayRecordComponent") // It is passed on, and never compared.
  record Fetched(byte[] stored, long millis, Address server) {}

  /** Returns the start of the name of each of the cache's entries, and of no other key. */
  byte[] prefix();

  /** Returns the name of the key's entry on the server. */
  byte[] nameOf(K key);

  /** Returns the server that a read of this entry goes to first. */
  Address serverOf(byte[] name);

  /** Reads entries with their lives, pipelined, and returns null for each that is absent. */
  List<@Nullable Fetched> fetch(List<byte[]> names);

  /** Returns a new object for the bytes of an entry. */
  V valueOf(byte[] stored);

  /** Returns a value that shares nothing mutable with this one. */
  V copyValue(V value);
}
