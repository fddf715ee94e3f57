package io.ebbcache.jcache;

import static java.util.Objects.requireNonNull;

import io.ebbcache.store.RemoteStore;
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
  private @Nullable RemoteStore<K, V> remote;

  Boundary(String cacheName, Configuration<K, V> configuration) {
    this.cacheName = cacheName;
    this.keyType = boxed(configuration.getKeyType());
    this.valueType = boxed(configuration.getValueType());
    this.byValue = configuration.isStoreByValue();
  }

  /** Has copies made by a store that keeps bytes. It is called once, before the cache is used. */
  void leaveCopyingTo(RemoteStore<K, V> store) {
    remote = store;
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

  /** As {@link #admit}, for a value that nothing but the store will refer to after this call. */
  V handIn(V value) {
    check("value", valueType, value);
    return byValue && remote == null ? Copier.copy(value) : value;
  }

  /** As {@link #export}, for a value that the store has just read and nothing else refers to. */
  V handOut(V read) {
    return byValue && remote == null ? Copier.copy(read) : read;
  }

  /** Returns a value that shares nothing mutable with the store, unless by reference. */
  V export(V stored) {
    if (!byValue) {
      return stored;
    }
    return remote == null ? Copier.copy(stored) : remote.copyValue(stored);
  }

  @Nullable V exportNullable(@Nullable V stored) {
    return stored == null ? null : export(stored);
  }

  K exportKey(K stored) {
    if (!byValue) {
      return stored;
    }
    return remote == null ? Copier.copy(stored) : remote.copyKey(stored);
  }

  private void check(String role, Class<?> type, Object object) {
    Class<?> actual = requireNonNull(object, role).getClass();
    if (actual != type && type != Object.class && !type.isAssignableFrom(actual)) {
      throw new ClassCastException(
          "Cache '%s' takes a %s of %s, not of %s".formatted(cacheName, role, type, actual));
    }
  }
}
