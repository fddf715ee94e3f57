package io.ebbcache.redis.store;

import io.ebbcache.redis.Codec;
import io.ebbcache.redis.codec.AllowList;
import io.ebbcache.redis.codec.CanonicalCodec;
import io.ebbcache.redis.codec.SerialCodec;
import io.ebbcache.settings.CacheKey;
import io.ebbcache.settings.CacheSettings;
import io.ebbcache.settings.RedisSettings;
import io.ebbcache.store.Tenant;
import io.ebbcache.value.Copier;
import java.lang.invoke.MethodType;
import javax.cache.CacheException;

/** How one cache's keys and values become bytes, and back. */
final class Format<K, V> {
  final Names names;

  private final String cacheName;
  private final Class<?> valueType;
  private final Codec keys;
  private final Codec values;

  Format(Tenant<K, V> cache, RedisSettings redis, ClassLoader loader) {
    CacheSettings settings = cache.settings();
    AllowList allowed = AllowList.of(loader, cache.types(), redis.allowedPackages());
    this.names = new Names(redis.namespace(), cache.name());
    this.cacheName = cache.name();
    this.valueType = MethodType.methodType(cache.types().get(1)).wrap().returnType();
    this.keys =
        settings.keyCodec() == null
            ? new CanonicalCodec(allowed)
            : create(CacheKey.KEY_CODEC, settings.keyCodec(), loader);
    this.values =
        settings.valueCodec() == null
            ? new SerialCodec(allowed)
            : create(CacheKey.VALUE_CODEC, settings.valueCodec(), loader);
  }

  private Codec create(CacheKey key, String className, ClassLoader loader) {
    try {
      return Class.forName(className, false, loader)
          .asSubclass(Codec.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | ClassCastException failure) {
      throw new CacheException(
          ("The %s of cache '%s' must be a public class that implements %s, with a public"
                  + " constructor that takes nothing; %s is not (%s)")
              .formatted(key, cacheName, Codec.class.getName(), className, failure),
          failure);
    }
  }

  byte[] nameOf(K key) {
    return names.entry(encode(keys, "key", key));
  }

  @SuppressWarnings("unchecked") // The codec gives back what it was given.
  K keyOf(byte[] name) {
    try {
      return (K) keys.decode(names.key(name));
    } catch (RuntimeException failure) {
      throw failed("read a key", failure);
    }
  }

  byte[] payloadOf(V value) {
    return encode(values, "value", value);
  }

  /** Returns the value in what the server holds. */
  @SuppressWarnings("unchecked") // Its type is checked.
  V valueOf(byte[] stored) {
    try {
      Object value = values.decode(Envelope.payload(stored));
      if (value == null) {
        throw new CacheException("Its codec returned null");
      }
      return (V) valueType.cast(value);
    } catch (RuntimeException | LinkageError failure) {
      throw failed("read a value", failure);
    }
  }

  K copyKey(K key) {
    return keys instanceof CanonicalCodec ? Copier.copy(key) : keyOf(nameOf(key));
  }

  /** The copier gives what serialization would, and sooner. */
  V copyValue(V value) {
    return values instanceof SerialCodec
        ? Copier.copy(value)
        : valueOf(Names.join(Envelope.header(null, false), payloadOf(value), 0));
  }

  private byte[] encode(Codec codec, String role, Object object) {
    try {
      return codec.encode(object);
    } catch (RuntimeException failure) {
      throw failed("encode a " + role, failure);
    }
  }

  private CacheException failed(String action, Throwable cause) {
    String reason = cause instanceof CacheException ? cause.getMessage() : cause.toString();
    return new CacheException("Cache '" + cacheName + "' cannot " + action + ". " + reason, cause);
  }
}
