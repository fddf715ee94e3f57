package io.ebbcache.benchmarks.contestant;

import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryUpdatedListener;

/** Reads each event's key, and writes nothing shared unless the key is a {@link Probe}. */
final class WriteListener
    implements CacheEntryCreatedListener<Object, Object>,
        CacheEntryUpdatedListener<Object, Object> {
  /** A key that counts the events about it. */
  static final class Probe {
    int events;
  }

  static CacheEntryListenerConfiguration<Object, Object> configuration() {
    return new MutableCacheEntryListenerConfiguration<>(
        WriteListener::new, null, /* isOldValueRequired= */ false, /* isSynchronous= */ true);
  }

  @Override
  public void onCreated(Iterable<CacheEntryEvent<?, ?>> events) {
    for (CacheEntryEvent<?, ?> event : events) {
      if (event.getKey() instanceof Probe probe) {
        probe.events++;
      }
    }
  }

  @Override
  public void onUpdated(Iterable<CacheEntryEvent<?, ?>> events) {
    onCreated(events);
  }
}
