package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.value.Specimens.Colour;
import io.ebbcache.value.Specimens.NamedList;
import io.ebbcache.value.Specimens.Writing;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizerTest {
  @Test
  void sizeOf_whatTheJvmKeepsAnyway_isNotCounted() {
    Object[] shared = {
      String.class,
      getClass().getClassLoader(),
      Thread.currentThread(),
      Colour.GREEN,
      127,
      -128L,
      true
    };

    assertThat(Sizer.sizeOf(shared)).isEqualTo(Sizer.sizeOf(new Object[shared.length]));
    assertThat(Sizer.sizeOf(1_000_000)).isEqualTo(Sizer.shallowSizeOf(Integer.class));
  }

  @Test
  void sizeOf_cyclesAndRepeats_countOnce() {
    Object[] parts = new Object[300];
    long expected = Sizer.sizeOf(parts);
    for (int i = 0; i < 100; i++) {
      parts[i] = parts[i + 100] = "text " + i;
      parts[i + 200] = parts;
      expected += Sizer.sizeOf(parts[i]);
    }

    assertThat(Sizer.sizeOf(parts)).isEqualTo(expected);
  }

  @Test
  void sizeOf_largeStringOrMap_countsAllOfIt() {
    String megabyte = "x".repeat(1 << 20);
    var map = new HashMap<Integer, String>();
    for (int key = 1000; key < 101_000; key++) {
      map.put(key, key == 77_777 ? megabyte : "");
    }

    assertThat(Sizer.sizeOf(megabyte) - megabyte.length()).isBetween(24L, 64L);
    assertThat((Sizer.sizeOf(map) - megabyte.length()) / map.size()).isBetween(48L, 96L);
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 1024})
  @SuppressWarnings("UnnecessaryStringBuilder") // The builders are what is weighed.
  void sizeOf_oneCharacterBeyondLatin1_takesTwoBytesForEach(int length) {
    String narrow = "\u00ff".repeat(length);
    String wide = narrow.substring(1) + "\u0100";

    assertThat(Sizer.sizeOf(wide) - Sizer.sizeOf(narrow)).isEqualTo(length);
    var narrowBuilder = new StringBuilder(length).append(narrow);
    var wideBuilder = new StringBuilder(length).append(wide);
    assertThat(Sizer.sizeOf(wideBuilder) - Sizer.sizeOf(narrowBuilder)).isEqualTo(length);
  }

  @Test
  void sizeOf_transientFieldOrCapturedVariable_isCounted() {
    byte[] payload = new byte[5000];
    var writing = new Writing();
    writing.hold(payload);
    Runnable lambda = () -> Arrays.fill(payload, (byte) 0);

    assertThat(Sizer.sizeOf(writing)).isGreaterThan(5000);
    assertThat(Sizer.sizeOf(lambda)).isGreaterThan(5000);
  }

  @Test
  void sizeOf_opaqueObject_isNotTiny() {
    assertThat(Sizer.sizeOf(new ByteArrayOutputStream())).isGreaterThan(Tally.OPAQUE_BYTES);
    assertThat(Sizer.sizeOf(new CompletableFuture<>())).isGreaterThan(Tally.OPAQUE_BYTES);
  }

  @Test
  void sizeOf_rangeOfAnUnknownList_growsWithItsLength() {
    assertThat(Sizer.sizeOf(Arrays.asList(new Object[1000]).subList(0, 1000)))
        .isGreaterThan(40_000);
  }

  @Test
  void sizeOf_directBuffer_countsItsCapacity() {
    assertThat(Sizer.sizeOf(ByteBuffer.allocateDirect(5000).asLongBuffer())).isGreaterThan(5000);
  }

  @Test
  void sizeOf_accessOrderedMap_leavesItsOrder() {
    var map = new LinkedHashMap<String, Integer>(4, 0.75f, true);
    map.put("b", 1);
    map.put("a", 2);

    Sizer.sizeOf(map);

    assertThat(map.keySet()).containsExactly("b", "a");
  }

  @Test
  void sizeOf_randomGraphs_terminatesWithAtLeastTheRoot() {
    for (long seed = 0; seed < 500; seed++) {
      Object[] graph = (Object[]) RandomGraph.of(seed);

      assertThat(Sizer.sizeOf(graph)).isBetween(Sizer.sizeOf(new Object[graph.length]), 1L << 20);
    }
  }

  @SuppressWarnings("JdkObsolete")
  static Stream<Collection<Object>> changing() {
    return Stream.of(
        new ArrayList<>(),
        new LinkedList<>(),
        new HashSet<>(),
        new TreeSet<>(),
        new LinkedHashSet<>(),
        new NamedList(),
        Collections.newSetFromMap(new TreeMap<>()),
        Collections.newSetFromMap(new LinkedHashMap<>()));
  }

  @ParameterizedTest
  @MethodSource("changing")
  void sizeOf_whileAnotherThreadWrites_staysNearTheTruth(Collection<Object> items)
      throws Exception {
    for (int i = 0; i < 1000; i++) {
      items.add("text " + i);
    }
    long atRest = Sizer.sizeOf(items);
    var done = new AtomicBoolean();
    var writer =
        new Thread(
            () -> {
              while (!done.get()) {
                items.add("z");
                items.remove("z");
              }
            });
    writer.start();
    try {
      for (int i = 0; i < 300; i++) {
        assertThat(Sizer.sizeOf(items)).isBetween(atRest / 3, atRest * 3);
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }
}
