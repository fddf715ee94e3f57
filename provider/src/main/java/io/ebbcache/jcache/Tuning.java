package io.ebbcache.jcache;

import static io.ebbcache.EbbCache.FOREVER;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ebbcache.EbbConfiguration;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import io.ebbcache.settings.CacheSettings;
import io.ebbcache.store.Limits;
import io.ebbcache.store.heap.Environment;
import java.time.Duration;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;

/**
 * What is in effect for a cache: its configuration, with the settings where that is silent.
 *
 * @param configuration never changed, and never handed out
 */
record Tuning<K, V>(
    EbbConfiguration<K, V> configuration, Limits limits, Expiry expiry, OnOom onOom) {

  static <K, V> Tuning<K, V> resolve(
      String cacheName,
      EbbConfiguration<K, V> requested,
      ExpiryPolicy policy,
      CacheSettings settings,
      MaxmemoryPolicy defaultPolicy,
      Environment environment) {
    var effective = new EbbConfiguration<>(requested);
    if (HibernateRules.isTimestampsRegion(cacheName)) {
      HibernateRules.protectTimestamps(effective);
    }
    if (!requested.isStoreByValueSet() && settings.storeByValue() != null) {
      effective.setStoreByValue(settings.storeByValue());
    }
    if (!requested.isStatisticsSet() && settings.statistics() != null) {
      effective.setStatisticsEnabled(settings.statistics());
    }
    if (!requested.isManagementSet() && settings.management() != null) {
      effective.setManagementEnabled(settings.management());
    }
    var limits =
        new Limits(
            effective.getMaxmemory().orElse(requireNonNullElse(settings.maxmemory(), 0L)),
            effective.getMaxentries().orElse(requireNonNullElse(settings.maxentries(), 0L)),
            effective
                .getMaxmemoryPolicy()
                .orElse(requireNonNullElse(settings.maxmemoryPolicy(), defaultPolicy)));
    OnOom onOom = effective.getOnOom().orElse(requireNonNullElse(settings.onOom(), OnOom.THROW));
    Jitter jitter =
        effective.getTtlJitter().orElse(requireNonNullElse(settings.ttlJitter(), Jitter.NONE));
    effective
        .setMaxmemory(limits.maxmemory())
        .setMaxentries(limits.maxentries())
        .setMaxmemoryPolicy(limits.policy())
        .setOnOom(onOom)
        .setTtlJitter(jitter);
    Expiry expiry = resolveExpiry(effective, policy, settings);
    if (!jitter.equals(Jitter.NONE)) {
      expiry = new Expiry.Jittered(expiry, jitter, environment);
    }
    return new Tuning<>(effective, limits, expiry, onOom);
  }

  /** Chooses between the policy and {@code ttl} with {@code tti}, and shows the choice. */
  private static Expiry resolveExpiry(
      EbbConfiguration<?, ?> effective, ExpiryPolicy policy, CacheSettings settings) {
    if (policy instanceof EternalExpiryPolicy && !effective.isExpiryPolicySet()) {
      if (effective.getTtl().isEmpty() && settings.ttl() != null) {
        effective.setTtl(settings.ttl());
      }
      if (effective.getTti().isEmpty() && settings.tti() != null) {
        effective.setTti(settings.tti());
      }
    }
    if (effective.getTtl().isEmpty() && effective.getTti().isEmpty()) {
      return Expiry.of(policy);
    }
    Duration ttl = effective.getTtl().orElse(FOREVER);
    Duration tti = effective.getTti().orElse(FOREVER);
    if (!tti.equals(FOREVER)) {
      effective.setExpiryPolicyFactory(TouchedExpiryPolicy.factoryOf(toJCache(tti)));
    } else if (!ttl.equals(FOREVER)) {
      effective.setExpiryPolicyFactory(ModifiedExpiryPolicy.factoryOf(toJCache(ttl)));
    } else {
      effective.setExpiryPolicyFactory(EternalExpiryPolicy.factoryOf());
    }
    return Expiry.of(ttl, tti);
  }

  private static javax.cache.expiry.Duration toJCache(Duration duration) {
    return new javax.cache.expiry.Duration(MILLISECONDS, Expiry.millis(duration));
  }
}
