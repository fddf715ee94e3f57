package io.ebbcache.store;

/** Where the caches of one manager keep their entries: the heap, or a server. */
public interface Backend {
  /** Opens a cache's store, which is a {@link RemoteStore} if the entries are on a server. */
  <K, V> Store<K, V> open(Tenant<K, V> cache);

  /** Removes what the named cache has left behind, once it is closed. */
  void destroy(String cacheName);

  /** Sets new shared limits for {@link #trim} to bring into force. */
  void limit(Limits limits);

  /** Evicts down to the shared limits. */
  void trim();

  /** Stops all threads and lets go of all resources. */
  void close();
}
