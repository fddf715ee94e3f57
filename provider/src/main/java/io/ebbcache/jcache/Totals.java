package io.ebbcache.jcache;

import io.ebbcache.Info;
import io.ebbcache.store.Backend;
import io.ebbcache.store.Limits;
import io.ebbcache.store.RemoteBackend;
import io.ebbcache.store.Usage;
import io.ebbcache.store.heap.Heap;
import java.util.HashSet;
import java.util.Set;

/** Sums a manager's figures. A closed cache's counts stay in, so that no counter goes back. */
final class Totals {
  private final Backend backend;
  private final Set<CacheCore<?, ?>> open = new HashSet<>();
  private Counts closedCounts = Counts.ZERO;
  private long closedCycleNanos;

  Totals(Backend backend) {
    this.backend = backend;
  }

  synchronized void add(CacheCore<?, ?> cache) {
    open.add(cache);
  }

  synchronized void retire(CacheCore<?, ?> cache) {
    open.remove(cache);
    closedCounts = closedCounts.plus(cache.statistics.counts());
    if (cache.remote == null) {
      closedCycleNanos += cache.store.usage().cycleNanos();
    }
  }

  Info info(Limits limits) {
    return backend instanceof RemoteBackend server
        ? counts().toInfo(server)
        : info(limits, ((Backends.OnHeap) backend).heap());
  }

  private synchronized Counts counts() {
    Counts counts = closedCounts;
    for (CacheCore<?, ?> cache : open) {
      counts = counts.plus(cache.statistics.counts());
    }
    return counts;
  }

  private synchronized Info info(Limits limits, Heap heap) {
    long cycleNanos = closedCycleNanos;
    long expires = 0;
    double stale = 0;
    for (CacheCore<?, ?> cache : open) {
      Usage usage = cache.store.usage();
      cycleNanos += usage.cycleNanos();
      expires += usage.expires();
      stale += usage.staleShare() * usage.expires();
    }
    double staleShare = expires == 0 ? 0 : stale / expires;
    return counts()
        .toInfo(
            limits,
            new Usage(heap.usedBytes(), heap.usedEntries(), expires, staleShare, cycleNanos));
  }
}
