package io.ebbcache.settings;

import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the settings say about one cache. Null means that they say nothing. A {@code ttl} or {@code
 * tti} is positive, and is {@link io.ebbcache.EbbCache#FOREVER} where it was switched off.
 */
public record CacheSettings(
    @Nullable Duration ttl,
    @Nullable Duration tti,
    @Nullable Jitter ttlJitter,
    @Nullable Long maxmemory,
    @Nullable Long maxentries,
    @Nullable MaxmemoryPolicy maxmemoryPolicy,
    @Nullable OnOom onOom,
    @Nullable Boolean storeByValue,
    @Nullable Boolean statistics,
    @Nullable Boolean management,
    @Nullable String keyCodec,
    @Nullable String valueCodec,
    @Nullable Boolean nearCache,
    @Nullable Long nearCacheMaxmemory,
    @Nullable Duration nearCacheTtl) {}
