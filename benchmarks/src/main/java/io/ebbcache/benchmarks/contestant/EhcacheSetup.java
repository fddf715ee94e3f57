package io.ebbcache.benchmarks.contestant;

import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import javax.cache.Cache;
import javax.cache.CacheManager;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.ExpiryPolicyBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;
import org.ehcache.config.units.EntryUnit;
import org.ehcache.config.units.MemoryUnit;
import org.ehcache.impl.serialization.CompactJavaSerializer;
import org.ehcache.jsr107.Eh107Configuration;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.ehcache.spi.loaderwriter.CacheLoaderWriter;

/** Ehcache's heap tier, from a native configuration. */
final class EhcacheSetup {
  private EhcacheSetup() {}

  @SuppressWarnings("deprecation") // Ehcache has no successor to its copiers and byte-sized heap.
  static Cache<Object, Object> create(CacheSpec spec) {
    var heap =
        ResourcePoolsBuilder.newResourcePoolsBuilder()
            .heap(spec.limit(), spec.has(Feature.WEIGHED) ? MemoryUnit.B : EntryUnit.ENTRIES);
    var builder =
        CacheConfigurationBuilder.newCacheConfigurationBuilder(Object.class, Object.class, heap)
            .withExpiry(
                switch (spec.expiry()) {
                  case ETERNAL -> ExpiryPolicyBuilder.noExpiration();
                  case AFTER_WRITE -> ExpiryPolicyBuilder.timeToLiveExpiration(spec.life());
                  case AFTER_ACCESS -> ExpiryPolicyBuilder.timeToIdleExpiration(spec.life());
                });
    if (spec.has(Feature.BY_VALUE)) {
      builder =
          builder
              .withValueSerializingCopier()
              .withValueSerializer(CompactJavaSerializer.asTypedSerializer());
    }
    if (spec.has(Feature.READ_THROUGH)) {
      builder = builder.withLoaderWriter(new EchoLoaderWriter());
    }
    CacheManager manager = new EhcacheCachingProvider().getCacheManager();
    Cache<Object, Object> cache =
        manager.createCache(
            CacheSpec.NAME, Eh107Configuration.fromEhcacheCacheConfiguration(builder));
    manager.enableStatistics(CacheSpec.NAME, spec.has(Feature.STATISTICS));
    if (spec.has(Feature.LISTENER)) {
      cache.registerCacheEntryListener(WriteListener.configuration());
    }
    return cache;
  }

  /** The native form of {@link EchoLoader}. */
  private static final class EchoLoaderWriter implements CacheLoaderWriter<Object, Object> {
    @Override
    public Object load(Object key) {
      return key;
    }

    @Override
    public void write(Object key, Object value) {}

    @Override
    public void delete(Object key) {}
  }
}
