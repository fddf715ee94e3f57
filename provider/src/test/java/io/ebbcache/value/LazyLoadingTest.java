package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Vector;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each collection here throws an error where a real one would query its database. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "UnsynchronizedOverridesSynchronized"})
class LazyLoadingTest {
  private static final int PAYLOAD = 10_000;

  static final class LazyList extends AbstractList<Object> implements Serializable {
    final byte[] state = new byte[PAYLOAD];

    @Override
    public Object get(int index) {
      throw loaded();
    }

    @Override
    public int size() {
      throw loaded();
    }
  }

  static final class LazyVector extends Vector<Object> {
    @Override
    public int size() {
      throw loaded();
    }

    @Override
    public Object[] toArray() {
      throw loaded();
    }

    @Override
    public Iterator<Object> iterator() {
      throw loaded();
    }
  }

  static final class LazyMap extends HashMap<Object, Object> {
    @Override
    public int size() {
      throw loaded();
    }

    @Override
    public void forEach(BiConsumer<Object, Object> action) {
      throw loaded();
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      throw loaded();
    }
  }

  static final class LoadsWhenWritten extends ConcurrentLinkedQueue<Object> {
    private void writeObject(ObjectOutputStream out) {
      throw loaded();
    }
  }

  private static List<Object> lazyValues() {
    var vector = new LazyVector();
    vector.add(new byte[PAYLOAD]);
    var map = new LazyMap();
    map.put("key", new byte[PAYLOAD]);
    return Stream.<Object>of(
            new LazyList(),
            vector,
            map,
            Collections.unmodifiableList(new LazyList()),
            Collections.synchronizedList(Collections.unmodifiableList(vector)),
            Collections.unmodifiableMap(map),
            Collections.singletonList(new LazyList()),
            new AtomicReference<>(new LazyList()))
        .toList();
  }

  @Test
  void sizeOf_lazyCollections_countsWhatTheyHoldWithoutLoading() {
    for (Object value : lazyValues()) {
      assertThat(Sizer.sizeOf(value)).isBetween((long) PAYLOAD, PAYLOAD + 500L);
    }
  }

  @Test
  void sizeOf_subclassThatLoadsWhenSerialized_isOpaque() {
    assertThat(Sizer.sizeOf(new LoadsWhenWritten())).isGreaterThan(Tally.OPAQUE_BYTES);
  }

  @Test
  void copy_lazyCollections_doesNotLoad() {
    for (Object value : lazyValues()) {
      Object copy = Copier.copy(value);

      assertThat(copy != value && copy.getClass() == value.getClass()).isTrue();
    }
  }

  private static AssertionError loaded() {
    return new AssertionError("loaded");
  }
}
