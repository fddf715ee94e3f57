package io.ebbcache.value;

import static java.lang.invoke.MethodType.methodType;

import io.ebbcache.value.Structures.Structure;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts the contents of the JDK's collections, of their views and of their subclasses.
 *
 * <p>No method of the application is called, since it might load the collection. A subclass is read
 * through the {@code super} methods that go straight to the JDK's fields. Wrappers, which delegate,
 * are not handled here: serialization reveals what they wrap.
 */
final class JdkCollections {
  /** How often a collection that another thread is changing is read before the rest is guessed. */
  private static final int ATTEMPTS = 3;

  private JdkCollections() {}

  static @Nullable Contents find(Class<?> type) {
    if (!Collection.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) {
      return null;
    }
    if (!Layout.isJdk(type)) {
      return findForSubclass(type);
    }
    Structure structure = Structures.find(type);
    if (structure == null) {
      return Serializable.class.isAssignableFrom(type) ? null : findForView(type);
    }
    return Map.class.isAssignableFrom(type)
        ? (map, tally) -> countMap((Map<?, ?>) map, structure, tally)
        : (items, tally) -> countCollection((Collection<?>) items, structure, tally);
  }

  private static void countMap(Map<?, ?> map, Structure structure, Tally tally) {
    int size = map.size();
    tally.addStructure(structure.bytes(map, size));
    read(2L * size, tally, reader -> map.forEach(reader));
    if (map instanceof SortedMap<?, ?> sorted) {
      tally.reach(sorted.comparator());
    }
  }

  private static void countCollection(Collection<?> items, Structure structure, Tally tally) {
    int size = items.size();
    boolean trimmed = tally.isCopy() && items instanceof ArrayList && size > 0;
    tally.addStructure(trimmed ? HeapModel.references(size) : structure.bytes(items, size));
    read(size, tally, reader -> items.spliterator().forEachRemaining(reader));
    if (items instanceof SortedSet<?> sorted) {
      tally.reach(sorted.comparator());
    }
  }

  /** A view keeps its whole collection alive, but shows only a part of it. */
  private static @Nullable Contents findForView(Class<?> type) {
    Class<?> owner = type.getNestHost();
    if (owner == AbstractList.class) {
      // A range of any list, perhaps a lazy one. Only its size is its own.
      return (range, tally) -> {
        Contents.OPAQUE.count(range, tally);
        tally.addUnseen(((Collection<?>) range).size());
      };
    }
    Structure structure = Structures.find(owner);
    if (structure == null || !Collection.class.isAssignableFrom(type)) {
      return null;
    }
    long ownerBytes = HeapModel.instance(owner);
    boolean ofEntries = type.getName().contains("EntrySet");
    boolean showsHalf = Map.class.isAssignableFrom(owner) && !ofEntries;
    return (instance, tally) -> {
      Collection<?> view = (Collection<?>) instance;
      int size = view.size();
      tally.addStructure(ownerBytes + structure.bytes(null, size));
      tally.addUnseen(showsHalf ? size : 0);
      if (ofEntries) {
        read(2L * size, tally, reader -> view.forEach(reader::acceptEntry));
      } else {
        read(size, tally, view::forEach);
      }
    };
  }

  private static @Nullable Contents findForSubclass(Class<?> type) {
    Class<?> heir = Layout.lineage(type).stream().filter(c -> !Layout.isJdk(c)).findFirst().get();
    Class<?> base = heir.getSuperclass();
    Structure structure = Structures.find(base);
    if (structure == null) {
      return null;
    }
    try {
      MethodHandle size = superMethod(heir, "size", methodType(int.class));
      boolean isMap = Map.class.isAssignableFrom(base);
      MethodHandle contents =
          isMap
              ? superMethod(heir, "forEach", methodType(void.class, BiConsumer.class))
              : base == TreeSet.class
                  ? superMethod(heir, "iterator", methodType(Iterator.class))
                  : superMethod(heir, "toArray", methodType(Object[].class));
      return (instance, tally) -> {
        int count = (Integer) call(size, instance);
        tally.addStructure(structure.bytes(null, count));
        if (isMap) {
          read(2L * count, tally, reader -> call(contents, instance, reader));
        } else {
          read(count, tally, reader -> iterate(call(contents, instance)).forEachRemaining(reader));
        }
      };
    } catch (ReflectiveOperationException e) {
      return null; // Its module is not open.
    }
  }

  private static MethodHandle superMethod(Class<?> heir, String name, MethodType type)
      throws ReflectiveOperationException {
    JdkCollections.class.getModule().addReads(heir.getModule());
    return MethodHandles.privateLookupIn(heir, MethodHandles.lookup())
        .findSpecial(heir.getSuperclass(), name, type, heir);
  }

  private static Object call(MethodHandle method, Object... arguments) {
    try {
      return arguments.length == 1
          ? method.invoke(arguments[0])
          : method.invoke(arguments[0], arguments[1]);
    } catch (Throwable e) {
      throw Uncopyable.because(e);
    }
  }

  private static Iterator<?> iterate(Object elements) {
    return elements instanceof Object[] array
        ? Arrays.asList(array).iterator()
        : (Iterator<?>) elements;
  }

  /** Reading again does no harm, because the tally counts each object once. */
  private static void read(long expected, Tally tally, Consumer<Reader> traversal) {
    long mostSeen = 0;
    for (int attempt = 0; attempt < ATTEMPTS && mostSeen < expected; attempt++) {
      var reader = new Reader(tally, expected);
      try {
        traversal.accept(reader);
      } catch (RuntimeException changedMeanwhile) {
        // What was read so far is counted.
      }
      mostSeen = Math.max(mostSeen, reader.seen);
    }
    tally.addUnseen(Math.max(0, expected - mostSeen));
  }

  /**
   * Passes elements to the tally, and stops a traversal that a writer would keep going for ever.
   */
  private static final class Reader
      implements Consumer<@Nullable Object>, BiConsumer<@Nullable Object, @Nullable Object> {
    private final Tally tally;
    private final long limit;
    long seen;

    Reader(Tally tally, long expected) {
      this.tally = tally;
      this.limit = 2 * expected;
    }

    @Override
    public void accept(@Nullable Object element) {
      if (++seen > limit) {
        throw new ConcurrentModificationException();
      }
      tally.reach(element);
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
      accept(key);
      accept(value);
    }

    void acceptEntry(Object entry) {
      accept(((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue());
    }
  }
}
