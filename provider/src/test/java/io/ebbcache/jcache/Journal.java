package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.synchronous;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.cache.Cache;
import javax.cache.event.CacheEntryEvent;

/** A listener that writes each event down, as in "CREATED k=v". */
final class Journal implements AllEvents<Object, Object> {
  private final Queue<String> lines = new ConcurrentLinkedQueue<>();

  /** Returns a journal that listens to the cache synchronously. */
  static <K, V> Journal of(Cache<K, V> cache) {
    var journal = new Journal();
    cache.registerCacheEntryListener(synchronous(journal::on));
    return journal;
  }

  @Override
  public void on(CacheEntryEvent<?, ?> event) {
    lines.add(event.getEventType() + " " + event.getKey() + "=" + event.getValue());
  }

  List<String> lines() {
    return List.copyOf(lines);
  }

  /** Returns the lines, once there are at least this many. */
  List<String> await(int count) {
    Threads.waitUntil(() -> lines.size() >= count);
    return lines();
  }
}
