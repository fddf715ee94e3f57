package io.ebbcache.value;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import javax.cache.CacheException;

/** Copies keys and values for store-by-value. */
public final class Copier {
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(String.class, Integer.class, Long.class, Double.class, Boolean.class);

  private Copier() {}

  /** Returns what serializing the value and reading it back would give. */
  @SuppressWarnings("unchecked")
  public static <T> T copy(T value) {
    if (IMMUTABLE.contains(value.getClass())) {
      return value;
    }
    Queue<Class<?>> classes = new ArrayDeque<>();
    var bytes = new ByteArrayOutputStream();
    try {
      try (var out =
          new ObjectOutputStream(bytes) {
            @Override
            protected void annotateClass(Class<?> type) {
              classes.add(type);
            }
          }) {
        out.writeObject(value);
      }
      try (var in =
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass descriptor) {
              return classes.remove();
            }
          }) {
        return (T) in.readObject();
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new CacheException(
          "Cannot copy " + value.getClass().getName() + " for store-by-value: " + e, e);
    }
  }
}
