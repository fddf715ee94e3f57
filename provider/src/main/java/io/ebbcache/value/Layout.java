package io.ebbcache.value;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instance fields of a class in the order of Java serialization: a superclass's first, then by
 * name.
 *
 * @param fields all of them
 * @param closed those that their module keeps from reflection; the others are made accessible
 */
public record Layout(List<Field> fields, List<Field> closed) {
  private static final PerClass<Layout> LAYOUTS = new PerClass<>(Layout::inspect);

  static Layout of(Class<?> type) {
    return LAYOUTS.get(type);
  }

  /** Returns the class and its superclasses, from the top down. */
  static List<Class<?>> lineage(Class<?> type) {
    List<Class<?>> lineage = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      lineage.add(0, level);
    }
    return lineage;
  }

  /** Returns whether the class belongs to the JDK. */
  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  static boolean isOpen(Class<?> type) {
    return type.getModule().isOpen(type.getPackageName(), Layout.class.getModule());
  }

  /** Returns the values of accessible fields. */
  static @Nullable Object[] read(Field[] fields, Object owner) {
    @Nullable Object[] values = new Object[fields.length];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = fields[i].get(owner);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return values;
  }

  private static Layout inspect(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level : lineage(type)) {
      Arrays.stream(level.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .sorted(Comparator.comparing(Field::getName))
          .forEach(fields::add);
    }
    return new Layout(fields, fields.stream().filter(field -> !field.trySetAccessible()).toList());
  }
}
