package io.ebbcache.value;

import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An identity map that scans its first few entries. Most cached graphs are small, and an object's
 * first identity hash is a call into the JVM that costs more than copying the object.
 */
final class IdentityTable {
  private static final int FIRST_PAIRS = 8;
  private static final int MOST_SCANNED_PAIRS = 64;

  private Object[] pairs = new Object[2 * FIRST_PAIRS];
  private int used;
  private @Nullable IdentityHashMap<Object, Object> hashed;

  @Nullable Object get(Object key) {
    if (hashed != null) {
      return hashed.get(key);
    }
    int index = indexOf(key);
    return index < 0 ? null : pairs[index + 1];
  }

  /** Maps a key that is absent. */
  void add(Object key, Object value) {
    if (used == pairs.length) {
      grow();
    }
    if (hashed != null) {
      hashed.put(key, value);
    } else {
      pairs[used] = key;
      pairs[used + 1] = value;
      used += 2;
    }
  }

  /** Maps a key that is present. */
  void replace(Object key, Object value) {
    if (hashed != null) {
      hashed.put(key, value);
    } else {
      pairs[indexOf(key) + 1] = value;
    }
  }

  private int indexOf(Object key) {
    for (int i = used - 2; i >= 0; i -= 2) {
      if (pairs[i] == key) {
        return i;
      }
    }
    return -1;
  }

  private void grow() {
    if (used < 2 * MOST_SCANNED_PAIRS) {
      pairs = Arrays.copyOf(pairs, 2 * used);
      return;
    }
    IdentityHashMap<Object, Object> map = new IdentityHashMap<>(4 * MOST_SCANNED_PAIRS);
    for (int i = 0; i < used; i += 2) {
      map.put(pairs[i], pairs[i + 1]);
    }
    hashed = map;
    used = 0;
  }
}
