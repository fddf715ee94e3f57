package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.value.Specimens.Colour;
import io.ebbcache.value.Specimens.Frozen;
import io.ebbcache.value.Specimens.Money;
import io.ebbcache.value.Specimens.Node;
import io.ebbcache.value.Specimens.Pair;
import io.ebbcache.value.Specimens.ReadsNothing;
import io.ebbcache.value.Specimens.Validating;
import io.ebbcache.value.Specimens.Vanishing;
import io.ebbcache.value.Specimens.Writing;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete", "UnusedVariable"})
class CopierTest {
  record Point(int x, String label) {}

  record Box(Object content) {}

  static final class Tags {
    final List<String> names;

    Tags(List<String> names) {
      this.names = names;
    }
  }

  static final class Counter {
    int count;
  }

  static Stream<Object> immutables() {
    return Stream.of(
        "text",
        1234.5,
        new BigDecimal("1.50"),
        new UUID(1, 2),
        Colour.GREEN,
        String.class,
        ZonedDateTime.of(2020, 1, 2, 3, 4, 5, 6, ZoneId.of("Europe/Oslo")),
        Duration.ofDays(2),
        new Point(1, "a"),
        new Box(new Box(List.of(new Point(1, "a")))),
        new Tags(List.of("a", "b", "c")),
        new Frozen(7.5),
        new Pair("a", 1, Set.of(LocalDate.EPOCH)),
        Map.of("a", List.of(1), "b", Optional.of("x")),
        Stream.of("a", null).toList(),
        Map.entry("a", OptionalInt.of(1)),
        Collections.emptyList());
  }

  @ParameterizedTest
  @MethodSource("immutables")
  void copy_deeplyImmutable_isSharedOnEveryPath(Object value) {
    var alone = Copier.copy(value);
    var inWrapper = Copier.copy(Collections.synchronizedList(new ArrayList<>(List.of(value))));
    var serialized = new Writing();
    serialized.hold(value);
    var validating = new Validating(1);
    validating.hold(value);

    assertThat(alone).isSameAs(value);
    assertThat(inWrapper.get(0)).isSameAs(value);
    assertThat(Copier.copy(serialized).part).usingRecursiveComparison().isEqualTo(value);
    assertThat(Copier.copy(validating).next).usingRecursiveComparison().isEqualTo(value);
  }

  static Stream<Object> uncopyables() {
    return Stream.of(
        new Counter(),
        new Box(new Date(1)),
        new Box(new Money("1")),
        new Tags(new ArrayList<>()),
        Optional.of(new int[1]),
        new HashMap<>(Map.of(1, 2)).keySet(),
        Thread.currentThread(),
        new ClassLoader() {});
  }

  @ParameterizedTest
  @MethodSource("uncopyables")
  void copy_mutableAndNotSerializable_namesTheClassOnEveryPath(Object value) {
    var validating = new Validating(1);
    validating.hold(value);
    for (Object root :
        List.of(
            value,
            List.of(value),
            new Vector<>(List.of(value)),
            List.of(new Validating(2), validating))) {
      assertThatThrownBy(() -> Copier.copy(root))
          .isInstanceOf(CacheException.class)
          .hasMessageContainingAll(value.getClass().getName(), "store-by-value");
    }
  }

  @Test
  void copy_cycleOfClassesThatAreNotSerializable_isRefused() {
    class Loop {
      final Object self = this;
    }

    assertThatThrownBy(() -> Copier.copy(new Loop()))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("Loop", "not Serializable");
  }

  @Test
  void copy_cycleBackToARecord_isRefused() {
    var child = new Node(1);
    var parent = new Pair(new ArrayList<>(List.of(child)), 2, null);
    child.hold(parent);
    // This one is serialized whole before the record is reached.
    Object[] afterAHook = {new Validating(3), parent};

    for (Object value : List.of(parent, afterAHook)) {
      assertThatThrownBy(() -> Copier.copy(value))
          .isInstanceOf(CacheException.class)
          .hasMessageContainingAll("cycle", "Pair", "store-by-value");
    }
  }

  @Test
  void copy_cycleBackToAnUnmodifiableList_isRefused() {
    var child = new Node(1);
    child.hold(List.of(child));

    assertThatThrownBy(() -> Copier.copy(child.next))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("cycle", "List", "store-by-value");
  }

