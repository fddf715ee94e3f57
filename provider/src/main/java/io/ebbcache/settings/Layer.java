package io.ebbcache.settings;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.cache.CacheException;

/** The parsed values from one source, within which a key may repeat only with the same value. */
final class Layer {
  /**
   * A key and its value as they were written.
   *
   * @param line the line in the file, or 0 if the source has no lines
   */
  record Assignment(String key, String value, int line) {}

  private record Parsed(Object value, Assignment from) {}

  private final String source;
  private final Map<ManagerKey, Parsed> manager = new EnumMap<>(ManagerKey.class);
  private final Map<String, Map<CacheKey, Parsed>> caches = new LinkedHashMap<>();

  /** Makes an empty layer whose errors name this source. */
  Layer(String source) {
    this.source = source;
  }

  /** Parses and keeps an assignment, or throws a {@link CacheException} that says what is wrong. */
  void add(Assignment assignment) {
    try {
      Key key = Key.parse(assignment.key());
      if (key instanceof Key.OfManager of) {
        put(manager, of.key(), of.key().parse(assignment.value()), assignment);
      } else if (key instanceof Key.OfCache of) {
        put(rowOf(caches, of.name()), of.key(), of.key().parse(assignment.value()), assignment);
      } else {
        throw new IllegalArgumentException("no such key; " + Key.advice(assignment.key()));
      }
    } catch (IllegalArgumentException e) {
      throw error(assignment.key(), assignment.line(), String.valueOf(e.getMessage()));
    }
  }

  CacheException error(String key, int line, String problem) {
    String place = line == 0 ? source : source + ", line " + line;
    return new CacheException("Bad setting " + Text.quoted(key) + " in " + place + ": " + problem);
  }

  /** Writes this layer's values over those of the layers below it. */
  void overlay(
      Map<ManagerKey, Object> managerValues, Map<String, Map<CacheKey, Object>> cacheValues) {
    copy(manager, managerValues);
    for (Map.Entry<String, Map<CacheKey, Parsed>> cache : caches.entrySet()) {
      copy(cache.getValue(), rowOf(cacheValues, cache.getKey()));
    }
  }

  private static <K> void put(Map<K, Parsed> values, K key, Object value, Assignment assignment) {
    Parsed earlier = values.putIfAbsent(key, new Parsed(value, assignment));
    if (earlier != null && !earlier.value().equals(value)) {
      Assignment other = earlier.from();
      String place = other.line() == 0 ? Text.quoted(other.key()) : "line " + other.line();
      if (value instanceof Secret || value instanceof RedisUri) {
        throw new IllegalArgumentException("it differs from " + place + "; keep one of them");
      }
      throw new IllegalArgumentException(
          String.format(
              "it is %s here but %s in %s; keep one of them",
              Text.quoted(Text.bare(assignment.value())),
              Text.quoted(Text.bare(other.value())),
              place));
    }
  }

  private static <K> void copy(Map<K, Parsed> from, Map<K, Object> to) {
    for (Map.Entry<K, Parsed> entry : from.entrySet()) {
      to.put(entry.getKey(), entry.getValue().value());
    }
  }

  private static <V> Map<CacheKey, V> rowOf(Map<String, Map<CacheKey, V>> rows, String name) {
    Map<CacheKey, V> row = rows.get(name);
    if (row == null) {
      row = new EnumMap<>(CacheKey.class);
      rows.put(name, row);
    }
    return row;
  }
}
