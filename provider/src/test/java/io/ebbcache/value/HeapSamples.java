package io.ebbcache.value;

import static java.util.stream.Collectors.toCollection;

import io.ebbcache.value.Specimens.Colour;
import io.ebbcache.value.Specimens.Money;
import io.ebbcache.value.Specimens.Pair;
import io.ebbcache.value.Specimens.Primitives;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Prints, for each kind of value, the sizer's figure over what the collector finds on the heap. */
@SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder", "JavaUtilDate"})
final class HeapSamples {
  private static final int BYTES_PER_SAMPLE = 1 << 20;
  private static Object[] held;
  private static int counter = 1_000_000;

  private HeapSamples() {}

  public static void main(String[] args) {
    liveBytes(); // The first call leaves garbage of its own.
    liveBytes();
    values();
    collections();
    maps();
    wrappers();
    copies();
  }

  private static void values() {
    weigh("Latin-1 string", () -> "é" + text());
    weigh("UTF-16 string", () -> text() + text() + "€");
    weigh("boxes", () -> new Object[] {1, 1L, 'a', true, counter, (long) counter, 0.5, 'ж'});
    weigh("arrays", () -> new Object[] {new byte[13], new char[7], new int[3], new long[3]});
    weigh("fields of each width", () -> new Object[] {primitives(), primitives().next});
    weigh("record", () -> new Pair(text(), 1, Colour.RED));
    weigh("decimal", () -> new BigDecimal("19.99"));
    weigh("long decimal", () -> new BigDecimal("1234567890123456789012345678901234567890.5"));
    weigh("decimal from integer", () -> new BigDecimal(BigInteger.valueOf(counter), 2));
    weigh("decimal subclass", () -> new Money("19.99"));
    weigh("date", () -> new Date(counter));
    weigh("UUID", () -> new UUID(1, counter));
    weigh("date and time", () -> LocalDateTime.of(2020, 1, 2, 3, 4));
    weigh("offset time", () -> OffsetDateTime.of(2020, 1, 2, 3, 4, 5, 6, ZoneOffset.UTC));
    weigh("zoned time", () -> Instant.ofEpochSecond(77).atZone(ZoneId.of(fresh("Asia/Tokyo"))));
    weigh("optional", () -> Optional.of(text()));
    weigh("atomics", () -> new Object[] {new AtomicReference<>(text()), new AtomicLong()});
    weigh(
        "atomic arrays",
        () -> new Object[] {new AtomicLongArray(99), new AtomicReferenceArray<>(99)});
    weigh("builder", () -> new StringBuilder(300).append("€"));
    weigh("bit set", () -> new BitSet(5000));
    weigh("buffer slice", () -> ByteBuffer.allocate(2000).slice(5, 10));
    weigh("read-only buffer", () -> ByteBuffer.allocate(2000).asReadOnlyBuffer());
    weigh("entry", () -> new AbstractMap.SimpleEntry<>(text(), text()));
  }

  private static void collections() {
    for (int size : new int[] {3, 100}) {
      weigh("ArrayList " + size, () -> filled(new ArrayList<>(), size));
      weigh("HashSet " + size, () -> filled(new HashSet<>(), size));
      weigh("List.copyOf " + size, () -> List.copyOf(filled(new ArrayList<>(), size)));
      weigh("Set.copyOf " + size, () -> Set.copyOf(filled(new ArrayList<>(), size)));
    }
    weigh("LinkedList", () -> filled(new LinkedList<>(), 50));
    weigh("Vector", () -> filled(new Vector<>(500), 50));
    weigh("ArrayDeque", () -> filled(new ArrayDeque<>(), 50));
    weigh("PriorityQueue", () -> filled(new PriorityQueue<>(), 50));
    weigh("LinkedHashSet", () -> filled(new LinkedHashSet<>(), 50));
    weigh("TreeSet", () -> filled(new TreeSet<>(), 50));
    weigh("EnumSet", () -> EnumSet.of(Colour.RED));
    weigh("CopyOnWriteArrayList", () -> filled(new CopyOnWriteArrayList<>(), 50));
    weigh("CopyOnWriteArraySet", () -> filled(new CopyOnWriteArraySet<>(), 50));
    weigh("ConcurrentLinkedQueue", () -> filled(new ConcurrentLinkedQueue<>(), 100));
    weigh("ConcurrentSkipListSet", () -> filled(new ConcurrentSkipListSet<>(), 100));
    weigh("Arrays.asList", () -> Arrays.asList(text(), text(), text()));
    weigh("list subclass", () -> filled(new ArrayList<Object>() {}, 50));
    weigh("set subclass", () -> filled(new TreeSet<Object>() {}, 50));
  }

