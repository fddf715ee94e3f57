package io.ebbcache.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.cache.interceptor.SimpleKey;

@SuppressWarnings({"JavaUtilDate", "serial", "UnusedVariable"})
class CanonicalCodecTest {
  private final CanonicalCodec codec = codecFor("io.ebbcache");

  static final class NoEquals implements Serializable {}

  static final class NotSerializable {}

  /** Equal by id alone, as many entities are. */
  static class Entity implements Serializable {
    final long id;
    final String note;

    Entity(long id, String note) {
      this.id = id;
      this.note = note;
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Entity that && id == that.id;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(id);
    }
  }

  static final class Hidden implements Serializable {
    final transient String name;

    Hidden(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Hidden that && Objects.equals(name, that.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }
  }

  record Measure(double amount) {
    @Override
    public boolean equals(Object o) {
      return o instanceof Measure that && amount == that.amount;
    }

    @Override
    public int hashCode() {
      return (int) amount;
    }
  }

  record Narrow(TreeSet<String> names) {}

  static Stream<Arguments> keysWithoutACanonicalForm() {
    var cycle = new ArrayList<>();
    cycle.add(cycle);
    Runnable lambda = () -> {};
    return Stream.of(
        arguments(new NoEquals(), "has no equals method"),
        arguments(new NotSerializable(), "neither a record nor Serializable"),
        arguments(new Entity(1, "x"), "equals ignores the field note"),
        arguments(new Hidden("x"), "equals depends on a field that is transient"),
        arguments(new Measure(-0.0), "equals ignores the field amount"),
        arguments(new Narrow(new TreeSet<>()), "declared as java.util.TreeSet"),
        arguments(new TreeSet<>(String.CASE_INSENSITIVE_ORDER), "does not compare"),
        arguments(new IdentityHashMap<>(), "does not compare"),
        arguments(URI.create("urn:x"), "java.net.URI"),
        arguments(new Locale("not a language"), "no language tag"),
        arguments(new SimpleKey(1, lambda), "no canonical form"),
        arguments(new SimpleKey(1, Collections.singletonList(new Object())), "java.lang.Object"),
        arguments(new Object[] {cycle}, "cycle"),
        arguments(new long[1 << 20], "longer than"),
        arguments("x".repeat((1 << 20) + 1), "longer than"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("keysWithoutACanonicalForm")
  void encode_keyWithoutACanonicalForm_isRefusedWithTheReason(Object key, String reason) {
    assertThatThrownBy(() -> codec.encode(key))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll(reason, "key-codec");
  }

  @Test
  void encode_equalKeysOfDifferentClasses_givesEqualBytes() {
    assertThat(codec.encode(new java.sql.Date(5))).isEqualTo(codec.encode(new Date(5)));
    assertThat(codec.encode(new SimpleKey((Object[]) new String[] {"a", "b"})))
        .isEqualTo(codec.encode(new SimpleKey("a", "b")));
  }

  @Test
  void encode_simpleKey_needsNoAllowedPackage() {
    assertThat(new String(codecFor().encode(new SimpleKey("a", 1L)), UTF_8))
        .isEqualTo(
            "#@org.springframework.cache.interceptor.SimpleKey(params=array(str(a),long(1)))");
  }

  @Test
  void encodeAndDecode_classThatIsNotAllowed_isRefused() {
    byte[] bytes = codec.encode(new Measure(1));

    assertThatThrownBy(() -> codecFor().encode(new Measure(1)))
        .hasMessageContainingAll("Measure", "redis-allowed-packages");
    assertThatThrownBy(() -> codecFor().decode(bytes))
        .hasMessageContainingAll("Measure", "redis-allowed-packages");
  }

  @Test
  void encodeAndDecode_atTheDepthLimit_agree() {
    Object key = Collections.singletonList(null);
    for (int i = 0; i < CanonicalCodec.MAX_DEPTH; i++) {
      key = List.of(key);
    }
    Object tooDeep = List.of(key);

    assertThat(codec.decode(codec.encode(key))).isEqualTo(key);
    assertThatThrownBy(() -> codec.encode(tooDeep)).hasMessageContaining("deeper than 32");
    assertThatThrownBy(() -> codec.decode(("#" + "list(".repeat(100_000)).getBytes(UTF_8)))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("less nesting");
  }

  @Test
  void decode_keyOfAnOlderVersionOfItsClass_saysSo() {
    byte[] bytes = ("#@" + Measure.class.getName() + "(size=int(1))").getBytes(UTF_8);

    assertThatThrownBy(() -> codec.decode(bytes))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("amount", "same key classes");
  }

  private static CanonicalCodec codecFor(String... packages) {
    return new CanonicalCodec(
        AllowList.of(CanonicalCodecTest.class.getClassLoader(), List.of(), List.of(packages)));
  }
}
