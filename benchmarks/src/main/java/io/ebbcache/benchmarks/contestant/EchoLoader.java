package io.ebbcache.benchmarks.contestant;

import java.util.HashMap;
import java.util.Map;
import javax.cache.integration.CacheLoader;

/** A loader that costs nothing: each key is its own value. */
final class EchoLoader implements CacheLoader<Object, Object> {
  @Override
  public Object load(Object key) {
    return key;
  }

  @Override
  public Map<Object, Object> loadAll(Iterable<?> keys) {
    var loaded = new HashMap<Object, Object>();
    keys.forEach(key -> loaded.put(key, key));
    return loaded;
  }
}
