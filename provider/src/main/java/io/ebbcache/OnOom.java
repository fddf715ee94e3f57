package io.ebbcache;

/** What a write does when there is no room for it and nothing left to evict. */
public enum OnOom {
  /** Throws {@link CacheOutOfMemoryException} and changes nothing. */
  THROW,
  /** Returns normally: the value is not cached, and the key's old value is dropped. */
  SKIP
}
