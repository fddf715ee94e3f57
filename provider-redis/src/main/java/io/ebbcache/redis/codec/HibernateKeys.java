package io.ebbcache.redis.codec;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hibernate's keys that store their hash code in an ordinary field. The hash of an enum differs
 * between JVMs, so that field is not written. A decoded key gets the hash that Hibernate computes
 * from basic values; where Hibernate computed another, the key still names the same entry.
 */
final class HibernateKeys {
  static final String HASH = "hashCode";

  private static final Map<String, ToIntFunction<Object>> HASHES =
      Map.of(
          "org.hibernate.cache.internal.BasicCacheKeyImplementation",
          key -> hash(key, "id"),
          "org.hibernate.cache.internal.CacheKeyImplementation",
          key -> 31 * hash(key, "id") + hash(key, "tenantId"),
          "org.hibernate.cache.internal.NaturalIdCacheKey",
          key -> fold(hash(key, "tenantId"), get(key, "naturalIdValues")),
          "org.hibernate.query.internal.QueryParameterBindingsImpl$ParameterBindingsMementoImpl",
          key -> fold(0, get(key, "values")));

  private HibernateKeys() {}

  /** Returns how to compute the stored hash, or null if the class is not one of these. */
  static @Nullable ToIntFunction<Object> hashOf(Class<?> type) {
    return HASHES.get(type.getName());
  }

  static Field field(Object key, String name) {
    try {
      return KeyClass.opened(key.getClass().getDeclaredField(name), key.getClass());
    } catch (NoSuchFieldException e) {
      throw CanonicalCodec.refusal(key.getClass(), "this Hibernate has no field " + name);
    }
  }

  private static int hash(Object key, String name) {
    Object value = get(key, name);
    return value instanceof Object[] ? fold(0, value) : Objects.hashCode(value);
  }

  private static @Nullable Object get(Object key, String name) {
    return KeyClass.get(field(key, name), key);
  }

  private static int fold(int seed, @Nullable Object values) {
    if (!(values instanceof Object[] array)) {
      return 37 * seed + Objects.hashCode(values);
    }
    int hash = seed;
    for (Object value : array) {
      hash = fold(hash, value);
    }
    return hash;
  }
}
