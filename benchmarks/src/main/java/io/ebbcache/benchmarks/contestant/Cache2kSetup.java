package io.ebbcache.benchmarks.contestant;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import javax.cache.Cache;
import javax.cache.expiry.Duration;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.cache2k.Cache2kBuilder;
import org.cache2k.jcache.ExtendedMutableConfiguration;
import org.cache2k.jcache.JCacheConfig;
import org.cache2k.jcache.provider.JCacheProvider;

/** cache2k with its extended configuration, under which a timer expires entries, not a read. */
final class Cache2kSetup {
  private Cache2kSetup() {}

  static Cache<Object, Object> create(CacheSpec spec) {
    var builder =
        Cache2kBuilder.of(Object.class, Object.class)
            .disableStatistics(!spec.has(Feature.STATISTICS))
            .boostConcurrency(!spec.has(Feature.EVICT_IN_CALLER))
            .strictEviction(spec.has(Feature.EVICT_IN_CALLER))
            .with(JCacheConfig.class, jcache -> jcache.copyAlwaysIfRequested(true));
    if (spec.has(Feature.WEIGHED)) {
      builder.maximumWeight(spec.limit()).weigher(Payload::weigh);
    } else {
      builder.entryCapacity(spec.limit());
    }
    var standard = spec.standardConfiguration();
    switch (spec.expiry()) {
      case ETERNAL -> builder.eternal(true);
      case AFTER_WRITE -> builder.expireAfterWrite(spec.life());
      // Its native idle scan sets no deadline, so only the standard policy does this job.
      case AFTER_ACCESS ->
          standard.setExpiryPolicyFactory(
              TouchedExpiryPolicy.factoryOf(new Duration(MILLISECONDS, spec.life().toMillis())));
    }
    var configuration = ExtendedMutableConfiguration.of(builder);
    configuration
        .setStoreByValue(standard.isStoreByValue())
        .setStatisticsEnabled(standard.isStatisticsEnabled())
        .setReadThrough(standard.isReadThrough())
        .setCacheLoaderFactory(standard.getCacheLoaderFactory())
        .setExpiryPolicyFactory(standard.getExpiryPolicyFactory());
    standard
        .getCacheEntryListenerConfigurations()
        .forEach(configuration::addCacheEntryListenerConfiguration);
    return new JCacheProvider().getCacheManager().createCache(CacheSpec.NAME, configuration);
  }
}
