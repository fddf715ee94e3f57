package io.ebbcache.value;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a class's serialization hooks through {@code sun.reflect.ReflectionFactory}, which the JDK
 * exports for this purpose. It is called by reflection because javac's warning about naming it
 * cannot be suppressed.
 */
public final class Hooks {
  private static final @Nullable Object FACTORY = factory();

  private Hooks() {}

  /** Returns the constructor that deserialization runs, or null if there is none. */
  public static @Nullable Constructor<?> constructor(Class<?> type) {
    return (Constructor<?>) ask("newConstructorForSerialization", type);
  }

  /** Returns the class's own {@code readObject}, with erased types. */
  static @Nullable MethodHandle readObject(Class<?> level) {
    return find("readObject", level);
  }

  /** Returns the class's own or inherited {@code readResolve}, with erased types. */
  static @Nullable MethodHandle readResolve(Class<?> type) {
    return find("readResolve", type);
  }

  /** Tells whether a serializable class may write anything other than its fields. */
  static boolean customizeWriting(Class<?> type) {
    return customizeWriting(type, Serializable.class::isAssignableFrom);
  }

  /** Tells the same, leaving aside the {@code writeObject} of its superclasses in the JDK. */
  static boolean applicationCustomizesWriting(Class<?> type) {
    return customizeWriting(type, level -> !Layout.isJdk(level));
  }

  private static boolean customizeWriting(Class<?> type, Predicate<Class<?>> levels) {
    return FACTORY == null
        || Externalizable.class.isAssignableFrom(type)
        || find("writeReplace", type) != null
        || Layout.lineage(type).stream()
            .filter(levels)
            .anyMatch(level -> find("writeObject", level) != null || listsItsFields(level));
  }

  /** Tells whether a serializable class takes part in its own deserialization. */
  static boolean customizeReading(Class<?> type) {
    return readResolve(type) != null
        || Layout.lineage(type).stream().anyMatch(level -> readObject(level) != null);
  }

  private static boolean listsItsFields(Class<?> level) {
    return Arrays.stream(level.getDeclaredFields())
        .anyMatch(field -> field.getName().equals("serialPersistentFields"));
  }

  private static @Nullable MethodHandle find(String name, Class<?> type) {
    var hook = (MethodHandle) ask(name + "ForSerialization", type);
    return hook == null ? null : hook.asType(hook.type().erase());
  }

  private static @Nullable Object ask(String question, Class<?> type) {
    if (FACTORY == null || !Serializable.class.isAssignableFrom(type)) {
      return null;
    }
    try {
      return FACTORY.getClass().getMethod(question, Class.class).invoke(FACTORY, type);
    } catch (ReflectiveOperationException e) {
      throw Uncopyable.because(e);
    }
  }

  private static @Nullable Object factory() {
    try {
      return Class.forName("sun.reflect.ReflectionFactory")
          .getMethod("getReflectionFactory")
          .invoke(null);
    } catch (ReflectiveOperationException e) {
      return null; // A runtime without jdk.unsupported: Java serialization does the work.
    }
  }
}
