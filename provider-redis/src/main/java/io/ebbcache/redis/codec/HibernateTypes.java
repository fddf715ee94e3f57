package io.ebbcache.redis.codec;

import java.io.InvalidClassException;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the column types that Hibernate puts in the cached result of a native query. Some
 * cannot be serialized, and Hibernate compares the others by identity: given copies, version 7 runs
 * the query again, and version 6 registers a new type on every hit.
 */
final class HibernateTypes {
  private static final String PACKAGE = "org.hibernate.type.";
  private static final String BASIC = PACKAGE + "internal.BasicTypeImpl";

  private static final ClassValue<Optional<Object>> SINGLETONS =
      new ClassValue<>() {
        @Override
        protected Optional<Object> computeValue(Class<?> type) {
          try {
            return Optional.ofNullable(type.getField("INSTANCE").get(null));
          } catch (ReflectiveOperationException e) {
            return Optional.empty();
          }
        }
      };

  /** Reads back as the class's {@code INSTANCE}. Its name is part of the stored format. */
  record Singleton(Class<?> type) implements Serializable {
    private Object readResolve() throws ObjectStreamException {
      return singleton(type)
          .orElseThrow(() -> new InvalidClassException(type + " has no INSTANCE"));
    }
  }

  /** Reads back as a new {@code BasicTypeImpl}. Its name is part of the stored format. */
  record Basic(Class<?> type, Object javaType, Object jdbcType) implements Serializable {
    private Object readResolve() throws ObjectStreamException {
      try {
        ClassLoader loader = type.getClassLoader();
        return Class.forName(BASIC, true, loader)
            .getConstructor(
                Class.forName(PACKAGE + "descriptor.java.JavaType", false, loader),
                Class.forName(PACKAGE + "descriptor.jdbc.JdbcType", false, loader))
            .newInstance(javaType, jdbcType);
      } catch (ReflectiveOperationException e) {
        throw new InvalidClassException(BASIC, e.toString());
      }
    }
  }

  private HibernateTypes() {}

  /** Returns what to write in place of the object, which mostly is the object itself. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable Object substitute(Object object) throws InvalidClassException {
    Class<?> type = object.getClass();
    if (!isDescriptor(type)) {
      return object;
    } else if (type.getName().endsWith("ConvertedBasicTypeImpl")) {
      return null; // It holds the application's converter. Hibernate takes this for a miss.
    } else if (type.getName().endsWith("BasicTypeImpl")) {
      return new Basic(type, ask(object, "getJavaTypeDescriptor"), ask(object, "getJdbcType"));
    }
    return singleton(type).orElse(null) == object ? new Singleton(type) : object;
  }

  private static Object ask(Object type, String getter) throws InvalidClassException {
    try {
      return type.getClass().getMethod(getter).invoke(type);
    } catch (ReflectiveOperationException e) {
      throw new InvalidClassException(type.getClass().getName(), e.toString());
    }
  }

  private static Optional<Object> singleton(Class<?> type) {
    return isDescriptor(type) ? SINGLETONS.get(type) : Optional.empty();
  }

  private static boolean isDescriptor(Class<?> type) {
    return type.getName().startsWith(PACKAGE);
  }
}
