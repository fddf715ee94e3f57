package io.ebbcache;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.ExpiryPolicy;
import org.jspecify.annotations.Nullable;

/**
 * A JCache configuration with Ebb's cache settings. Whatever is set here wins over the manager's
 * file and properties; the rest is left to them.
 */
public final class EbbConfiguration<K, V> extends MutableConfiguration<K, V> {
  private static final long serialVersionUID = 1L;

  private @Nullable Duration ttl;
  private @Nullable Duration tti;
  private @Nullable Jitter ttlJitter;
  private @Nullable Long maxmemory;
  private @Nullable Long maxentries;
  private @Nullable MaxmemoryPolicy maxmemoryPolicy;
  private @Nullable OnOom onOom;

  @SuppressWarnings("serial") // The configuration is serializable if its weigher is.
  private @Nullable Weigher<? super K, ? super V> weigher;

  private boolean expiryPolicySet;
  private boolean storeByValueSet;
  private boolean statisticsSet;
  private boolean managementSet;

  /** Creates a configuration that sets nothing. */
  public EbbConfiguration() {}

  /** Copies a configuration, with Ebb's settings if it has any. */
  public EbbConfiguration(CompleteConfiguration<K, V> configuration) {
    super(configuration);
    if (configuration instanceof EbbConfiguration<K, V> other) {
      ttl = other.ttl;
      tti = other.tti;
      ttlJitter = other.ttlJitter;
      maxmemory = other.maxmemory;
      maxentries = other.maxentries;
      maxmemoryPolicy = other.maxmemoryPolicy;
      onOom = other.onOom;
      weigher = other.weigher;
      expiryPolicySet = other.expiryPolicySet;
      storeByValueSet = other.storeByValueSet;
      statisticsSet = other.statisticsSet;
      managementSet = other.managementSet;
    }
  }

  /** Sets the life since the last write, in place of the expiry policy; FOREVER means none. */
  public EbbConfiguration<K, V> setTtl(Duration ttl) {
    this.ttl = requireLife("ttl", ttl);
    return this;
  }

  /** Sets the life since the last access, in place of the expiry policy; FOREVER means none. */
  public EbbConfiguration<K, V> setTti(Duration tti) {
    this.tti = requireLife("tti", tti);
    return this;
  }

  /** Sets the bound on a random extra life for each write. */
  public EbbConfiguration<K, V> setTtlJitter(Jitter ttlJitter) {
    this.ttlJitter = requireNonNull(ttlJitter);
    return this;
  }

  /** Sets the cache's own limit in bytes, inside the manager's; 0 means none. */
  public EbbConfiguration<K, V> setMaxmemory(long bytes) {
    this.maxmemory = requireLimit("maxmemory", bytes);
    return this;
  }

  /** Sets the cache's own limit in entries, inside the manager's; 0 means none. */
  public EbbConfiguration<K, V> setMaxentries(long entries) {
    this.maxentries = requireLimit("maxentries", entries);
    return this;
  }

  /** Sets the cache's own policy. */
  public EbbConfiguration<K, V> setMaxmemoryPolicy(MaxmemoryPolicy policy) {
    this.maxmemoryPolicy = requireNonNull(policy);
    return this;
  }

  /** Sets what a write does when there is no room for it. */
  public EbbConfiguration<K, V> setOnOom(OnOom onOom) {
    this.onOom = requireNonNull(onOom);
    return this;
  }

  /** Sets a weigher in place of Ebb's own sizing. */
  public EbbConfiguration<K, V> setWeigher(Weigher<? super K, ? super V> weigher) {
    this.weigher = requireNonNull(weigher);
    return this;
  }

  @Override
  public EbbConfiguration<K, V> setTypes(Class<K> keyType, Class<V> valueType) {
    super.setTypes(keyType, valueType);
    return this;
  }

  @Override
  public EbbConfiguration<K, V> setExpiryPolicyFactory(
      @Nullable Factory<? extends ExpiryPolicy> factory) {
    super.setExpiryPolicyFactory(factory);
    expiryPolicySet = factory != null;
    return this;
  }

  @Override
  public EbbConfiguration<K, V> setStoreByValue(boolean storeByValue) {
    super.setStoreByValue(storeByValue);
    storeByValueSet = true;
    return this;
  }

  @Override
  public EbbConfiguration<K, V> setStatisticsEnabled(boolean enabled) {
    super.setStatisticsEnabled(enabled);
    statisticsSet = true;
    return this;
  }

  @Override
  public EbbConfiguration<K, V> setManagementEnabled(boolean enabled) {
    super.setManagementEnabled(enabled);
    managementSet = true;
    return this;
  }

  public Optional<Duration> getTtl() {
    return Optional.ofNullable(ttl);
  }

  public Optional<Duration> getTti() {
    return Optional.ofNullable(tti);
  }

  public Optional<Jitter> getTtlJitter() {
    return Optional.ofNullable(ttlJitter);
  }

  public OptionalLong getMaxmemory() {
    return maxmemory == null ? OptionalLong.empty() : OptionalLong.of(maxmemory);
  }

  public OptionalLong getMaxentries() {
    return maxentries == null ? OptionalLong.empty() : OptionalLong.of(maxentries);
  }

  public Optional<MaxmemoryPolicy> getMaxmemoryPolicy() {
    return Optional.ofNullable(maxmemoryPolicy);
  }

  public Optional<OnOom> getOnOom() {
    return Optional.ofNullable(onOom);
  }

  public Optional<Weigher<? super K, ? super V>> getWeigher() {
    return Optional.ofNullable(weigher);
  }

  /** Returns whether the expiry policy was set here, and not left at JCache's default. */
  public boolean isExpiryPolicySet() {
    return expiryPolicySet;
  }

  /** Returns whether store-by-value was set here, and not left at JCache's default. */
  public boolean isStoreByValueSet() {
    return storeByValueSet;
  }

  /** Returns whether statistics were set here, and not left at JCache's default. */
  public boolean isStatisticsSet() {
    return statisticsSet;
  }

  /** Returns whether management was set here, and not left at JCache's default. */
  public boolean isManagementSet() {
    return managementSet;
  }

  /** A plain configuration is compared as it compares itself: by JCache's settings alone. */
  @Override
  public boolean equals(@Nullable Object object) {
    return super.equals(object)
        && (!(object instanceof EbbConfiguration<?, ?> other) || extras().equals(other.extras()));
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }

  private List<@Nullable Object> extras() {
    return Arrays.asList(
        ttl, tti, ttlJitter, maxmemory, maxentries, maxmemoryPolicy, onOom, weigher);
  }

  private static Duration requireLife(String key, Duration life) {
    if (life.compareTo(Duration.ofMillis(1)) < 0) {
      throw new IllegalArgumentException(
          key + " must be at least 1 ms, or EbbCache.FOREVER for none, not " + life);
    }
    return life;
  }

  private static long requireLimit(String key, long limit) {
    if (limit < 0) {
      throw new IllegalArgumentException(key + " must be positive, or 0 for none, not " + limit);
    }
    return limit;
  }
}
