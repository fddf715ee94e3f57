package io.ebbcache.jcache;

import java.util.List;
import javax.cache.Cache;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryEventFilter;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.event.CacheEntryListener;
import javax.cache.event.CacheEntryRemovedListener;
import javax.cache.event.CacheEntryUpdatedListener;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/** One registered listener, with its filter and, if it is asynchronous, its mailbox. */
final class Subscription<K, V> {
  final CacheEntryListenerConfiguration<K, V> configuration;
  private final Cache<K, V> cache;
  private final Boundary<K, V> boundary;
  private final CacheEntryListener<? super K, ? super V> listener;
  private final @Nullable CacheEntryEventFilter<? super K, ? super V> filter;
  private final @Nullable Mailbox<Event<K, V>> mailbox;

  Subscription(
      CacheEntryListenerConfiguration<K, V> configuration,
      Cache<K, V> cache,
      Boundary<K, V> boundary,
      Workers workers) {
    this.configuration = configuration;
    this.cache = cache;
    this.boundary = boundary;
    this.listener = configuration.getCacheEntryListenerFactory().create();
    var filters = configuration.getCacheEntryEventFilterFactory();
    this.filter = filters == null ? null : filters.create();
    this.mailbox = configuration.isSynchronous() ? null : new Mailbox<>(workers, this::call);
  }

  boolean isSynchronous() {
    return mailbox == null;
  }

  boolean wants(EventType type) {
    return switch (type) {
      case CREATED -> listener instanceof CacheEntryCreatedListener;
      case UPDATED -> listener instanceof CacheEntryUpdatedListener;
      case REMOVED -> listener instanceof CacheEntryRemovedListener;
      case EXPIRED -> listener instanceof CacheEntryExpiredListener;
    };
  }

  /** Calls the listener with an event that it wants, or queues the event for it. */
  void send(Event<K, V> stored) {
    if (mailbox == null) {
      call(stored);
    } else {
      mailbox.post(stored);
    }
  }

  @SuppressWarnings("unchecked") // A listener for supertypes of K and V takes events of K and V.
  private void call(Event<K, V> stored) {
    Event<K, V> event = stored.exported(cache, boundary);
    if (filter != null && !filter.evaluate(event)) {
      return;
    }
    List<CacheEntryEvent<? extends K, ? extends V>> events = List.of(event);
    switch (event.getEventType()) {
      case CREATED -> ((CacheEntryCreatedListener<K, V>) listener).onCreated(events);
      case UPDATED -> ((CacheEntryUpdatedListener<K, V>) listener).onUpdated(events);
      case REMOVED -> ((CacheEntryRemovedListener<K, V>) listener).onRemoved(events);
      case EXPIRED -> ((CacheEntryExpiredListener<K, V>) listener).onExpired(events);
    }
  }

  void awaitRoom() {
    if (mailbox != null) {
      mailbox.awaitRoom();
    }
  }

  void close() {
    if (mailbox != null) {
      mailbox.close();
    }
    Log.closeQuietly(listener);
    Log.closeQuietly(filter);
  }
}
