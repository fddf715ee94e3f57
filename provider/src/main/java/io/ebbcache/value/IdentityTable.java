package io.ebbcache.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An identity map that only grows, with its entries in the order of their arrival.
 *
 * <p>The first few are found by scanning: most cached graphs are small, and an object's first
 * identity hash is a call into the JVM that costs more than copying the object. After that there is
 * an index, which holds only numbers, so that a large graph neither scatters references for the
 * collector to track nor revisits its objects when the index doubles.
 */
final class IdentityTable {
  private static final int FIRST_PAIRS = 8;
  private static final int MOST_SCANNED_PAIRS = 64;

  private Object[] pairs = new Object[2 * FIRST_PAIRS];
  private int used;

  /** Open addressing: a key's hash in the high half, and its value's position in the low half. */
  private long @Nullable [] index;

  @Nullable Object get(Object key) {
    int position = positionOfValue(key);
    return position == 0 ? null : pairs[position];
  }

  /** Maps a key that is absent. */
  void add(Object key, Object value) {
    if (used == pairs.length) {
      grow();
    }
    pairs[used] = key;
    pairs[used + 1] = value;
    if (index != null) {
      insert(index, slotFor(used));
    }
    used += 2;
  }

  /** Maps a key that is present. */
  void replace(Object key, Object value) {
    pairs[positionOfValue(key)] = value;
  }

  /** Returns zero for an absent key. */
  private int positionOfValue(Object key) {
    if (index != null) {
      return lookUp(index, key);
    }
    for (int i = 0; i < used; i += 2) {
      if (pairs[i] == key) {
        return i + 1;
      }
    }
    return 0;
  }

  private int lookUp(long[] slots, Object key) {
    int hash = System.identityHashCode(key);
    int mask = slots.length - 1;
    for (int i = hash & mask; slots[i] != 0; i = (i + 1) & mask) {
      int position = (int) slots[i];
      if ((int) (slots[i] >>> 32) == hash && pairs[position - 1] == key) {
        return position;
      }
    }
    return 0;
  }

  private void grow() {
    pairs = Arrays.copyOf(pairs, 2 * used);
    if (used < 2 * MOST_SCANNED_PAIRS) {
      return;
    }
    long[] slots = new long[pairs.length];
    if (index == null) {
      for (int i = 0; i < used; i += 2) {
        insert(slots, slotFor(i));
      }
    } else {
      for (long slot : index) {
        if (slot != 0) {
          insert(slots, slot);
        }
      }
    }
    index = slots;
  }

  private long slotFor(int keyPosition) {
    return (long) System.identityHashCode(pairs[keyPosition]) << 32 | (keyPosition + 1);
  }

  private static void insert(long[] slots, long slot) {
    int mask = slots.length - 1;
    int i = (int) (slot >>> 32) & mask;
    while (slots[i] != 0) {
      i = (i + 1) & mask;
    }
    slots[i] = slot;
  }
}
