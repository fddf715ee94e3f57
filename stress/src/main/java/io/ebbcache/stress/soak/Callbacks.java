package io.ebbcache.stress.soak;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryExpiredListener;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/** A loader, a writer and a listener that are up to {@link Mischief}. */
record Callbacks<V>(Function<Integer, V> reading, BiConsumer<Integer, V> writing)
    implements CacheLoader<Integer, V>,
        CacheWriter<Integer, V>,
        CacheEntryCreatedListener<Integer, V>,
        CacheEntryExpiredListener<Integer, V> {

  @Override
  public V load(Integer key) {
    V value = reading.apply(key);
    Mischief.strike();
    return value;
  }

  @Override
  public Map<Integer, V> loadAll(Iterable<? extends Integer> keys) {
    Map<Integer, V> loaded = new HashMap<>();
    keys.forEach(key -> loaded.put(key, load(key)));
    return loaded;
  }

  @Override
  public void write(Cache.Entry<? extends Integer, ? extends V> entry) {
    Mischief.strike();
    writing.accept(entry.getKey(), entry.getValue());
  }

  @Override
  public void writeAll(Collection<Cache.Entry<? extends Integer, ? extends V>> entries) {
    for (var left = entries.iterator(); left.hasNext(); left.remove()) {
      write(left.next());
    }
  }

  @Override
  public void delete(Object key) {
    Mischief.strike();
  }

  @Override
  public void deleteAll(Collection<?> keys) {
    Mischief.strike();
    keys.clear();
  }

  @Override
  public void onCreated(Iterable<CacheEntryEvent<? extends Integer, ? extends V>> events) {
    Mischief.strike();
  }

  @Override
  public void onExpired(Iterable<CacheEntryEvent<? extends Integer, ? extends V>> events) {
    Mischief.strike();
  }
}
