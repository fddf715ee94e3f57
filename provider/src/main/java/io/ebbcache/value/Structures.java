package io.ebbcache.value;

import static io.ebbcache.value.HeapModel.references;

import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Spliterator;
import java.util.Vector;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The private arrays and nodes of each JDK collection. Where a capacity cannot be asked for, it is
 * the one that adding the elements one by one to a default instance would give.
 */
final class Structures {
  /** Gives the bytes that a collection uses beyond its own fields and its elements. */
  interface Structure {
    /** The instance is null where its methods must not be called, as in a subclass. */
    long bytes(@Nullable Object instance, long size);
  }

  private Structures() {}

  static @Nullable Structure find(Class<?> type) {
    return switch (type.getName()) {
      case "java.util.ArrayList" ->
          (list, size) -> size == 0 ? 0 : references(grown(10, size, n -> n + n / 2));
      case "java.util.Vector", "java.util.Stack" ->
          (list, size) ->
              references(list instanceof Vector<?> v ? v.capacity() : grown(10, size, n -> 2 * n));
      case "java.util.ArrayDeque" ->
          (deque, size) -> references(grown(17, size + 1, Structures::nextQueueCapacity));
      case "java.util.PriorityQueue" ->
          (queue, size) -> references(grown(11, size, Structures::nextQueueCapacity));
      case "java.util.Arrays$ArrayList",
          "java.util.ImmutableCollections$ListN",
          "java.util.ImmutableCollections" ->
          (list, size) -> references(size);
      case "java.util.concurrent.CopyOnWriteArrayList" ->
          plus("java.lang.Object", (list, size) -> references(size));
      case "java.util.ImmutableCollections$SetN" -> (set, size) -> references(2 * size);
      case "java.util.ImmutableCollections$MapN" -> (map, size) -> references(4 * size);
      case "java.util.ImmutableCollections$List12",
          "java.util.ImmutableCollections$Set12",
          "java.util.ImmutableCollections$Map1",
          "java.util.Collections$SingletonList",
          "java.util.Collections$SingletonSet",
          "java.util.Collections$SingletonMap",
          "java.util.RegularEnumSet" ->
          (few, size) -> 0;
      case "java.util.JumboEnumSet" -> Structures::enumBits;
      case "java.util.EnumMap" -> plus("java.util.EnumMap$EntrySet", Structures::enumSlots);
      case "java.util.LinkedList" -> nodes("java.util.LinkedList$Node");
      case "java.util.TreeMap" -> nodes("java.util.TreeMap$Entry");
      case "java.util.TreeSet" -> plus("java.util.TreeMap", nodes("java.util.TreeMap$Entry"));
      case "java.util.concurrent.ConcurrentSkipListMap" -> skipList();
      default -> findHashed(type);
    };
  }

  private static @Nullable Structure findHashed(Class<?> type) {
    return switch (type.getName()) {
      case "java.util.HashMap" -> splittable("java.util.HashMap$Node");
      case "java.util.HashSet" -> plus("java.util.HashMap", splittable("java.util.HashMap$Node"));
      case "java.util.concurrent.ConcurrentHashMap" ->
          splittable("java.util.concurrent.ConcurrentHashMap$Node");
      case "java.util.Properties" ->
          plus(
              "java.util.concurrent.ConcurrentHashMap",
              hashed("java.util.concurrent.ConcurrentHashMap$Node"));
      case "java.util.LinkedHashMap" -> hashed("java.util.LinkedHashMap$Entry");
      case "java.util.LinkedHashSet" ->
          plus(
              "java.util.LinkedHashMap",
              plus(
                  "java.util.LinkedHashMap$LinkedKeySet", hashed("java.util.LinkedHashMap$Entry")));
      case "java.util.WeakHashMap" -> hashed("java.util.WeakHashMap$Entry");
      case "java.util.Hashtable" -> {
        long node = sizeOf("java.util.Hashtable$Entry");
        yield (map, size) -> size * node + references(grown(11, slots(size), n -> 2 * n + 1));
      }
      case "java.util.IdentityHashMap" ->
          (map, size) -> references(grown(64, 3 * size, n -> 2 * n));
      default -> null;
    };
  }

  private static Structure nodes(String nodeClass) {
    long node = sizeOf(nodeClass);
    return (collection, size) -> size * node;
  }

  private static Structure hashed(String nodeClass) {
    long node = sizeOf(nodeClass);
    return (map, size) ->
        size == 0 ? 0 : size * node + references(grown(16, slots(size), n -> 2 * n));
  }

  /**
   * These tables show their length: a spliterator halves its range of buckets until one is left.
   */
  private static Structure splittable(String nodeClass) {
    long node = sizeOf(nodeClass);
    long view = sizeOf("java.util.HashMap$EntrySet");
    Structure estimate = hashed(nodeClass);
    return (instance, size) -> {
      if (instance instanceof Map<?, ?> map) {
        return size * node + view + table(map.entrySet().spliterator(), size);
      }
      return instance instanceof Collection<?> set
          ? size * node + table(set.spliterator(), size)
          : estimate.bytes(null, size);
    };
  }

  private static long table(Spliterator<?> buckets, long size) {
    long length = 1;
    while (buckets.trySplit() != null) {
      length *= 2;
    }
    return length == 1 && size == 0 ? 0 : references(length);
  }

  /** A skip list has a header, and on average an index node for every second entry. */
  private static Structure skipList() {
    long node = sizeOf("java.util.concurrent.ConcurrentSkipListMap$Node");
    long index = sizeOf("java.util.concurrent.ConcurrentSkipListMap$Index");
    return (map, size) -> (size + 1) * node + (size / 2 + 2) * index;
  }

  private static long enumBits(@Nullable Object instance, long size) {
    long absent = instance instanceof EnumSet<?> set ? EnumSet.complementOf(set).size() : 0;
    return HeapModel.array((size + absent + Long.SIZE - 1) / Long.SIZE, Long.BYTES);
  }

  private static long enumSlots(@Nullable Object instance, long size) {
    if (size > 0 && instance instanceof EnumMap<?, ?> map) {
      Enum<?> key = map.clone().keySet().iterator().next();
      return references(key.getDeclaringClass().getEnumConstants().length);
    }
    return references(Math.max(size, 16));
  }

  private static Structure plus(String innerClass, Structure structure) {
    long inner = sizeOf(innerClass);
    return (instance, size) -> inner + structure.bytes(instance, size);
  }

  /** Returns the buckets needed at the default load factor of three quarters. */
  private static long slots(long size) {
    return (4 * size + 2) / 3;
  }

  private static long nextQueueCapacity(long capacity) {
    return capacity + (capacity < 64 ? capacity + 2 : capacity / 2);
  }

  private static long grown(long initial, long needed, LongUnaryOperator next) {
    long capacity = initial;
    while (capacity < needed) {
      capacity = next.applyAsLong(capacity);
    }
    return capacity;
  }

  private static long sizeOf(String jdkClass) {
    Class<?> type = Class.forName(Object.class.getModule(), jdkClass);
    return type == null ? references(6) : HeapModel.instance(type);
  }
}