  private static void maps() {
    for (int size : new int[] {3, 100}) {
      weigh("HashMap " + size, () -> filled(new HashMap<>(), size));
      weigh("LinkedHashMap " + size, () -> filled(new LinkedHashMap<>(), size));
      weigh("ConcurrentHashMap " + size, () -> filled(new ConcurrentHashMap<>(), size));
      weigh("Map.copyOf " + size, () -> Map.copyOf(filled(new HashMap<>(), size)));
    }
    weigh("oversized HashMap", () -> filled(new HashMap<>(4096), 2));
    weigh("TreeMap", () -> filled(new TreeMap<>(), 50));
    weigh("Hashtable", () -> filled(new Hashtable<>(), 50));
    weigh("Properties", () -> filled(new Properties(), 50));
    weigh("IdentityHashMap", () -> filled(new IdentityHashMap<>(), 50));
    weigh("EnumMap", () -> new EnumMap<>(Map.of(Month.MAY, text())));
    weigh("map subclass", () -> filled(new LinkedHashMap<Object, Object>() {}, 50));
  }

  private static void wrappers() {
    weigh("unmodifiable list", () -> Collections.unmodifiableList(filled(new ArrayList<>(), 50)));
    weigh("synchronized map", () -> Collections.synchronizedMap(filled(new HashMap<>(), 50)));
    weigh(
        "wrapped Map.copyOf",
        () -> Collections.unmodifiableMap(Map.copyOf(filled(new HashMap<>(), 50))));
    weigh("concurrent set", () -> filled(ConcurrentHashMap.newKeySet(), 50));
    weigh("set from map", () -> filled(Collections.newSetFromMap(new HashMap<>()), 50));
    weigh("headMap", () -> filled(new TreeMap<>(), 50).headMap("a"));
    weigh("subList", () -> filled(new ArrayList<>(), 50).subList(0, 50));
    weigh("entrySet", () -> filled(new HashMap<>(), 50).entrySet());
    weigh("keySet", () -> filled(new HashMap<>(), 50).keySet());
    weigh("values", () -> filled(new TreeMap<>(), 50).values());
  }

  private static void copies() {
    for (int size : new int[] {5, 100}) {
      Supplier<Object> list = () -> Copier.copy(filled(new ArrayList<>(), size));
      weigh("copied ArrayList " + size, list);
      weigh("ArrayList known to be a copy " + size, list, Sizer::sizeOfCopy);
      weigh("copied HashMap " + size, () -> Copier.copy(filled(new HashMap<>(), size)));
      weigh("copied LinkedHashMap " + size, () -> Copier.copy(filled(new LinkedHashMap<>(), size)));
      weigh("copied LinkedHashSet " + size, () -> Copier.copy(filled(new LinkedHashSet<>(), size)));
    }
  }

  private static void weigh(String name, Supplier<Object> sample) {
    weigh(name, sample, Sizer::sizeOf);
  }

  private static void weigh(String name, Supplier<Object> sample, ToLongFunction<Object> sizer) {
    held = new Object[(int) (BYTES_PER_SAMPLE / Sizer.sizeOf(sample.get()))];
    long estimate = 0;
    for (int i = 0; i < held.length; i++) {
      held[i] = sample.get();
      estimate += sizer.applyAsLong(held[i]);
    }
    long withSamples = liveBytes();
    Arrays.fill(held, null);
    double ratio = (double) estimate / (withSamples - liveBytes());
    System.out.println(name + "=" + ratio);
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(pool -> pool.getCollectionUsage())
        .filter(Objects::nonNull)
        .mapToLong(usage -> usage.getUsed())
        .sum();
  }

  private static Primitives primitives() {
    var primitives = new Primitives(1);
    primitives.dropped = text();
    return primitives;
  }

  private static <T extends Collection<Object>> T filled(T items, int size) {
    return IntStream.range(0, size).mapToObj(i -> text()).collect(toCollection(() -> items));
  }

  private static <T extends Map<Object, Object>> T filled(T map, int size) {
    IntStream.range(0, size).forEach(i -> map.put(text(), text()));
    return map;
  }

  private static String text() {
    return "text " + counter++;
  }

  private static String fresh(String literal) {
    return String.valueOf(literal.toCharArray());
  }
}
