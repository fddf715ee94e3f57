package io.ebbcache.redis.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.support.NullValue;

@SuppressWarnings("serial")
class SerialCodecTest {
  private static final ClassLoader LOADER = SerialCodecTest.class.getClassLoader();
  private static final String PACKAGE = SerialCodecTest.class.getPackageName();

  private final SerialCodec codec = declaring(Object.class, Serializable.class, Comparable.class);

  interface Shape extends Serializable {}

  record Circle(int radius) implements Shape {}

  record Line(String text) implements Serializable {}

  record Invoice(Map<String, List<Line>> lines, File scan, Object extra) implements Serializable {}

  record Link(Link next) implements Serializable {}

  static final class Counted implements Serializable {
    static final AtomicInteger READS = new AtomicInteger();

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      READS.incrementAndGet();
    }
  }

  static Stream<Object> jdkValues() {
    var sparse = new HashMap<Integer, Integer>(4, 0.1f);
    IntStream.range(0, 5_000).forEach(i -> sparse.put(i, null));
    return Stream.of(
        'c',
        new BigDecimal("1.50"),
        new UUID(1, 2),
        URI.create("urn:x"),
        Locale.FRANCE,
        ZonedDateTime.parse("2024-01-01T00:00+01:00[Europe/Paris]"),
        new GregorianCalendar(2024, 1, 1),
        new Timestamp(5),
        new long[][] {{1}},
        List.of(1, Set.of("a"), Map.of(1, int.class)),
        Collections.unmodifiableList(new CopyOnWriteArrayList<>(List.of(1))),
        new ConcurrentHashMap<>(Map.of(1, 2)),
        new TreeSet<>(String.CASE_INSENSITIVE_ORDER),
        EnumSet.of(DayOfWeek.MONDAY),
        new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)),
        sparse,
        NullValue.INSTANCE);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("jdkValues")
  void decode_commonValue_needsNoAllowedPackage(Object value) {
    assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
  }

  @Test
  void encode_classThatIsNotAllowed_namesItAndTheSetting() {
    assertThatThrownBy(() -> codec.encode(List.of(new Line("a"))))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(Line.class.getName(), PACKAGE + " to redis-allowed-packages");
    assertThatThrownBy(() -> codec.encode(new File("a"))).hasMessageContaining("java.io.File");
  }

  @Test
  void decode_classThatIsNotAllowed_runsNoneOfItsCode() throws IOException {
    byte[] bytes = serialized(new Object[] {new Counted()});

    assertThatThrownBy(() -> codec.decode(bytes))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("Counted", "redis-allowed-packages");
    assertThat(Counted.READS).hasValue(0);
  }

  @Test
  void encode_declaredType_allowsWhatItsFieldsNameAndNoMore() {
    SerialCodec invoices = declaring(Invoice.class);
    var invoice = new Invoice(Map.of("a", List.of(new Line("b"))), new File("c"), 1);

    assertThat(invoices.decode(invoices.encode(invoice))).isEqualTo(invoice);
    assertThatThrownBy(() -> invoices.encode(new Invoice(null, null, new Circle(1))))
        .hasMessageContaining("Circle");
  }

  @Test
  void encode_declaredInterfaceOfTheApplication_allowsItsImplementations() {
    SerialCodec shapes = declaring(Shape.class);

    assertThat(shapes.decode(shapes.encode(new Circle(1)))).isEqualTo(new Circle(1));
  }

  @Test
  void encode_namedPackage_coversSubpackagesButNotLongerNames() {
    assertThat(allowing(LOADER, "io.ebbcache").encode(new Line("a"))).isNotEmpty();
    assertThatThrownBy(() -> allowing(LOADER, "io.ebb").encode(new Line("a")))
        .hasMessageContaining("redis-allowed-packages");
  }

  @Test
  void decode_applicationClass_comesFromTheManagersLoader() throws IOException {
    byte[] bytes = serialized(new Line("a"));
    URL classes = Line.class.getProtectionDomain().getCodeSource().getLocation();
    try (var own = new URLClassLoader(new URL[] {classes}, null);
        var empty = new URLClassLoader(new URL[0], null)) {
      assertThat(allowing(own, PACKAGE).decode(bytes).getClass().getClassLoader()).isSameAs(own);
      assertThatThrownBy(() -> allowing(empty, PACKAGE).decode(bytes))
          .hasMessageContainingAll("Line", "not on the class path");
    }
  }

  @Test
  void encode_valueThatIsNotSerializable_namesItsClass() {
    assertThatThrownBy(() -> codec.encode(List.of(new Object())))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("java.lang.Object is not Serializable", "value-codec");
  }

  @Test
  void encode_proxy_isRefused() {
    Object proxy = Proxy.newProxyInstance(LOADER, new Class<?>[] {Shape.class}, (p, m, a) -> 0);

    assertThatThrownBy(() -> codec.encode(proxy)).hasMessageContaining("Proxy; not allowed");
  }

  @ParameterizedTest
  @ValueSource(ints = {Serialization.MAX_DEPTH + 1, 100_000})
  void encode_valueTooDeepToRead_isRefusedAtOnce(int depth) {
    assertThatThrownBy(() -> declaring(Link.class).encode(chain(depth)))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("at most 300 deep");
  }

  @Test
  void decode_valueJustWithinTheDepthLimit_isRead() {
    Object value = 1;
    for (int i = 0; i < Serialization.MAX_DEPTH - 5; i++) {
      value = new ArrayList<>(List.of(value));
    }

    assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
  }

  @Test
  void decode_arrayLongerThanItsBytes_isRefusedBeforeItIsAllocated() throws IOException {
    byte[] bytes = serialized(new long[0]);
    ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, Integer.MAX_VALUE - 8);

    assertThatThrownBy(() -> codec.decode(bytes)).hasMessageContaining("more array elements");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "7b7d", "4901", "490000000100", "aced", "aced000570"})
  void decode_foreignOrCutBytes_throwsCacheException(String hex) {
    assertThatThrownBy(() -> codec.decode(HexFormat.of().parseHex(hex)))
        .isInstanceOf(CacheException.class);
  }

  private static Link chain(int depth) {
    Link link = null;
    for (int i = 0; i < depth; i++) {
      link = new Link(link);
    }
    return link;
  }

  private static byte[] serialized(Object value) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  private static SerialCodec declaring(Class<?>... types) {
    return new SerialCodec(AllowList.of(LOADER, List.of(types), List.of()));
  }

  private static SerialCodec allowing(ClassLoader loader, String name) {
    return new SerialCodec(AllowList.of(loader, List.of(), List.of(name)));
  }
}
