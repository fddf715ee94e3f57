package io.ebbcache.spring;

import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;

/**
 * Describes {@code ebb.cache.<name>.*} to IDEs, which complete the keys under a map from the type
 * of its values. Nothing is bound to it.
 *
 * @param ttl life since the last write, such as {@code 10m}
 * @param tti life since the last access
 * @param ttlJitter a random extra life, such as {@code 10%} or {@code 30s}
 * @param maxmemory the cache's own limit in bytes, such as {@code 32mb}
 * @param maxentries the cache's own limit in entries
 * @param maxmemoryPolicy what happens when a write does not fit
 * @param onOom whether a refused write throws or is skipped
 * @param storeByValue whether keys and values are copied
 * @param statistics whether JCache's statistics are kept
 * @param management whether the cache is shown in JMX
 * @param keyCodec on Redis, the class of the codec for keys
 * @param valueCodec on Redis, the class of the codec for values
 * @param nearCache on Redis, whether this node keeps copies of what it reads
 * @param nearCacheMaxmemory the limit in bytes of those copies
 * @param nearCacheTtl the longest life of a copy
 */
public record EbbCacheProperties(
    String ttl,
    String tti,
    String ttlJitter,
    String maxmemory,
    long maxentries,
    MaxmemoryPolicy maxmemoryPolicy,
    OnOom onOom,
    boolean storeByValue,
    boolean statistics,
    boolean management,
    String keyCodec,
    String valueCodec,
    boolean nearCache,
    String nearCacheMaxmemory,
    String nearCacheTtl) {}
