package io.ebbcache.settings;

import io.ebbcache.MaxmemoryPolicy;
import java.util.Map;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@code store}, and the check that no setting is meant for the other one. An
 * explicit {@code store = heap} switches the keys for Redis off, so that one key can choose.
 */
enum StoreChoice {
  HEAP,
  REDIS;

  private static final String SERVERS_BUSINESS =
      "with store = redis the server does the expiring and evicting;"
          + " remove this key, and set maxmemory and maxmemory-policy on the server";
  private static final String NO_STORE =
      "it needs store = redis; add that, or store = heap to leave the keys for Redis unused";

  /** Returns the settings of the store on Redis if that is the choice, or else null. */
  static @Nullable RedisSettings resolve(
      Map<ManagerKey, Object> manager, Map<String, Map<CacheKey, Object>> caches) {
    Object choice = manager.get(ManagerKey.STORE);
    if (choice == HEAP) {
      return null;
    }
    for (Map.Entry<ManagerKey, Object> setting : manager.entrySet()) {
      ManagerKey key = setting.getKey();
      if (choice == null ? key.isForRedis() : key.isForHeap() && asks(setting.getValue())) {
        throw error(key.toString(), choice == null ? NO_STORE : SERVERS_BUSINESS);
      }
    }
    for (Map.Entry<String, Map<CacheKey, Object>> cache : caches.entrySet()) {
      for (Map.Entry<CacheKey, Object> setting : cache.getValue().entrySet()) {
        String problem = problem(choice == REDIS, setting.getKey(), setting.getValue());
        if (problem != null) {
          throw error(Key.CACHE_PREFIX + cache.getKey() + "." + setting.getKey(), problem);
        }
      }
    }
    return choice == null ? null : redis(manager);
  }

  private static @Nullable String problem(boolean redis, CacheKey key, Object value) {
    if (!redis) {
      return key.isForRedis() ? NO_STORE : null;
    }
    if (key == CacheKey.STORE_BY_VALUE && value.equals(false)) {
      return "with store = redis every value is a copy; remove this key";
    }
    return key.isForHeap() && asks(value) ? SERVERS_BUSINESS : null;
  }

  /** A value that lifts a limit asks for nothing, and lets properties take back what a file set. */
  private static boolean asks(Object value) {
    return value instanceof MaxmemoryPolicy policy
        ? RedisSettings.cannotApply(policy)
        : !value.equals(0L);
  }

  private static RedisSettings redis(Map<ManagerKey, Object> manager) {
    RedisUri uri = (RedisUri) manager.get(ManagerKey.REDIS_URI);
    if (uri == null) {
      throw error("store", "redis needs a redis-uri, such as redis://127.0.0.1:6379");
    }
    RedisSettings settings = RedisSettings.of(uri, manager);
    if (!uri.tls() && (settings.tlsCa() != null || settings.tlsKeystore() != null)) {
      throw error("redis-uri", "it does not ask for TLS, as other keys do; start it with rediss");
    }
    if (uri.mode() != RedisUri.Mode.SENTINEL
        && (settings.sentinelUser() != null || settings.sentinelPassword() != null)) {
      throw error("redis-uri", "it names no sentinels, which other keys are for");
    }
    return settings;
  }

  private static CacheException error(String key, String problem) {
    return new CacheException("Bad setting " + Text.quoted(key) + ": " + problem);
  }
}
