package io.ebbcache.contract;

import io.ebbcache.Info;
import javax.cache.management.CacheStatisticsMXBean;

/** A cache's INFO, with JCache's statistics if they are on. */
record Figures(
    long keys,
    long expires,
    long usedMemory,
    long hits,
    long misses,
    long expired,
    long evicted,
    long refused,
    Bean statistics) {

  record Bean(long hits, long misses, long puts, long removals, long evictions) {}

  static Figures of(Info info, CacheStatisticsMXBean bean) {
    return new Figures(
        info.keys(),
        info.expires(),
        info.usedMemory(),
        info.hits(),
        info.misses(),
        info.expiredKeys(),
        info.evictedKeys(),
        info.refusedWrites(),
        bean == null
            ? null
            : new Bean(
                bean.getCacheHits(),
                bean.getCacheMisses(),
                bean.getCachePuts(),
                bean.getCacheRemovals(),
                bean.getCacheEvictions()));
  }
}
