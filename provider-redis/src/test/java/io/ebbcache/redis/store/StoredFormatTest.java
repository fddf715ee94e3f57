package io.ebbcache.redis.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.configuration.MutableConfiguration;
import org.hibernate.cache.internal.BasicCacheKeyImplementation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.springframework.cache.interceptor.SimpleKey;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;

/**
 * Holds every release to the bytes in {@code format-1.txt}. They name {@link Order}, which must
 * therefore keep its name and components.
 */
@NeedsServer
class StoredFormatTest {
  record Order(long number, String shop) implements Serializable {}

  record Sample(String label, String cache, Object key, Object value) {
    @Override
    public String toString() {
      return label;
    }
  }

  static final Sample FREE = new Sample("header-free", "idle", "k", "v");
  static final Sample FIXED = new Sample("header-fixed", "idle", "own-ttl", "v");
  static final Sample CAPPED = new Sample("header-capped", "capped", "k", "v");
  static final List<Sample> SAMPLES =
      List.of(
          FREE,
          FIXED,
          CAPPED,
          new Sample("text", "books", "user:7", "Grüße"),
          new Sample("empty-text", "books", "", ""),
          new Sample("reserved-text", "books", "#{a}%*(~)", "half \ud800"),
          new Sample("byte", "books", (byte) -1, (byte) -2),
          new Sample("short", "books", (short) 300, (short) -300),
          new Sample("int", "books", 42, 70_000),
          new Sample("long", "books", 42L, Long.MIN_VALUE),
          new Sample("float", "books", 1.5f, -0.25f),
          new Sample("double", "books", -0.0, Math.PI),
          new Sample("bytes", "books", new byte[] {0, -1}, new byte[] {1, 0, -128}),
          new Sample("uuid", "books", new UUID(1, 2), true),
          new Sample("decimal", "books", new BigDecimal("1.50"), new BigDecimal("-2.500")),
          new Sample("time", "books", LocalDate.of(2024, 2, 29), Instant.ofEpochSecond(1, 2)),
          new Sample("enum", "books", DayOfWeek.MONDAY, DayOfWeek.FRIDAY),
          new Sample("list", "books", List.of(1, "a"), new ArrayList<>(List.of("x", 2L))),
          new Sample("set-and-map", "books", Set.of("b", Map.of("a", 1)), Map.of("k", 1)),
          new Sample("record", "books", new Order(7, "x"), new Order(8, "y")),
          new Sample("spring-key", "books", new SimpleKey("a", 1), 1),
          new Sample("hibernate-key", "books", new BasicCacheKeyImplementation(7L, "Book", 0), 1),
          new Sample("name-with-dots", "com.acme.Book$Page#lines", "k", 1),
          new Sample("name-with-structure", "a:lease:{b}%", "k", 1),
          new Sample("name-with-globs", "*?[a]\\", "k", 1),
          new Sample("name-beyond-ascii", "café 😀 \udc00", "k", 1));

  private static final HexFormat HEX = HexFormat.of();
  private static final Pattern ESCAPE = Pattern.compile("\\\\x(..)");
  private static final Duration HOUR = Duration.ofHours(1);

  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();
  private final Connection admin = managers.closeLater(server.connect());

  @ParameterizedTest
  @FieldSource("SAMPLES")
  void read_bytesOfFormat1_givesTheKeyAndValue(Sample sample) throws IOException {
    load(sample, HOUR);
    EbbCache<Object, Object> cache = open(sample);

    assertThat(cache.get(sample.key())).isEqualTo(sample.value());
    assertThat(cache).hasSize(1);
    assertThat(cache.get(cache.iterator().next().getKey())).isEqualTo(sample.value());
  }

  @ParameterizedTest
  @FieldSource("SAMPLES")
  void put_today_writesTheNameAndHeaderOfFormat1(Sample sample) throws IOException {
    if (sample.equals(FIXED)) {
      open(sample).put(sample.key(), sample.value(), HOUR);
    } else {
      open(sample).put(sample.key(), sample.value());
    }

    admin.sendCommand(Command.KEYS, "*");
    List<byte[]> names = admin.getBinaryMultiBulkReply();
    admin.sendCommand(Command.GET, names.get(0));
    byte[] stored = admin.getBinaryBulkReply();
    assertThat(names).containsExactly(field(sample.label(), 1));
    byte[] expected = field(sample.label(), 2);
    int header = expected.length - Envelope.payload(expected).length;
    assertThat(HEX.formatHex(stored)).startsWith(HEX.formatHex(expected, 0, header + 1));
  }

  @Test
  void get_eachHeaderOfFormat1_movesTheDeadlineAsFarAsItAllows() throws IOException {
    assertThat(ttlAfterARead(FREE)).isBetween(Duration.ofHours(9), Duration.ofHours(10));
    assertThat(ttlAfterARead(FIXED)).isBetween(Duration.ofMinutes(50), HOUR);
    assertThat(ttlAfterARead(CAPPED)).isBetween(Duration.ofMinutes(170), Duration.ofHours(3));
  }

  @Test
  void invoke_today_holdsALeaseOfFormat1() {
    EbbCache<Object, Object> cache = open(FREE);

    cache.invoke(
        "k",
        (entry, arguments) -> {
          assertThat((String) server.call("GET", "ebb:idle:lease:{k}")).matches("[0-9a-f]{32}h");
          cache.clear();
          assertThat((String) server.call("GET", "ebb:idle:lease:{k}")).matches("[0-9a-f]{32}v");
          return null;
        });

    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  private Duration ttlAfterARead(Sample sample) throws IOException {
    load(sample, HOUR);
    EbbCache<Object, Object> cache = open(sample);
    cache.get(sample.key());
    return cache.ttl(sample.key()).orElseThrow();
  }

  private EbbCache<Object, Object> open(Sample sample) {
    return (EbbCache<Object, Object>)
        managers
            .open(
                server.uri(),
                "redis-allowed-packages = io.ebbcache.redis.store",
                "cache.idle.tti = 10h",
                "cache.capped.tti = 10h",
                "cache.capped.ttl = 12h")
            .createCache(sample.cache(), new MutableConfiguration<>());
  }

  private void load(Sample sample, Duration life) throws IOException {
    byte[] millis = String.valueOf(life.toMillis()).getBytes(UTF_8);
    admin.sendCommand(Command.PSETEX, field(sample.label(), 1), millis, field(sample.label(), 2));
    admin.getOne();
  }

  private static byte[] field(String label, int column) throws IOException {
    try (InputStream in = StoredFormatTest.class.getResourceAsStream("format-1.txt")) {
      String line =
          new String(in.readAllBytes(), ISO_8859_1)
              .lines()
              .filter(candidate -> candidate.startsWith(label + " "))
              .findFirst()
              .orElseThrow();
      return ESCAPE
          .matcher(line.split(" +", -1)[column])
          .replaceAll(
              x ->
                  Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(x.group(1)))))
          .getBytes(ISO_8859_1);
    }
  }
}
