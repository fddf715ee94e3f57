package io.ebbcache.benchmarks.contestant;

import io.ebbcache.EbbCachingProvider;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.benchmarks.contestant.CacheSpec.Expiry;
import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import java.net.URI;
import java.util.Properties;
import javax.cache.Cache;

/** Ebb, configured by its settings keys. */
final class EbbSetup {
  private EbbSetup() {}

  static Cache<Object, Object> create(CacheSpec spec, String expiryClock) {
    var settings = new Properties();
    settings.setProperty("expiry-clock", expiryClock);
    settings.setProperty(
        spec.has(Feature.WEIGHED) ? "maxmemory" : "maxentries", Long.toString(spec.limit()));
    settings.setProperty("maxmemory-policy", spec.policy().toString());
    if (spec.policy() == MaxmemoryPolicy.NOEVICTION) {
      settings.setProperty("cache.*.on-oom", "skip");
    }
    if (spec.expiry() != Expiry.ETERNAL) {
      settings.setProperty(
          spec.expiry() == Expiry.AFTER_WRITE ? "cache.*.ttl" : "cache.*.tti",
          spec.life().toMillis() + "ms");
    }
    return new EbbCachingProvider()
        .getCacheManager(URI.create("urn:benchmarks"), null, settings)
        .createCache(CacheSpec.NAME, spec.standardConfiguration());
  }
}
