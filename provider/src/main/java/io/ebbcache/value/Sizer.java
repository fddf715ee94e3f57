package io.ebbcache.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;

/** Estimates the heap that objects hold. */
public final class Sizer {
  private Sizer() {}

  /** Returns the bytes of the object and, for strings and JDK collections, of its contents. */
  public static long sizeOf(Object root) {
    long size = shallowSizeOf(root.getClass());
    if (root instanceof String text) {
      return size + align(16L + text.length());
    } else if (root instanceof byte[] bytes) {
      return align(16L + bytes.length);
    } else if (root instanceof Collection<?> items) {
      return size + 16 + items.stream().mapToLong(item -> 4 + sizeOf(item)).sum();
    } else if (root instanceof Map<?, ?> map) {
      return size + 32L * map.size() + sizeOf(map.keySet()) + sizeOf(map.values());
    }
    return size;
  }

  /** Returns the bytes of one instance, without what it refers to. */
  public static long shallowSizeOf(Class<?> type) {
    long size = 12;
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          size += field.getType() == long.class || field.getType() == double.class ? 8 : 4;
        }
      }
    }
    return align(size);
  }

  /** Returns the bytes of one reference. */
  public static int referenceSize() {
    return 4;
  }

  private static long align(long size) {
    return (size + 7) & -8;
  }
}
