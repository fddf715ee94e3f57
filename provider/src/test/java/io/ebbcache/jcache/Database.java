package io.ebbcache.jcache;

import io.ebbcache.EbbConfiguration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/** A system of record that notes its calls, and runs the test's code in the middle of each. */
final class Database implements CacheLoader<String, String>, CacheWriter<String, String> {
  final Map<String, String> rows = new ConcurrentHashMap<>();
  final Queue<String> calls = new ConcurrentLinkedQueue<>();

  /** Runs for each key, after its row is read and before it is changed. */
  volatile Consumer<String> onKey = key -> {};

  EbbConfiguration<String, String> readThrough() {
    var configuration = new EbbConfiguration<String, String>();
    configuration.setCacheLoaderFactory(() -> this).setReadThrough(true);
    return configuration;
  }

  EbbConfiguration<String, String> writeThrough() {
    var configuration = new EbbConfiguration<String, String>();
    configuration.setCacheWriterFactory(() -> this).setWriteThrough(true);
    return configuration;
  }

  @Override
  public String load(String key) {
    calls.add("load " + key);
    return read(key);
  }

  @Override
  public Map<String, String> loadAll(Iterable<? extends String> keys) {
    calls.add("loadAll " + keys);
    Map<String, String> found = new HashMap<>();
    keys.forEach(key -> found.put(key, read(key)));
    return found;
  }

  private String read(String key) {
    String value = rows.get(key);
    onKey.accept(key);
    return value;
  }

  @Override
  public void write(Cache.Entry<? extends String, ? extends String> entry) {
    calls.add("write " + entry.getKey());
    change(entry.getKey(), entry.getValue());
  }

  @Override
  public void writeAll(Collection<Cache.Entry<? extends String, ? extends String>> entries) {
    calls.add("writeAll " + entries.stream().map(Cache.Entry::getKey).toList());
    for (var pending = entries.iterator(); pending.hasNext(); pending.remove()) {
      var entry = pending.next();
      change(entry.getKey(), entry.getValue());
    }
  }

  @Override
  public void delete(Object key) {
    calls.add("delete " + key);
    change((String) key, null);
  }

  @Override
  public void deleteAll(Collection<?> keys) {
    calls.add("deleteAll " + keys);
    for (var pending = keys.iterator(); pending.hasNext(); pending.remove()) {
      change((String) pending.next(), null);
    }
  }

  private void change(String key, String value) {
    onKey.accept(key);
    rows.compute(key, (same, old) -> value);
  }
}
