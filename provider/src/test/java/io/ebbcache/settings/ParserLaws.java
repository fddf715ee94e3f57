package io.ebbcache.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.CacheException;

/** What each parser must do for any input at all, for the seeded tests and the fuzzer. */
final class ParserLaws {
  private static final Pattern PLAIN = Pattern.compile("(\\d{1,6}(?:[.,]\\d{1,2})?) ?([a-z]+)");
  private static final Map<String, Long> BYTES =
      Map.of("k", 1000L, "kb", 1024L, "m", 1000L * 1000, "mb", 1024L * 1024, "gib", 1L << 30);
  private static final Map<String, Long> NANOS =
      Map.of("ms", 1_000_000L, "s", 1_000_000_000L, "h", 3_600_000_000_000L);

  private ParserLaws() {}

  static void size(String text) {
    Optional<Long> size = outcome(Values::size, text);
    plain(text, BYTES).ifPresent(bytes -> assertThat(size).contains(bytes.longValueExact()));
    if (size.isPresent()) {
      assertThat(size.get()).isNotNegative().isEqualTo(Values.size(size.get() + "b"));
      assertThat(size.get() == 0).as("no limit").isEqualTo(!hasNonZeroDigit(text));
    }
  }

  static void duration(String text) {
    Optional<Duration> duration = outcome(Values::duration, text);
    plain(text, NANOS)
        .filter(nanos -> nanos.signum() > 0)
        .map(nanos -> Duration.parse("PT" + nanos.movePointLeft(9).toPlainString() + "S"))
        .ifPresent(expected -> assertThat(duration).contains(expected));
    if (duration.isPresent()) {
      assertThat(duration.get()).isPositive().isEqualTo(Values.duration(duration.get().toString()));
      assertThat(hasNonZeroDigit(text) || duration.get().equals(EbbCache.FOREVER)).isTrue();
    }
  }

  static void glob(String text, String name) {
    String pattern = Glob.isGlob(text) ? text : "*" + text + "*";
    boolean expected = referenceMatch(pattern, name);
    assertThat(new Glob(pattern).matches(name)).as("%s on %s", pattern, name).isEqualTo(expected);
    assertThat(new Glob(Glob.normalize(pattern)).matches(name)).isEqualTo(expected);
    assertThat(new Glob(pattern).matches(pattern.replace("*", name))).isTrue();
  }

  /** A file is read or refused with its place, and the same whichever editor saved it. */
  static void file(String text) {
    String windows =
        "\uFEFF" + text.replace("\r\n", "\n").replace('\r', '\n').replace("\n", "\r\n");
    assertThat(meaningOrError(windows)).isEqualTo(meaningOrError(text));
  }

  /** Any name that {@code Properties} writes is read back, unless it is empty or in quotes. */
  static void cacheName(String name) {
    if (name.isEmpty() || (name.startsWith("\"") && name.endsWith("\""))) {
      return;
    }
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    try {
      Samples.properties("cache." + name + ".ttl", "7s").store(saved, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Settings settings = Samples.file(saved.toString(UTF_8));
    assertThat(settings.forCache(name).ttl()).isEqualTo(Duration.ofSeconds(7));
    assertThat(List.copyOf(settings.declaredCaches()))
        .isEqualTo(name.contains("*") ? List.of() : List.of(name));
  }

  private static Object meaningOrError(String text) {
    try {
      return Samples.meaning(Samples.file(text));
    } catch (CacheException e) {
      assertThat(e.getMessage()).contains(Samples.LOCATION + ", line ").doesNotContain("\n", "\r");
      return e.getMessage();
    }
  }

  private static <T> Optional<T> outcome(Function<String, T> parser, String text) {
    try {
      return Optional.of(parser.apply(text));
    } catch (IllegalArgumentException e) {
      assertThat(e)
          .isExactlyInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("write");
      return Optional.empty();
    }
  }

  private static Optional<BigDecimal> plain(String text, Map<String, Long> units) {
    Matcher plain = PLAIN.matcher(text);
    if (!plain.matches() || !units.containsKey(plain.group(2))) {
      return Optional.empty();
    }
    return Optional.of(
        new BigDecimal(plain.group(1).replace(',', '.'))
            .multiply(BigDecimal.valueOf(units.get(plain.group(2))))
            .setScale(0, RoundingMode.CEILING));
  }

  private static boolean hasNonZeroDigit(String text) {
    return Text.bare(text).chars().anyMatch(c -> c >= '1' && c <= '9');
  }

  /** Tracks which prefixes of the name each prefix of the pattern matches. */
  private static boolean referenceMatch(String pattern, String name) {
    boolean[] matched = new boolean[name.length() + 1];
    matched[0] = true;
    for (int p = 0; p < pattern.length(); p++) {
      char c = pattern.charAt(p);
      boolean[] next = new boolean[matched.length];
      next[0] = c == '*' && matched[0];
      for (int n = 1; n < next.length; n++) {
        next[n] = c == '*' ? matched[n] || next[n - 1] : matched[n - 1] && name.charAt(n - 1) == c;
      }
      matched = next;
    }
    return matched[name.length()];
  }
}
