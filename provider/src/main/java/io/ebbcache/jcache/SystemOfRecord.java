package io.ebbcache.jcache;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.cache.Cache;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheLoaderException;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CacheWriterException;
import org.jspecify.annotations.Nullable;

/** The application's loader and writer, with their failures wrapped as JCache requires. */
final class SystemOfRecord<K, V> {
  private final Boundary<K, V> boundary;
  private final @Nullable CacheLoader<K, V> loader;
  private final @Nullable CacheWriter<? super K, ? super V> writer;
  private final boolean readThrough;

  SystemOfRecord(CompleteConfiguration<K, V> configuration, Boundary<K, V> boundary) {
    var loaders = configuration.getCacheLoaderFactory();
    var writers = configuration.getCacheWriterFactory();
    this.boundary = boundary;
    this.loader = loaders == null ? null : loaders.create();
    this.writer = writers == null || !configuration.isWriteThrough() ? null : writers.create();
    this.readThrough = loader != null && configuration.isReadThrough();
  }

  boolean hasLoader() {
    return loader != null;
  }

  boolean readsThrough() {
    return readThrough;
  }

  boolean writesThrough() {
    return writer != null;
  }

  /** Loads a value if the cache reads through, and returns what the store is to keep. */
  @Nullable V load(K key) {
    if (!readThrough || loader == null) {
      return null;
    }
    boundary.checkKey(key);
    V value;
    try {
      value = loader.load(key);
    } catch (Exception failure) {
      throw loaderFailure(failure);
    }
    return value == null ? null : boundary.admit(value);
  }

  /** Loads the entries' values in one call. Keys that the loader was not asked for are ignored. */
  void loadAll(List<PendingEntry<K, V>> entries) {
    if (entries.isEmpty() || loader == null) {
      return;
    }
    Set<K> keys = new LinkedHashSet<>();
    entries.forEach(entry -> keys.add(boundary.checkKey(entry.key)));
    Map<K, V> loaded;
    try {
      loaded = loader.loadAll(Collections.unmodifiableSet(keys));
    } catch (Exception failure) {
      throw loaderFailure(failure);
    }
    for (PendingEntry<K, V> entry : entries) {
      V value = loaded == null ? null : loaded.get(entry.key);
      if (value != null) {
        entry.load(boundary.admit(value));
      }
    }
  }

  /** Passes the entry's change on, if it has one for the writer. */
  void write(PendingEntry<K, V> entry) {
    if (writer == null) {
      return;
    }
    try {
      switch (entry.change()) {
        case WRITE -> writer.write(exported(entry));
        case REMOVE -> writer.delete(entry.key);
        default -> {}
      }
    } catch (Exception failure) {
      throw writerFailure(failure);
    }
  }

  /**
   * Passes on a batch of writes, or of removals, in one call. If that fails, it cancels the entries
   * that the writer left in its collection, and returns the failure.
   */
  @SuppressWarnings("unchecked") // A writer of supertypes of K and V takes entries of K and V.
  @Nullable RuntimeException writeAll(List<PendingEntry<K, V>> entries) {
    if (writer == null) {
      return null;
    }
    // A writer removes each entry that it has written, which must not shift all the others.
    Collection<Cache.Entry<? extends K, ? extends V>> writes = new ArrayDeque<>();
    Collection<K> removals = new LinkedHashSet<>();
    for (PendingEntry<K, V> entry : entries) {
      switch (entry.change()) {
        case WRITE -> writes.add(exported(entry));
        case REMOVE -> removals.add(entry.key);
        default -> {}
      }
    }
    try {
      if (!writes.isEmpty()) {
        ((CacheWriter<K, V>) writer).writeAll(writes);
      }
      if (!removals.isEmpty()) {
        writer.deleteAll(removals);
      }
      return null;
    } catch (Exception failure) {
      Set<K> failed = new HashSet<>(removals);
      writes.forEach(write -> failed.add(write.getKey()));
      entries.stream().filter(entry -> failed.contains(entry.key)).forEach(PendingEntry::cancel);
      return writerFailure(failure);
    }
  }

  private Cache.Entry<K, V> exported(PendingEntry<K, V> entry) {
    return new CacheEntry<>(entry.key, boundary.export(entry.newValue()));
  }

  static CacheLoaderException loaderFailure(Throwable failure) {
    return failure instanceof CacheLoaderException same ? same : new CacheLoaderException(failure);
  }

  private static CacheWriterException writerFailure(Exception failure) {
    return failure instanceof CacheWriterException same ? same : new CacheWriterException(failure);
  }

  void close() {
    Log.closeQuietly(loader);
    Log.closeQuietly(writer);
  }
}