  @Test
  void copy_cycleThroughARecord_isKept() {
    for (Node owner : List.of(new Node(1), new Validating(2))) {
      owner.hold(new Pair(owner, 3, null));

      Node copy = Copier.copy(owner);

      assertThat(((Pair) copy.next).second()).isSameAs(copy).isNotSameAs(owner);
    }
  }

  @Test
  void copy_readObjectRejects_keepsTheCause() {
    assertThatThrownBy(() -> Copier.copy(new Rejecting()))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("Rejecting", "store-by-value")
        .hasRootCauseInstanceOf(InvalidObjectException.class);
  }

  static final class Rejecting implements Serializable {
    private void readObject(ObjectInputStream in) throws InvalidObjectException {
      throw new InvalidObjectException("no");
    }
  }

  @Test
  void copy_resolvedToNull_isRefused() {
    assertThatThrownBy(() -> Copier.copy(new Vanishing())).hasMessageContaining("returned null");
  }

  @Test
  void copy_readObjectThatReadsNoFields_leavesThemUnset() {
    assertThat(Copier.copy(new ReadsNothing(1)).lost).isNull();
  }

  @Test
  void copy_hashKeyOnACycle_canBeLookedUp() {
    var owner = new Node(77);
    owner.hold(new HashSet<>(Set.of(owner)));

    Node copy = Copier.copy(owner);

    assertThat(((Set<?>) copy.next).contains(copy)).isTrue();
  }

  @Test
  void copy_enumSetAndAViewOfIt_stayConnected() {
    var colours = EnumSet.of(Colour.RED);

    var copy = Copier.copy(List.of(colours, Collections.unmodifiableSet(colours)));
    copy.get(0).add(Colour.BLUE);

    assertThat(copy.get(1)).containsExactly(Colour.RED, Colour.BLUE);
    assertThat(colours).containsExactly(Colour.RED);
  }

  @Test
  void copy_unmodifiableLists_keepTheirAttitudeToNull() {
    assertThat(Copier.copy(Stream.of(new Node(1)).toList()).indexOf(null)).isEqualTo(-1);
    assertThatThrownBy(() -> Copier.copy(List.of(new Node(1), 2, 3)).indexOf(null))
        .isInstanceOf(NullPointerException.class);
  }

  @Test
  void copy_treeWithLambdaComparator_keepsItsOrder() {
    var words = new TreeSet<>(Comparator.comparing(String::length));
    words.addAll(List.of("three", "a", "be"));

    var copy = Copier.copy(words);
    copy.add("four");

    assertThat(copy).containsExactly("a", "be", "four", "three");
  }

  @Test
  void copy_lambdaInsideProxy_copiesWhatItCaptured() {
    int[] captured = {1};
    InvocationHandler handler = (InvocationHandler & Serializable) (p, m, a) -> captured[0];
    Class<?>[] faces = {IntSupplier.class};
    var proxy = (IntSupplier) Proxy.newProxyInstance(getClass().getClassLoader(), faces, handler);

    IntSupplier copy = Copier.copy(proxy);
    captured[0] = 2;

    assertThat(copy.getAsInt()).isEqualTo(1);
  }

  @Test
  void copy_exception_keepsItsCauseAndTrace() {
    var failure = new IllegalStateException("outer", new ArithmeticException("inner"));

    assertThat(Copier.copy(failure))
        .isNotSameAs(failure)
        .hasMessage("outer")
        .hasRootCauseMessage("inner")
        .extracting(Throwable::getStackTrace)
        .isEqualTo(failure.getStackTrace());
  }

  @Test
  void copy_partOfSynchronizedWrapper_isReadUnderItsLock() {
    var list = Collections.synchronizedCollection(new ArrayList<LockProbe>());
    var probe = new LockProbe();
    probe.lock = () -> list;
    list.add(probe);

    Copier.copy(list);

    assertThat(probe.held).isTrue();
  }

  static final class LockProbe implements Serializable {
    transient Supplier<Object> lock;
    transient boolean held;

    private Object writeReplace() {
      held = Thread.holdsLock(lock.get());
      return "probed";
    }
  }

  @Test
  void copy_applicationOnlyFilterOnTheJvm_stillCopies() throws Exception {
    assertThat(ForkedJvm.run(CopierTest.class, "-Djdk.serialFilter=com.acme.*;!*"))
        .containsExactly("[1]");
  }

  public static void main(String[] args) {
    System.out.println(Copier.copy(Collections.unmodifiableList(new ArrayList<>(List.of(1)))));
  }
}
