package io.ebbcache.value;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.time.chrono.Chronology;
import java.time.zone.ZoneRules;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What an instance of one class weighs, and how to find what it refers to. */
final class Anatomy {
  private static final Anatomy FREE = new Anatomy(0, new Field[0], Contents.NONE);
  private static final PerClass<Anatomy> ANATOMIES = new PerClass<>(Anatomy::study);

  /** The JVM keeps these alive whether or not a cache refers to them. */
  private static final List<Class<?>> OWNED_BY_JVM =
      List.of(
          Class.class,
          ClassLoader.class,
          Module.class,
          Member.class,
          Thread.class,
          ThreadGroup.class,
          Enum.class,
          Boolean.class,
          Byte.class,
          Charset.class,
          Chronology.class,
          Currency.class,
          Locale.class,
          ZoneOffset.class,
          ZoneRules.class);

  private static final List<Object> SINGLETONS =
      List.of(Collections.emptyList(), Collections.emptySet(), Collections.emptyMap());

  private final long bytes;
  private final Field[] references;
  private final Contents contents;

  private Anatomy(long bytes, Field[] references, Contents contents) {
    this.bytes = bytes;
    this.references = references;
    this.contents = contents;
  }

  static Anatomy of(Class<?> type) {
    return ANATOMIES.get(type);
  }

  long bytes() {
    return bytes;
  }

  boolean isLeaf() {
    return references.length == 0 && contents == Contents.NONE;
  }

  /** Tells whether the instance would stay on the heap without the cache. */
  @SuppressWarnings({"ReferenceEquality", "BoxedPrimitiveEquality", "OptionalEquality"})
  boolean isFree(Object instance) {
    if (instance instanceof Integer box) {
      return box == Integer.valueOf(box.intValue());
    } else if (instance instanceof Long box) {
      return box == Long.valueOf(box.longValue());
    } else if (instance instanceof Short box) {
      return box == Short.valueOf(box.shortValue());
    } else if (instance instanceof Character box) {
      return box == Character.valueOf(box.charValue());
    }
    return this == FREE || instance == Optional.empty();
  }

  void open(Object instance, Tally tally) {
    try {
      for (Field reference : references) {
        tally.reach(reference.get(instance));
      }
      contents.count(instance, tally);
    } catch (IllegalAccessException | RuntimeException e) {
      Contents.OPAQUE.count(instance, tally); // Another thread is changing it.
    }
  }

  private static Anatomy study(Class<?> type) {
    if (OWNED_BY_JVM.stream().anyMatch(owned -> owned.isAssignableFrom(type))
        || SINGLETONS.stream().anyMatch(singleton -> singleton.getClass() == type)
        || HibernateMetadata.isWeightless(type)) {
      return FREE;
    }
    if (type.isArray()) {
      return new Anatomy(0, new Field[0], elements(HeapModel.width(type.componentType())));
    }
    try {
      Layout layout = Layout.of(type);
      Field[] references =
          holdingObjects(layout.fields())
              .filter(field -> !layout.closed().contains(field))
              .toArray(Field[]::new);
      return new Anatomy(HeapModel.instance(type), references, closedContents(type, layout));
    } catch (LinkageError e) {
      return new Anatomy(0, new Field[0], Contents.OPAQUE); // The type of a field is missing.
    }
  }

  private static Contents elements(int width) {
    return (array, tally) -> {
      tally.add(HeapModel.array(Array.getLength(array), width));
      if (array instanceof Object[] elements) {
        for (Object element : elements) {
          tally.reach(element);
        }
      }
    };
  }

  private static Contents closedContents(Class<?> type, Layout layout) {
    // All that AbstractMap holds is two views of the map itself.
    if (holdingObjects(layout.closed()).allMatch(f -> f.getDeclaringClass() == AbstractMap.class)) {
      return Contents.NONE;
    }
    Contents known = JdkCollections.find(type);
    if (known == null) {
      known = JdkValues.find(type);
    }
    if (known != null) {
      return known;
    }
    return isSafeToSerialize(type) ? JdkValues::countSerialized : Contents.OPAQUE;
  }

  /** An open class's own fields are in sight, so its hooks, which might load, need not be run. */
  private static boolean isSafeToSerialize(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && (Layout.isJdk(type)
            || !Layout.isOpen(type)
            || !Hooks.applicationCustomizesWriting(type));
  }

  private static Stream<Field> holdingObjects(List<Field> fields) {
    return fields.stream().filter(field -> !field.getType().isPrimitive());
  }
}
