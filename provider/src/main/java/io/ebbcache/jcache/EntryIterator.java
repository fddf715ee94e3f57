package io.ebbcache.jcache;

import io.ebbcache.store.Cursor;
import java.util.Iterator;
import java.util.NoSuchElementException;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/** Iterates over a cache. An entry counts as read only once {@link #next} has returned it. */
final class EntryIterator<K, V> implements Iterator<Cache.Entry<K, V>> {
  private final CacheCore<K, V> core;
  private final Cursor<K, V> cursor;
  private boolean ready;
  private @Nullable K last;

  EntryIterator(CacheCore<K, V> core) {
    this.core = core;
    this.cursor = core.store.cursor();
  }

  @Override
  public boolean hasNext() {
    ready = ready || cursor.advance();
    return ready;
  }

  @Override
  public Cache.Entry<K, V> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    ready = false;
    core.statistics.counters.countLookup(true);
    K key = cursor.key();
    last = key;
    return new CacheEntry<>(core.boundary.exportKey(key), core.boundary.handOut(cursor.read()));
  }

  @Override
  public void remove() {
    K key = last;
    if (key == null) {
      throw new IllegalStateException("remove() must follow next()");
    }
    last = null;
    core.cache.remove(core.boundary.exportKey(key));
  }
}
