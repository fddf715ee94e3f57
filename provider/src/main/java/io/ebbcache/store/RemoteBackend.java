package io.ebbcache.store;

import io.ebbcache.Info;
import io.ebbcache.settings.RedisSettings;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;

/** A server that holds the entries, and alone decides on limits, eviction and expiry. */
public interface RemoteBackend extends Backend {
  /** The service that a store's jar provides. */
  interface Factory {
    /**
     * Creates a backend, which need not be able to reach its server yet.
     *
     * @param loader resolves the application's classes
     * @param threads makes daemon threads of a given name
     */
    RemoteBackend create(
        RedisSettings settings, ClassLoader loader, Function<String, ThreadFactory> threads);
  }

  /** Returns the server's figures, or the last known ones, beside these counts of this node's. */
  Info info(long hits, long misses, long refusedWrites);

  @Override
  default void limit(Limits limits) {
    throw serversBusiness("A limit or a policy");
  }

  @Override
  default void trim() {}

  /** Returns the error for something that only the heap store can do. */
  static UnsupportedOperationException serversBusiness(String what) {
    return new UnsupportedOperationException(
        what
            + " cannot apply with store = redis, where the server does the evicting;"
            + " set maxmemory and maxmemory-policy there");
  }
}
