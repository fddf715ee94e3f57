package io.ebbcache.value;

import static java.util.Collections.unmodifiableList;

import io.ebbcache.value.Specimens.BecomesNode;
import io.ebbcache.value.Specimens.ById;
import io.ebbcache.value.Specimens.Colour;
import io.ebbcache.value.Specimens.Deadline;
import io.ebbcache.value.Specimens.External;
import io.ebbcache.value.Specimens.Frozen;
import io.ebbcache.value.Specimens.ListingFields;
import io.ebbcache.value.Specimens.Money;
import io.ebbcache.value.Specimens.NamedList;
import io.ebbcache.value.Specimens.NamedMap;
import io.ebbcache.value.Specimens.Node;
import io.ebbcache.value.Specimens.Pair;
import io.ebbcache.value.Specimens.Primitives;
import io.ebbcache.value.Specimens.ReadsFields;
import io.ebbcache.value.Specimens.ReadsOptionalData;
import io.ebbcache.value.Specimens.Rehashing;
import io.ebbcache.value.Specimens.RehashingHeir;
import io.ebbcache.value.Specimens.Replaced;
import io.ebbcache.value.Specimens.Resolving;
import io.ebbcache.value.Specimens.Singleton;
import io.ebbcache.value.Specimens.Slot;
import io.ebbcache.value.Specimens.Validating;
import io.ebbcache.value.Specimens.Vanishing;
import io.ebbcache.value.Specimens.Writing;
import io.ebbcache.value.Specimens.WritingUnshared;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Builds a graph from a seed: objects are made first, and mutable ones are then linked at random.
 */
@SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder", "JavaUtilDate"})
final class RandomGraph {
  private final Random random;
  private final List<Object> objects = new ArrayList<>();
  private final List<Consumer<Object>> openings = new ArrayList<>();
  private int ids;

  private RandomGraph(long seed) {
    random = new Random(seed);
  }

  static Object of(long seed) {
    return new RandomGraph(seed).build();
  }

  private Object build() {
    List<Supplier<Object>> all =
        Stream.of(values(), applicationObjects(), collections(), maps(), views())
            .flatMap(List::stream)
            .toList();
    // A few kinds for each graph, so that the rare slow paths do not take over every one.
    var kinds = Stream.generate(() -> pick(all)).limit(2 + random.nextInt(8)).toList();
    objects.add(node());
    for (int i = random.nextInt(random.nextInt(10) == 0 ? 150 : 15); i >= 0; i--) {
      objects.add(pick(kinds).get());
    }
    for (int i = random.nextInt(2 * objects.size()); i >= 0; i--) {
      pick(openings).accept(any());
    }
    Collections.shuffle(objects, random);
    Object root = objects.toArray();
    // Deep enough, at times, for the copier to change from recursion to its own stack.
    for (int i = random.nextInt(45); i > 0; i--) {
      root = new Object[] {root};
    }
    return root;
  }

  private List<Supplier<Object>> values() {
    return List.of(
        () -> "text" + id(),
        () -> random.nextLong(),
        () -> BigDecimal.valueOf(id(), 2),
        () -> LocalDate.ofEpochDay(id()).atStartOfDay(ZoneId.of("Europe/Oslo")),
        () -> pick(List.of(Colour.values())),
        () -> pick(List.of(int.class, Node.class, Thread.class)),
        () -> new Date(id()),
        () -> Timestamp.valueOf("2020-01-02 03:04:05.123456789"),
        () -> new StringBuilder("built"),
        () -> new AtomicLong(id()),
        () -> BitSet.valueOf(new long[] {id()}),
        () -> new long[] {id(), id()},
        () -> new String[] {"a", null},
        () -> {
          Object[] slots = new Object[3];
          return opening(slots, part -> slots[random.nextInt(3)] = part);
        },
        () -> {
          var reference = new AtomicReference<>();
          return opening(reference, reference::set);
        });
  }

  private List<Supplier<Object>> applicationObjects() {
    return List.of(
        this::node,
        () -> slot(new Primitives(id())),
        () -> slot(new Rehashing(id())),
        () -> slot(new RehashingHeir(id())),
        () -> slot(new ReadsFields(id())),
        () -> slot(new ReadsOptionalData(id())),
        () -> slot(new Validating(id())),
        () -> slot(new Writing()),
        () -> slot(new ListingFields()),
        () -> slot(new External()),
        () -> slot(new Replaced()),
        () -> slot(new Money("1.50")),
        () -> slot(new Deadline(id())),
        () -> new WritingUnshared(made(int[].class, () -> new int[] {id()})),
        BecomesNode::new,
        Singleton::new,
        () -> new Frozen(new Vanishing()),
        () -> new Pair(any(), id(), any()),
        () -> new Resolving(any()),
        () -> new Frozen(any()));
  }

