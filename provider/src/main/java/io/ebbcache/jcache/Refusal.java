package io.ebbcache.jcache;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.store.Limits;
import io.ebbcache.store.heap.Heap;

/** Words the error for a write that found no room: the cache, the figures and the remedy. */
final class Refusal {
  private Refusal() {}

  static CacheOutOfMemoryException of(String cacheName, Info cache, Manager manager) {
    if (!(manager.backend instanceof Backends.OnHeap onHeap)) {
      return ofServer(cacheName, cache);
    }
    Heap heap = onHeap.heap();
    Limits shared = manager.limits();
    return new CacheOutOfMemoryException(
        "Cache '"
            + cacheName
            + "' ("
            + cache.maxmemoryPolicy()
            + ") holds "
            + holding(cache.keys(), cache.maxentries(), cache.usedMemory(), cache.maxmemory())
            + "; its manager holds "
            + holding(heap.usedEntries(), shared.maxentries(), heap.usedBytes(), shared.maxmemory())
            + ". Raise the limit, remove entries, "
            + remedy(cache.maxmemoryPolicy())
            + ", or set on-oom = skip.");
  }

  private static CacheOutOfMemoryException ofServer(String cacheName, Info server) {
    return new CacheOutOfMemoryException(
        "Cache '"
            + cacheName
            + "' is on a server ("
            + server.maxmemoryPolicy()
            + ") that holds "
            + holding(server.keys(), 0, server.usedMemory(), server.maxmemory())
            + ". Raise the server's maxmemory, remove entries, give the server a maxmemory-policy"
            + " that can evict them, or set on-oom = skip.");
  }

  private static String holding(long keys, long maxentries, long bytes, long maxmemory) {
    return keys
        + (maxentries == 0 ? " keys" : " keys of maxentries " + maxentries)
        + (maxmemory == 0 && bytes == 0 ? "" : " in " + bytes + " bytes")
        + (maxmemory == 0 ? "" : " of maxmemory " + maxmemory);
  }

  private static String remedy(MaxmemoryPolicy policy) {
    if (policy == MaxmemoryPolicy.NOEVICTION) {
      return "choose a maxmemory-policy that evicts, such as allkeys-lru";
    }
    return policy.name().startsWith("VOLATILE")
        ? "give keys a ttl or choose an allkeys policy"
        : "let the manager's other caches evict too";
  }
}
