package io.ebbcache.jcache;

import javax.cache.Cache;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/** An event for one listener. When an entry leaves, its value and old value are the same. */
final class Event<K, V> extends CacheEntryEvent<K, V> {
  private static final long serialVersionUID = 1L;

  private final transient K key;
  private final transient V value;
  private final transient @Nullable V oldValue;

  Event(Cache<K, V> source, EventType type, K key, V value, @Nullable V oldValue) {
    super(source, type);
    this.key = key;
    this.value = value;
    this.oldValue = oldValue;
  }

  /** Returns this event with copies, if the cache stores by value, of what the store holds. */
  Event<K, V> exported(Cache<K, V> cache, Boundary<K, V> boundary) {
    V exported = boundary.export(value);
    V old = oldValue == value ? exported : boundary.exportNullable(oldValue);
    return new Event<>(cache, getEventType(), boundary.exportKey(key), exported, old);
  }

  @Override
  public K getKey() {
    return key;
  }

  @Override
  public V getValue() {
    return value;
  }

  @Override
  public @Nullable V getOldValue() {
    return oldValue;
  }

  @Override
  public boolean isOldValueAvailable() {
    return oldValue != null;
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return Unwrapping.as(type, this);
  }
}