  private List<Supplier<Object>> collections() {
    return List.of(
        () -> sequence(new ArrayList<>()),
        () -> sequence(new LinkedList<>()),
        () -> sequence(new Vector<>()),
        () -> sequence(new ArrayDeque<>()),
        () -> sequence(new CopyOnWriteArrayList<>()),
        () -> sequence(new NamedList()),
        () -> set(new HashSet<>()),
        () -> set(new LinkedHashSet<>()),
        () -> set(new TreeSet<>(new ById())),
        () -> new TreeSet<>(List.of(id(), -id())),
        this::enumSet,
        () -> Arrays.asList(made(Object[].class, () -> new Object[] {any()})),
        () -> List.of(any(), any(), any()),
        () -> Stream.of(any(), null).toList(),
        () -> Stream.of(any()).toList(),
        () -> Set.of(key()),
        () -> Collections.singletonList(any()));
  }

  private List<Supplier<Object>> maps() {
    return List.of(
        () -> map(new HashMap<>(), this::key),
        () -> map(new NamedMap(), this::key),
        () -> map(new Hashtable<>(), this::key),
        () -> map(new ConcurrentHashMap<>(), this::key),
        () -> map(new LinkedHashMap<>(4, 0.75f, random.nextBoolean()), this::key),
        () -> map(new TreeMap<>(new ById()), this::key),
        () -> map(new TreeMap<>(String.CASE_INSENSITIVE_ORDER), () -> "K" + id()),
        () -> map(new TreeMap<Integer, Object>(Comparator.reverseOrder()), this::id),
        () -> map(new EnumMap<>(Colour.class), () -> pick(List.of(Colour.values()))),
        // One link each: the order in which Map.of visits its entries changes from run to run.
        () -> Map.of("a", any(), "b", 1),
        () -> Map.of(key(), 1),
        () -> Collections.singletonMap(key(), any()));
  }

  @SuppressWarnings("unchecked")
  private List<Supplier<Object>> views() {
    return List.of(
        () -> unmodifiableList(someList()),
        () -> unmodifiableList(List.of(any())),
        () -> Collections.synchronizedList(someList()),
        () -> Collections.checkedCollection(someList(), Object.class),
        () -> Collections.unmodifiableSet(made(EnumSet.class, this::enumSet)),
        () ->
            Collections.unmodifiableMap(made(HashMap.class, () -> map(new HashMap<>(), this::key))),
        () -> made(TreeMap.class, () -> map(new TreeMap<>(), this::id)).descendingMap());
  }

  private Node node() {
    return slot(new Node(id()));
  }

  @SuppressWarnings("unchecked")
  private List<Object> someList() {
    return made(ArrayList.class, () -> sequence(new ArrayList<>()));
  }

  private EnumSet<Colour> enumSet() {
    return EnumSet.of(pick(List.of(Colour.values())));
  }

  private <T extends Slot> T slot(T slot) {
    return opening(slot, slot::hold);
  }

  private <T extends Collection<Object>> T sequence(T sequence) {
    return opening(sequence, sequence::add);
  }

  private Object set(Set<Object> set) {
    return opening(set, unused -> set.add(key()));
  }

  private <K, M extends Map<K, Object>> M map(M map, Supplier<K> keys) {
    return opening(map, part -> map.put(keys.get(), part));
  }

  private <T> T opening(T object, Consumer<Object> link) {
    openings.add(link);
    return object;
  }

  /** Returns an object of the graph that has the type, adding one if need be. */
  private <T> T made(Class<T> type, Supplier<T> maker) {
    var existing = objects.stream().filter(type::isInstance).toList();
    if (!existing.isEmpty() && random.nextBoolean()) {
      return type.cast(pick(existing));
    }
    T object = maker.get();
    objects.add(object);
    return object;
  }

  private Object key() {
    return random.nextBoolean() ? "key" + id() : made(Node.class, this::node);
  }

  private Object any() {
    return pick(objects);
  }

  private int id() {
    return ++ids;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
