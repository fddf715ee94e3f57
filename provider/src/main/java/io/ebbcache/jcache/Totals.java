package io.ebbcache.jcache;

import io.ebbcache.Info;
import io.ebbcache.store.Limits;
import io.ebbcache.store.Usage;
import io.ebbcache.store.heap.Heap;
import java.util.HashSet;
import java.util.Set;

/** Sums a manager's figures. A closed cache's counts stay in, so that no counter goes back. */
final class Totals {
  private final Heap heap;
  private final Set<CacheCore<?, ?>> open = new HashSet<>();
  private Counts closedCounts = Counts.ZERO;
  private long closedCycleNanos;

  Totals(Heap heap) {
    this.heap = heap;
  }

  synchronized void add(CacheCore<?, ?> cache) {
    open.add(cache);
  }

  synchronized void retire(CacheCore<?, ?> cache) {
    open.remove(cache);
    closedCounts = closedCounts.plus(cache.statistics.counts());
    closedCycleNanos += cache.store.usage().cycleNanos();
  }

  synchronized Info info(Limits limits) {
    Counts counts = closedCounts;
    long cycleNanos = closedCycleNanos;
    long expires = 0;
    double stale = 0;
    for (CacheCore<?, ?> cache : open) {
      Usage usage = cache.store.usage();
      counts = counts.plus(cache.statistics.counts());
      cycleNanos += usage.cycleNanos();
      expires += usage.expires();
      stale += usage.staleShare() * usage.expires();
    }
    double staleShare = expires == 0 ? 0 : stale / expires;
    return counts.toInfo(
        limits, new Usage(heap.usedBytes(), heap.usedEntries(), expires, staleShare, cycleNanos));
  }
}
