package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.value.Copier;
import java.lang.invoke.MethodType;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** What keys and values go through between the application and the store: checks and copying. */
final class Boundary<K, V> {
  private final String cacheName;
  private final Class<?> keyType;
  private final Class<?> valueType;
  private final boolean byValue;

  Boundary(String cacheName, Configuration<K, V> configuration) {
    this.cacheName = cacheName;
    this.keyType = boxed(configuration.getKeyType());
    this.valueType = boxed(configuration.getValueType());
    this.byValue = configuration.isStoreByValue();
  }

  private static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  /** Checks a key that may be written. The store copies it, if it comes to keep it. */
  K checkKey(K key) {
    check("key", keyType, key);
    return key;
  }

  /** Checks a value, and returns what the store is to keep. */
  V admit(V value) {
    check("value", valueType, value);
    return export(value);
  }

  /** Returns an object that shares nothing mutable with the store, unless by reference. */
  <T> T export(T stored) {
    return byValue ? Copier.copy(stored) : stored;
  }

  <T> @Nullable T exportNullable(@Nullable T stored) {
    return stored == null ? null : export(stored);
  }

  private void check(String role, Class<?> type, Object object) {
    Class<?> actual = requireNonNull(object, role).getClass();
    if (actual != type && type != Object.class && !type.isAssignableFrom(actual)) {
      throw new ClassCastException(
          "Cache '%s' takes a %s of %s, not of %s".formatted(cacheName, role, type, actual));
    }
  }
}
