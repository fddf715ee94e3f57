package io.ebbcache.settings;

import org.jspecify.annotations.Nullable;

/** A whole key, such as {@code hz} or {@code cache.books.ttl}, and advice for text that is none. */
sealed interface Key {
  String CACHE_PREFIX = "cache.";

  record OfManager(ManagerKey key) implements Key {}

  /** The key of the caches that a name or glob matches. */
  record OfCache(String name, CacheKey key) implements Key {}

  /** Returns the key that the text spells, or null. */
  static @Nullable Key parse(String text) {
    String name = cacheName(text);
    if (name == null) {
      ManagerKey key = Spelling.find(text, ManagerKey.values());
      return key == null ? null : new OfManager(key);
    }
    CacheKey key = Spelling.find(lastPart(text), CacheKey.values());
    return key == null ? null : new OfCache(Glob.normalize(name), key);
  }

  static boolean hasCachePrefix(String text) {
    return text.regionMatches(true, 0, CACHE_PREFIX, 0, CACHE_PREFIX.length());
  }

  /** Returns whether text that is not a key can only have been meant as a cache's key. */
  static boolean isMistyped(String text) {
    String name = cacheName(text);
    return name != null
        && (Glob.isGlob(name) || Spelling.nearest(lastPart(text), CacheKey.values()) != null);
  }

  /** Returns whether text that is not a key may have been meant as one. */
  static boolean isSuspect(String text) {
    return hasCachePrefix(text)
        || text.startsWith("ebb.")
        || Spelling.nearest(text, ManagerKey.values()) != null;
  }

  /** Returns what to write in place of text that is not a key. */
  static String advice(String text) {
    String word = lastPart(text);
    ManagerKey managerKey = Spelling.nearest(word, ManagerKey.values());
    CacheKey cacheKey = Spelling.nearest(word, CacheKey.values());
    if (cacheName(text) != null) {
      if (cacheKey != null) {
        String start = text.substring(0, text.length() - word.length());
        return "did you mean " + Text.quoted(start + cacheKey) + "?";
      }
      return managerKey != null
          ? managerKey + " is set for the whole manager, with no prefix"
          : "a cache's keys are " + Spelling.list(CacheKey.values());
    }
    if (managerKey != null && (cacheKey == null || !Glob.isGlob(text))) {
      return "did you mean '" + managerKey + "'?";
    }
    if (cacheKey != null) {
      return "write cache.<name>." + cacheKey + ", or cache.*." + cacheKey + " for every cache";
    }
    return "the keys are " + Spelling.list(ManagerKey.values()) + " and cache.<name or glob>.<key>";
  }

  private static @Nullable String cacheName(String text) {
    int end = text.lastIndexOf('.');
    return hasCachePrefix(text) && end > CACHE_PREFIX.length()
        ? text.substring(CACHE_PREFIX.length(), end)
        : null;
  }

  private static String lastPart(String text) {
    return text.substring(text.lastIndexOf('.') + 1);
  }
}
