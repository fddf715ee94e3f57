package io.ebbcache.redis.codec;

import io.ebbcache.value.Layout;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * The classes that may be built from the server's bytes. Whoever can write to the server chooses
 * those bytes, and building an object runs its class's code. The codecs apply the same list when
 * they write, so that a user hears of a missing class at the put.
 */
public final class AllowList {
  /** These packages hold values only. Their subpackages are not included. */
  private static final Set<String> JDK_PACKAGES =
      Set.of(
          "java.math",
          "java.time",
          "java.time.chrono",
          "java.time.temporal",
          "java.time.zone",
          "java.util",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks"); // ConcurrentHashMap's serial form names them.

  /** Each name covers a package with its subpackages, or a class with its nested classes. */
  private static final List<String> WELL_KNOWN =
      List.of(
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Character",
          "java.lang.Double",
          "java.lang.Enum",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Number",
          "java.lang.Short",
          "java.lang.String",
          "java.lang.StringBuffer",
          "java.lang.StringBuilder",
          "java.net.URI",
          "java.sql.Date",
          "java.sql.Time",
          "java.sql.Timestamp",
          "java.util.concurrent.ConcurrentHashMap",
          "sun.util.calendar.ZoneInfo",
          HibernateTypes.class.getName(),
          "org.hibernate.bytecode.enhance.spi.LazyPropertyInitializer",
          "org.hibernate.cache",
          "org.hibernate.collection.spi",
          "org.hibernate.internal.util.compare",
          "org.hibernate.property.access.internal.PropertyAccessStrategyBackRefImpl",
          "org.hibernate.query.internal.QueryParameterBindingsImpl",
          "org.hibernate.sql.results.jdbc.internal.CachedJdbcValuesMetadata",
          "org.hibernate.type",
          "org.springframework.cache.interceptor.SimpleKey",
          "org.springframework.cache.support.NullValue",
          "org.springframework.data.domain");

  private final ClassLoader loader;
  private final List<String> packages;
  private final List<Class<?>> supertypes;
  private final Set<Class<?>> reachable = new HashSet<>();
  private final Set<Class<?>> allowed = ConcurrentHashMap.newKeySet();

  /** Every value names its classes anew, and the JVM's own lookup is slow. */
  private final Map<String, Class<?>> loaded = new ConcurrentHashMap<>();

  private AllowList(ClassLoader loader, Collection<Class<?>> declaredTypes, List<String> packages) {
    this.loader = loader;
    this.packages = List.copyOf(packages);
    this.supertypes = declaredTypes.stream().filter(type -> !Layout.isJdk(type)).toList();
    declaredTypes.forEach(this::reach);
  }

  /**
   * Returns a list of the JDK's value types, what Spring and Hibernate cache, the named packages
   * with their subpackages, and the declared types with the types that their fields name. A
   * declared type brings its subtypes unless it is the JDK's, so {@code Object} brings nothing.
   */
  public static AllowList of(
      ClassLoader loader, Collection<Class<?>> declaredTypes, List<String> packages) {
    return new AllowList(loader, declaredTypes, packages);
  }

  /** Finds a class through the manager's loader, and runs none of its code. */
  Class<?> load(String name) throws ClassNotFoundException {
    Class<?> type = loaded.get(name);
    if (type == null) {
      type = Class.forName(name, false, loader);
      loaded.put(name, type);
    }
    return type;
  }

  /** Throws unless instances of the class may be built. */
  void require(Class<?> type) {
    if (allowed.contains(type)) {
      return;
    }
    if (!allows(type)) {
      String remedy = type.getPackageName().isEmpty() ? type.getName() : type.getPackageName();
      throw new CacheException(
          type.getName()
              + " is not allowed in a cache on Redis, because reading it back would run its code."
              + " If you trust it, add "
              + remedy
              + " to redis-allowed-packages.");
    }
    allowed.add(type);
  }

  /** The same for a class that a serialization stream names, perhaps only as a {@code Class}. */
  void requireIfSerializable(Class<?> type) {
    if (Serializable.class.isAssignableFrom(type) && !type.isInterface()) {
      require(type);
    }
  }

  private boolean allows(Class<?> type) {
    return type.isArray() // Each element is checked by itself.
        || Enum.class.isAssignableFrom(type)
        || JDK_PACKAGES.contains(type.getPackageName())
        || isConcurrentCollection(type)
        || isNamedBy(WELL_KNOWN, type)
        || isNamedBy(packages, type)
        || isReachable(type)
        || supertypes.stream().anyMatch(supertype -> supertype.isAssignableFrom(type));
  }

  /** A nested class counts with its outer class, whose serial form it often is. */
  private boolean isReachable(@Nullable Class<?> type) {
    return type != null && (reachable.contains(type) || isReachable(type.getDeclaringClass()));
  }

  private static boolean isConcurrentCollection(Class<?> type) {
    return type.getPackageName().equals("java.util.concurrent")
        && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
  }

  private static boolean isNamedBy(List<String> names, Class<?> type) {
    String name = type.getName();
    return names.stream()
        .anyMatch(n -> name.equals(n) || name.startsWith(n + '.') || name.startsWith(n + '$'));
  }

  private void reach(@Nullable Type type) {
    if (type instanceof Class<?> plain) {
      reachClass(plain);
    } else if (type instanceof ParameterizedType generic) {
      reach(generic.getRawType());
      List.of(generic.getActualTypeArguments()).forEach(this::reach);
    } else if (type instanceof GenericArrayType array) {
      reach(array.getGenericComponentType());
    } else if (type instanceof WildcardType wildcard) {
      List.of(wildcard.getUpperBounds()).forEach(this::reach);
    }
  }

  private void reachClass(Class<?> type) {
    if (!reachable.add(type)) {
      return;
    }
    reach(type.getComponentType());
    reach(type.getGenericSuperclass());
    if (Layout.isJdk(type)) {
      return;
    }
    if (type.isSealed()) {
      List.of(type.getPermittedSubclasses()).forEach(this::reach);
    }
    if (type.isRecord() || Serializable.class.isAssignableFrom(type)) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          reach(field.getGenericType());
        }
      }
    }
  }
}
