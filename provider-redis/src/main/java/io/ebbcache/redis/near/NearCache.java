package io.ebbcache.redis.near;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.ebbcache.redis.near.Primary.Fetched;
import io.ebbcache.settings.RedisUri.Address;
import io.ebbcache.store.Tenant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * Serves a cache's reads from copies, and makes copies of what it has to fetch. Only reads make
 * them: a write's own reply cannot tell whether another node's write came just after it.
 */
final class NearCache<K, V> implements Replica<K, V> {
  /** Hits do not reach the server, whose eviction would come to take the hottest keys for cold. */
  private static final Duration DEFAULT_TTL = Duration.ofMinutes(1);

  /** Keeps a deadline within what differences of {@link System#nanoTime} can express. */
  private static final long LONGEST_MILLIS = Duration.ofDays(36_500).toMillis();

  /** A key to fetch. It has a placeholder if the reply may be kept. */
  private record Miss<K>(K key, Name name, Address server, @Nullable Copy<K> placeholder) {}

  private final Tenant<K, V> cache;
  private final Primary<K, V> primary;
  private final Copies<K> copies;
  private final Tracking tracking;
  private final long ttlMillis;

  /** Only a codec of the user's own knows what a copy of its values is. */
  private final boolean keepsBytes;

  NearCache(Tenant<K, V> cache, Primary<K, V> primary, Copies<K> copies, Tracking tracking) {
    Duration ttl = requireNonNullElse(cache.settings().nearCacheTtl(), DEFAULT_TTL);
    this.cache = cache;
    this.primary = primary;
    this.copies = copies;
    this.tracking = tracking;
    this.ttlMillis = Math.min(MILLISECONDS.convert(ttl), LONGEST_MILLIS);
    this.keepsBytes = cache.settings().valueCodec() != null;
  }

  @Override
  public @Nullable V read(K key) {
    Object content = copies.find(key);
    return content != null ? valueOf(content) : fetch(List.of(key)).get(key);
  }

  @Override
  public Map<K, V> readAll(List<K> keys) {
    Map<K, V> found = new HashMap<>();
    List<K> missing = new ArrayList<>();
    for (K key : keys) {
      Object content = copies.find(key);
      if (content == null) {
        missing.add(key);
      } else {
        found.put(key, valueOf(content));
      }
    }
    found.putAll(fetch(missing));
    return found;
  }

  private Map<K, V> fetch(List<K> keys) {
    long start = System.nanoTime();
    List<Miss<K>> misses = new ArrayList<>(keys.size());
    try {
      keys.forEach(key -> misses.add(miss(key, start)));
      List<@Nullable Fetched> replies =
          primary.fetch(misses.stream().map(miss -> miss.name().bytes).toList());
      Map<K, V> values = new HashMap<>();
      for (int i = 0; i < keys.size(); i++) {
        Fetched reply = replies.get(i);
        if (reply != null) {
          values.put(keys.get(i), receive(misses.get(i), reply, start));
        }
      }
      return values;
    } finally {
      for (Miss<K> miss : misses) {
        copies.dropIfUnfilled(miss.placeholder());
      }
    }
  }

  private Miss<K> miss(K key, long now) {
    var name = new Name(primary.nameOf(key));
    Address server = primary.serverOf(name.bytes);
    Feed feed = tracking.feedOf(server, copies.prefix, now);
    return new Miss<>(key, name, server, feed == null ? null : copies.reserve(name, feed));
  }

  private V receive(Miss<K> miss, Fetched reply, long start) {
    V value = primary.valueOf(reply.stored());
    Copy<K> placeholder = cache.mustBeCurrent(value) ? null : miss.placeholder();
    // After a redirection, the feed is not that of the server which has the key.
    K key = placeholder != null && reply.server().equals(miss.server()) ? own(miss.key()) : null;
    if (placeholder != null && key != null) {
      long deadline = start + MILLISECONDS.toNanos(Math.min(reply.millis(), ttlMillis));
      Object content = keepsBytes ? reply.stored() : primary.copyValue(value);
      copies.fill(placeholder, key, content, deadline);
    }
    return value;
  }

  /** Returns a key that the caller cannot change, or null if none would be found again. */
  private @Nullable K own(K key) {
    try {
      K copy = cache.retain(key);
      return copy.equals(key) ? copy : null; // An array equals only itself.
    } catch (CacheException uncopyable) {
      return null;
    }
  }

  @SuppressWarnings("unchecked") // The content is what receive made it.
  private V valueOf(Object content) {
    return keepsBytes ? primary.valueOf((byte[]) content) : primary.copyValue((V) content);
  }

  @Override
  public void invalidate(byte[] name) {
    copies.drop(new Name(name));
  }

  @Override
  public void invalidateAll() {
    copies.dropIf(copy -> true);
  }

  @Override
  public void close() {
    copies.close();
    tracking.remove(copies);
  }
}
