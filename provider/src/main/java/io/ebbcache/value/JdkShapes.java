package io.ebbcache.value;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of arrays and of the JDK's common classes, which are copied through their public
 * methods. They match exact classes only: a subclass may load its contents when it is read.
 */
final class JdkShapes {
  private static final int DEFAULT_TABLE = 16;

  private JdkShapes() {}

  @SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
  static @Nullable Shape find(Class<?> type) {
    if (type.isArray()) {
      return type.componentType().isPrimitive() ? new Leaf(JdkShapes::copyPrimitives) : new Slots();
    }
    return switch (type.getName()) {
      case "java.util.Date" -> new Leaf(date -> new Date(((Date) date).getTime()));
      case "java.sql.Date", "java.sql.Time", "java.sql.Timestamp" ->
          new Leaf(date -> ((Date) date).clone());
      case "java.util.concurrent.atomic.AtomicBoolean" ->
          new Leaf(flag -> new AtomicBoolean(((AtomicBoolean) flag).get()));
      case "java.util.concurrent.atomic.AtomicInteger" ->
          new Leaf(count -> new AtomicInteger(((AtomicInteger) count).get()));
      case "java.util.concurrent.atomic.AtomicLong" ->
          new Leaf(count -> new AtomicLong(((AtomicLong) count).get()));
      case "java.util.RegularEnumSet", "java.util.JumboEnumSet" -> new EnumBits();

      case "java.util.ArrayList" -> new IndexedList();
      case "java.util.LinkedList" -> new Elements(list -> new LinkedList<>());
      case "java.util.ArrayDeque" -> new Elements(deque -> new ArrayDeque<>(deque.size()));
      case "java.util.HashSet" -> new Elements(set -> new HashSet<>(table(set.size())));
      case "java.util.LinkedHashSet" -> new Elements(set -> new LinkedHashSet<>(table(set.size())));
      case "java.util.TreeSet" -> new Elements(set -> blankTree((TreeSet<?>) set));

      case "java.util.HashMap" -> new Entries(map -> new HashMap<>(table(map.size())));
      case "java.util.concurrent.ConcurrentHashMap" ->
          new Entries(map -> new ConcurrentHashMap<>());
      // Only a clone knows the original's access order, or its key type.
      case "java.util.LinkedHashMap" ->
          new Entries(map -> cleared(((LinkedHashMap<?, ?>) map).clone()));
      case "java.util.EnumMap" -> new Entries(map -> cleared(((EnumMap<?, ?>) map).clone()));
      case "java.util.TreeMap" -> new Entries(map -> blankTree((TreeMap<?, ?>) map));

      default -> findUnmodifiable(type);
    };
  }

  private static @Nullable Shape findUnmodifiable(Class<?> type) {
    return switch (type.getName()) {
      case "java.util.ImmutableCollections$List12",
          "java.util.ImmutableCollections$ListN",
          "java.util.ImmutableCollections$SubList" ->
          new RebuiltShape(JdkShapes::elements, JdkShapes::listLike);
      case "java.util.ImmutableCollections$Set12", "java.util.ImmutableCollections$SetN" ->
          new RebuiltShape(JdkShapes::elements, (set, parts) -> Set.of(parts));
      case "java.util.ImmutableCollections$Map1", "java.util.ImmutableCollections$MapN" ->
          new RebuiltShape(JdkShapes::keysAndValues, (map, parts) -> mapOf(parts));
      case "java.util.Collections$SingletonList" ->
          new RebuiltShape(
              JdkShapes::elements, (list, parts) -> Collections.singletonList(parts[0]));
      case "java.util.Collections$SingletonSet" ->
          new RebuiltShape(JdkShapes::elements, (set, parts) -> Collections.singleton(parts[0]));
      case "java.util.Collections$SingletonMap" ->
          new RebuiltShape(
              JdkShapes::keysAndValues,
              (map, parts) -> Collections.singletonMap(parts[0], parts[1]));
      case "java.util.Optional" ->
          new RebuiltShape(value -> ((Optional<?>) value).stream().toArray(), RebuiltShape.REFUSE);
      case "java.util.KeyValueHolder" ->
          new RebuiltShape(entry -> keyAndValue((Map.Entry<?, ?>) entry), RebuiltShape.REFUSE);
      default -> null;
    };
  }

