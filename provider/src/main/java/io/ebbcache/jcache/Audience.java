package io.ebbcache.jcache;

import java.util.ArrayList;
import java.util.List;
import javax.cache.event.CacheEntryListenerException;
import javax.cache.event.EventType;
import org.jspecify.annotations.Nullable;

/** The listeners of a cache at one moment. An operation keeps the audience that it began with. */
final class Audience<K, V> {
  /** Asynchronous ones come first, so that what a synchronous one writes is queued later. */
  final List<Subscription<K, V>> subscriptions;

  final boolean isEmpty;
  final boolean hearsExpiry;

  Audience(List<Subscription<K, V>> subscriptions) {
    this.subscriptions = List.copyOf(subscriptions);
    this.isEmpty = subscriptions.isEmpty();
    boolean expiry = false;
    for (Subscription<K, V> subscription : subscriptions) {
      expiry |= subscription.wants(EventType.EXPIRED);
    }
    this.hearsExpiry = expiry;
  }

  Audience<K, V> with(Subscription<K, V> subscription) {
    var all = new ArrayList<>(subscriptions);
    all.add(subscription.isSynchronous() ? all.size() : 0, subscription);
    return new Audience<>(all);
  }

  Audience<K, V> without(Subscription<K, V> subscription) {
    var all = new ArrayList<>(subscriptions);
    all.remove(subscription);
    return new Audience<>(all);
  }

  /** Tells every listener, and returns the failure of the synchronous ones, if any. */
  @Nullable RuntimeException tell(Event<K, V> event) {
    RuntimeException failure = null;
    for (int i = 0; i < subscriptions.size(); i++) {
      Subscription<K, V> subscription = subscriptions.get(i);
      try {
        if (subscription.wants(event.getEventType())) {
          subscription.send(event);
        }
      } catch (Exception thrown) {
        failure =
            Failures.merge(
                failure,
                thrown instanceof CacheEntryListenerException wrapped
                    ? wrapped
                    : new CacheEntryListenerException(thrown));
      }
    }
    return failure;
  }

  /** Holds a writer back, after its release, until the asynchronous listeners have room. */
  void awaitRoom() {
    for (int i = 0; i < subscriptions.size(); i++) {
      subscriptions.get(i).awaitRoom();
    }
  }
}
