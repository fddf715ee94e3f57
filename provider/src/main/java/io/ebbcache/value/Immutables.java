package io.ebbcache.value;

import java.io.Externalizable;
import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Clock;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.Chronology;
import java.util.Collections;
import java.util.Currency;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which classes are deeply immutable. Every answer is for one exact class. */
final class Immutables {
  private static final Set<Class<?>> JDK_VALUES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class,
          MathContext.class,
          UUID.class,
          Locale.class,
          Currency.class,
          Pattern.class,
          URI.class,
          File.class,
          Inet4Address.class,
          Inet6Address.class,
          Class.class,
          StackTraceElement.class,
          String.CASE_INSENSITIVE_ORDER.getClass(),
          Collections.reverseOrder().getClass(),
          Collections.emptyList().getClass(),
          Collections.emptySet().getClass(),
          Collections.emptyMap().getClass());

  private Immutables() {}

  /** Recognizes the commonest immutable values without a look-up. */
  static boolean isCommon(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value.getClass() == BigDecimal.class;
  }

  /** Tells whether every instance is deeply immutable. */
  static boolean always(Class<?> type) {
    return always(type, new HashSet<>());
  }

  /** Tells whether everything that a field of this type can hold is deeply immutable. */
  static boolean alwaysIn(Class<?> fieldType) {
    return alwaysIn(fieldType, new HashSet<>());
  }

  /**
   * Tells whether an instance is deeply immutable if what its fields hold is. A class that gives
   * serialization something to do, a hook to run or a field to reset, is not taken as such.
   */
  static boolean shallowly(Class<?> type) {
    if (type.isArray() || ClassLoader.class.isAssignableFrom(type)) {
      return false; // Reflection shows no fields for these.
    }
    var fields = Layout.of(type).fields();
    if (!fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))) {
      return false;
    }
    return !Serializable.class.isAssignableFrom(type)
        || (fields.stream().allMatch(Immutables::isSerialized)
            && !Hooks.customizeWriting(type)
            && !Hooks.customizeReading(type));
  }

  static boolean isSerialized(Field field) {
    return !Modifier.isTransient(field.getModifiers())
        && Serializable.class.isAssignableFrom(field.getDeclaringClass());
  }

  private static boolean always(Class<?> type, Set<Class<?>> enclosing) {
    if (Enum.class.isAssignableFrom(type) || isJdkValue(type)) {
      return true;
    }
    if (!shallowly(type) || !enclosing.add(type)) {
      return false;
    }
    boolean immutable =
        Layout.of(type).fields().stream().allMatch(field -> alwaysIn(field.getType(), enclosing));
    enclosing.remove(type);
    return immutable;
  }

  private static boolean alwaysIn(Class<?> fieldType, Set<Class<?>> enclosing) {
    return fieldType.isPrimitive()
        || fieldType.isEnum()
        || (Modifier.isFinal(fieldType.getModifiers()) && always(fieldType, enclosing));
  }

  private static boolean isJdkValue(Class<?> type) {
    if (type.isArray() || !Layout.isJdk(type)) {
      return false;
    }
    return JDK_VALUES.contains(type)
        || (type.getPackageName().equals("java.time") && isTimeValue(type))
        || Stream.of(Charset.class, Path.class, ChronoLocalDate.class, Chronology.class)
            .anyMatch(family -> family.isAssignableFrom(type));
  }

  private static boolean isTimeValue(Class<?> type) {
    return Modifier.isFinal(type.getModifiers())
        && !Clock.class.isAssignableFrom(type)
        && !Externalizable.class.isAssignableFrom(type);
  }
}