  private static Object copyPrimitives(Object array) {
    if (array instanceof byte[] bytes) {
      return bytes.clone();
    }
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().componentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  private static int table(int size) {
    return Math.max(DEFAULT_TABLE, (int) Math.ceil(size / 0.75));
  }

  private static Object cleared(Object map) {
    ((Map<?, ?>) map).clear();
    return map;
  }

  private static Object blankTree(SortedSet<?> set) {
    return canCompare(set.comparator(), set) ? new TreeSet<>(set.comparator()) : Shape.PENDING;
  }

  private static Object blankTree(SortedMap<?, ?> map) {
    return canCompare(map.comparator(), map.keySet())
        ? new TreeMap<>(map.comparator())
        : Shape.PENDING;
  }

  /**
   * A cycle can leave a mutable key half copied; only serialization builds a tree without looking.
   */
  private static boolean canCompare(@Nullable Comparator<?> comparator, Set<?> keys) {
    return Shapes.isShared(comparator) && keys.stream().allMatch(Shapes::isShared);
  }

  /**
   * Lists from {@code Stream.toList} allow null, which {@code copyOf} shows by not returning them.
   */
  @SuppressWarnings("ReferenceEquality")
  private static Object listLike(Object original, @Nullable Object[] parts) {
    List<?> list = (List<?>) original;
    boolean allowsNull = Arrays.asList(parts).contains(null) || List.copyOf(list) != list;
    return allowsNull ? Arrays.stream(parts).toList() : List.of(parts);
  }

  @SuppressWarnings("NullAway") // Map.of holds no null.
  private static Object mapOf(@Nullable Object[] parts) {
    Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[parts.length / 2];
    Arrays.setAll(entries, i -> Map.entry(parts[2 * i], parts[2 * i + 1]));
    return Map.ofEntries(entries);
  }

  private static @Nullable Object[] elements(Object collection) {
    return ((Collection<?>) collection).toArray();
  }

  private static @Nullable Object[] keyAndValue(Map.Entry<?, ?> entry) {
    return new @Nullable Object[] {entry.getKey(), entry.getValue()};
  }

  private static @Nullable Object[] keysAndValues(Object original) {
    Map<?, ?> map = (Map<?, ?>) original;
    List<@Nullable Object> parts = new ArrayList<>(2 * map.size());
    map.forEach(
        (key, value) -> {
          parts.add(key);
          parts.add(value);
        });
    return parts.toArray();
  }

  /** An object that refers to nothing mutable, so that its blank is already the copy. */
  private static class Leaf extends Shape {
    private final UnaryOperator<Object> copy;

    Leaf(UnaryOperator<Object> copy) {
      this.copy = copy;
    }

    @Override
    Object blank(Object original) {
      return copy.apply(original);
    }

    @Override
    Object fill(Object original, Object blank, GraphCopy graph) {
      return blank;
    }
  }

  private static final class EnumBits extends Leaf {
    EnumBits() {
      super(set -> ((EnumSet<?>) set).clone());
    }

    @Override
    Object fill(Object original, Object blank, GraphCopy graph) {
      graph.replacements().known("java.util.EnumSet$SerializationProxy");
      return blank;
    }
  }

  private static final class Slots extends Shape {
    @Override
    Object blank(Object original) {
      return Array.newInstance(original.getClass().componentType(), parts(original).length);
    }

    @Override
    Object fill(Object original, Object blank, GraphCopy graph) {
      graph.copyInto(parts(blank), parts(original));
      return blank;
    }

    @Override
    @Nullable Object[] parts(Object original) {
      return (Object[]) original;
    }
  }

  /** A collection whose blank is empty, or {@code PENDING} if this instance must be serialized. */
  private static class Elements extends Shape {
    private final Function<Collection<?>, Object> blank;

    Elements(Function<Collection<?>, Object> blank) {
      this.blank = blank;
    }

    @Override
    Object blank(Object original) {
      return blank.apply((Collection<?>) original);
    }

    @Override
    @SuppressWarnings("unchecked")
    @Nullable Object fill(Object original, Object blank, GraphCopy graph) {
      if (blank == PENDING) {
        return graph.serialize(original);
      }
      for (Object element : elements(original)) {
        ((Collection<@Nullable Object>) blank).add(graph.copy(element));
      }
      return blank;
    }

    @Override
    @Nullable Object[] parts(Object original) {
      return elements(original);
    }
  }

  /** The commonest collection has a loop of its own, which looks up a run of one class once. */
  private static final class IndexedList extends Shape {
    @Override
    Object blank(Object original) {
      return new ArrayList<>(((ArrayList<?>) original).size());
    }

    @Override
    @SuppressWarnings("unchecked")
    Object fill(Object original, Object blank, GraphCopy graph) {
      var copy = (ArrayList<@Nullable Object>) blank;
      Class<?> type = String.class;
      Shape shape = SHARED;
      for (Object element : (ArrayList<?>) original) {
        if (element != null && element.getClass() != type) {
          type = element.getClass();
          shape = Shapes.of(type);
        }
        copy.add(element == null ? null : graph.copy(element, shape));
      }
      return copy;
    }

    @Override
    @Nullable Object[] parts(Object original) {
      return elements(original);
    }
  }

  /** A map whose blank is empty, or {@code PENDING} if this instance must be serialized. */
  private static final class Entries extends Shape {
    private final Function<Map<?, ?>, Object> blank;

    Entries(Function<Map<?, ?>, Object> blank) {
      this.blank = blank;
    }

    @Override
    Object blank(Object original) {
      return blank.apply((Map<?, ?>) original);
    }

    @Override
    @SuppressWarnings("unchecked")
    @Nullable Object fill(Object original, Object blank, GraphCopy graph) {
      if (blank == PENDING) {
        return graph.serialize(original);
      }
      var copy = (Map<@Nullable Object, @Nullable Object>) blank;
      ((Map<?, ?>) original).forEach((key, value) -> copy.put(graph.copy(key), graph.copy(value)));
      return copy;
    }

    @Override
    @Nullable Object[] parts(Object original) {
      return keysAndValues(original);
    }
  }
}
