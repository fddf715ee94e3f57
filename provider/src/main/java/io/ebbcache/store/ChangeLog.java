package io.ebbcache.store;

import java.time.Duration;

/**
 * When a cache's keys last changed, as far as any node has said so. It is kept on the server, by
 * the server's clock, and needs no free room. Its answers err towards the recent: keys share a
 * fixed number of records, and a log that is new or was lost says that all has just changed.
 */
public interface ChangeLog<K> {
  /** Starts the log, unless the server has it already. */
  void open();

  /** Records that the key has changed now. */
  void record(K key);

  /** Records that every key has changed now. */
  void recordAll();

  /** Returns the time since the key's last change. */
  Duration age(K key);
}
