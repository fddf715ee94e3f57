package io.ebbcache.benchmarks.contestant;

import com.github.benmanes.caffeine.jcache.configuration.CaffeineConfiguration;
import com.github.benmanes.caffeine.jcache.copy.JavaSerializationCopier;
import com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider;
import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import java.util.Optional;
import java.util.OptionalLong;
import javax.cache.Cache;

/** Caffeine's JCache adapter, with its native expiry in place of an {@code ExpiryPolicy}. */
final class CaffeineSetup {
  private CaffeineSetup() {}

  static Cache<Object, Object> create(CacheSpec spec) {
    var configuration = new CaffeineConfiguration<>(spec.standardConfiguration());
    configuration.setCopierFactory(JavaSerializationCopier::new);
    if (spec.has(Feature.WEIGHED)) {
      configuration.setMaximumWeight(OptionalLong.of(spec.limit()));
      configuration.setWeigherFactory(Optional.of(() -> Payload::weigh));
    } else {
      configuration.setMaximumSize(OptionalLong.of(spec.limit()));
    }
    // A synchronous listener would otherwise cost a hand-over to a pool thread and back.
    if (spec.has(Feature.EVICT_IN_CALLER) || spec.has(Feature.LISTENER)) {
      configuration.setExecutorFactory(() -> Runnable::run);
    }
    var life = OptionalLong.of(spec.life().toNanos());
    switch (spec.expiry()) {
      case ETERNAL -> {}
      case AFTER_WRITE -> configuration.setExpireAfterWrite(life);
      case AFTER_ACCESS -> configuration.setExpireAfterAccess(life);
    }
    return new CaffeineCachingProvider()
        .getCacheManager()
        .createCache(CacheSpec.NAME, configuration);
  }
}
