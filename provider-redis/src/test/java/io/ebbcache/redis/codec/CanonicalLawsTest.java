package io.ebbcache.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.cache.CacheException;
import org.hibernate.cache.internal.BasicCacheKeyImplementation;
import org.hibernate.cache.internal.CacheKeyImplementation;
import org.hibernate.cache.internal.NaturalIdCacheKey;
import org.junit.jupiter.api.Test;

class CanonicalLawsTest {
  private static final int KEYS = 5_000;
  private static final CanonicalCodec CODEC =
      new CanonicalCodec(
          AllowList.of(
              CanonicalLawsTest.class.getClassLoader(), List.of(), List.of("io.ebbcache")));

  @Test
  void encode_equalKeysBuiltDifferently_givesEqualBytes() {
    var some = new RandomKeys(1, 2);
    var others = new RandomKeys(1, 3);
    for (int i = 0; i < KEYS; i++) {
      Object key = some.next();
      Object twin = others.next();
      assertThat(twin).isEqualTo(key);
      assertThat(CODEC.encode(twin)).as("%s", key).isEqualTo(CODEC.encode(key));
    }
  }

  @Test
  void encode_unequalKeys_givesDifferentBytes() {
    var keys = new RandomKeys(4, 5);
    Map<String, Object> seen = new HashMap<>();
    for (int i = 0; i < KEYS; i++) {
      Object key = keys.next();
      assertThat(seen.computeIfAbsent(hex(key), bytes -> key)).isEqualTo(key);
    }
    assertThat(seen.size()).isBetween(KEYS / 5, KEYS * 4 / 5);
  }

  @Test
  void decode_anyKey_givesAnEqualKey() {
    var keys = new RandomKeys(6, 7);
    for (int i = 0; i < KEYS; i++) {
      Object key = keys.next();
      assertThat(CODEC.decode(CODEC.encode(key))).isEqualTo(key).hasSameHashCodeAs(key);
    }
  }

  @Test
  void decode_damagedBytes_failsOnlyWithCacheException() {
    var keys = new RandomKeys(8, 9);
    var random = new Random(10);
    int refused = 0;
    for (int i = 0; i < KEYS; i++) {
      byte[] bytes = CODEC.encode(keys.next());
      bytes[random.nextInt(bytes.length)] = (byte) "#(),=@~x1".charAt(random.nextInt(9));
      try {
        assertThat(CODEC.decode(bytes)).isNotNull();
      } catch (CacheException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(KEYS / 2);
  }

  @Test
  void encode_inAJvmWithOtherIdentityHashes_givesTheSameBytes() throws Exception {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:hashCode=3",
            "-Duser.timezone=Asia/Kathmandu",
            "-Duser.language=tr",
            "-cp",
            System.getProperty("java.class.path"),
            OtherJvm.class.getName());
    Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();

    assertThat(process.waitFor()).isZero();
    assertThat(lines.get(0)).isNotEqualTo(Integer.toString(DayOfWeek.MONDAY.hashCode()));
    assertThat(lines.subList(1, lines.size())).isEqualTo(OtherJvm.encodedKeys());
  }

  private static String hex(Object key) {
    return HexFormat.of().formatHex(CODEC.encode(key));
  }

  static final class OtherJvm {
    public static void main(String[] args) {
      System.out.println(DayOfWeek.MONDAY.hashCode());
      encodedKeys().forEach(System.out::println);
    }

    static List<String> encodedKeys() {
      DayOfWeek id = DayOfWeek.MONDAY;
      List<Object> keys = new ArrayList<>();
      keys.add(new BasicCacheKeyImplementation(id, "Day", id.hashCode()));
      keys.add(new CacheKeyImplementation(new Object[] {id, 1L}, "Day", "t", id.hashCode()));
      keys.add(new NaturalIdCacheKey(new Object[] {id}, "Day", null, id.hashCode()));
      keys.add(new java.sql.Timestamp(0));
      var random = new RandomKeys(11, 12);
      for (int i = 0; i < 500; i++) {
        keys.add(random.next());
      }
      return keys.stream().map(CanonicalLawsTest::hex).toList();
    }
  }
}
