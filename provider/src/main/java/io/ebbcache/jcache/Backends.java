package io.ebbcache.jcache;

import io.ebbcache.EbbConfiguration;
import io.ebbcache.settings.RedisSettings;
import io.ebbcache.store.Backend;
import io.ebbcache.store.Limits;
import io.ebbcache.store.RemoteBackend;
import io.ebbcache.store.Store;
import io.ebbcache.store.Tenant;
import io.ebbcache.store.heap.Heap;
import java.util.ServiceLoader;
import javax.cache.CacheException;

/** The two places where a manager can keep entries. */
final class Backends {
  private Backends() {}

  /** The heap, where a cache's entries go when it closes. */
  record OnHeap(Heap heap) implements Backend {
    @Override
    public <K, V> Store<K, V> open(Tenant<K, V> cache) {
      return heap.open(cache, cache.limits(), cache.weigher());
    }

    @Override
    public void destroy(String cacheName) {}

    @Override
    public void limit(Limits limits) {
      heap.limit(limits);
    }

    @Override
    public void trim() {
      heap.trim();
    }

    @Override
    public void close() {
      heap.close();
    }
  }

  /** Returns the backend from the jar of the store on Redis. */
  static RemoteBackend onRedis(RedisSettings settings, ClassLoader loader, Workers workers) {
    return ServiceLoader.load(RemoteBackend.Factory.class, Backends.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new CacheException(
                    "store = redis needs io.ebbcache:ebb-provider-redis beside ebb-provider on the"
                        + " class path or module path; add that dependency"))
        .create(settings, loader, workers::named);
  }

  /** Refuses what a cache asks for in code and a server cannot give it. */
  static void requireFitForServer(String name, EbbConfiguration<?, ?> requested) {
    if (!requested.isStoreByValue()) {
      throw new UnsupportedOperationException(
          "Cache '" + name + "' cannot store by reference with store = redis");
    }
    if (requested.getMaxmemory().orElse(0) != 0
        || requested.getMaxentries().orElse(0) != 0
        || requested.getWeigher().isPresent()
        || requested.getMaxmemoryPolicy().filter(RedisSettings::cannotApply).isPresent()) {
      throw RemoteBackend.serversBusiness("The limit, policy or weigher of cache '" + name + "'");
    }
  }
}
