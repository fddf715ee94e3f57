package io.ebbcache.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ebbcache.EbbCache;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0                   | 0
          none                | 0
          0%                  | 0
          4096                | 4096
          4096B               | 4096
          1k                  | 1000
          1kb                 | 1024
          1m                  | 1000000
          256 MB              | 268435456
          256Mi               | 268435456
          1g                  | 1000000000
          1GiB                | 1073741824
          2tb                 | 2199023255552
          1.5gb               | 1610612736
          1,5gb               | 1610612736
          .5kb                | 512
          0,125kb             | 128
          1.1250kb            | 1152
          0.0001kb            | 1
          1,048,576           | 1048576
          1.048.576 bytes     | 1048576
          1 024 kb            | 1048576
          1_024kb             | 1048576
          1,024.5k            | 1024500
          1.024,5k            | 1024500
          9223372036854775807 | 9223372036854775807
          """)
  void size_eachSpelling_givesItsBytes(String text, long bytes) {
    assertThat(Values.size(text)).isEqualTo(bytes);
  }

  @Test
  void size_percent_isAShareOfTheHeap() {
    assertThat(Values.size("25 %")).isEqualTo((Runtime.getRuntime().maxMemory() + 3) / 4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "mb",
        "-1",
        "1.5",
        "1e6",
        "12xb",
        "1gb 512mb",
        "101%",
        "1..5mb",
        "1,00,000",
        "1 5mb",
        "1;5gb",
        "9223372036854775808",
        "9999999tb",
        "\"1mb",
        "${SIZE}",
        "١٢mb"
      })
  void size_badText_saysWhatIsRight(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.size(text))
        .withMessageContaining("such as 25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1,500mb|1500mb or 1.5mb", "1.500 MB|1500mb or 1.5mb", "1.125gb|1125gb or 1.1250gb"})
  void size_markBeforeThreeDigits_offersBothReadings(String text, String readings) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.size(text))
        .withMessageContaining("ambiguous")
        .withMessageEndingWith(readings);
  }

  @Test
  void parsers_aMillionDigits_refuseWithAShortMessage() {
    String digits = "9".repeat(1_000_000);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.size(digits))
        .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(400));
    assertThatIllegalArgumentException().isThrownBy(() -> Values.duration("PT" + digits + "S"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"10000", "10,000", "10 000", "10\u202f000", "10_000", "10'000", "10000.0"})
  void count_groupedDigits_isTheSameNumber(String text) {
    assertThat(Values.count(text)).isEqualTo(10_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"10.5", "10.000", "10mb", "-1", "10%"})
  void count_notPlainlyWhole_isRefused(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Values.count(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200ms      | PT0.2S
          250us      | PT0.00025S
          0.1ns      | PT0.000000001S
          30S        | PT30S
          10m        | PT10M
          10 Minutes | PT10M
          1,5h       | PT1H30M
          1h30m      | PT1H30M
          1d 2h 3s   | PT26H3S
          2w         | P14D
          PT1H       | PT1H
          p1dt0.5s   | PT24H0.5S
          365000d    | P365000D
          """)
  void duration_eachSpelling_givesItsTime(String text, Duration expected) {
    assertThat(Values.duration(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "none", "NEVER", "off", "false", "99999999999999999999999d"})
  void duration_switchedOffOrEndless_isForever(String text) {
    assertThat(Values.duration(text)).isEqualTo(EbbCache.FOREVER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0s", "0.0 ms", "PT0S"})
  void duration_zeroWithAUnit_isAmbiguous(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.duration(text))
        .withMessageContaining("never or at once; write none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "600", "-1", "-5s", "1h30", "1m1h", "1mo", "P1M", "PT1H-5M", "1:30"})
  void duration_badText_asksForAUnit(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.duration(text))
        .withMessageContaining("with a unit");
  }

  @Test
  void jitter_shareDurationOrZero_isThatJitter() {
    assertThat(Values.jitter("12,5%")).isEqualTo(new Jitter.Share(0.125));
    assertThat(Values.jitter("30s")).isEqualTo(new Jitter.Fixed(Duration.ofSeconds(30)));
    assertThat(new String[] {"0", "0%", "0s", "none"})
        .extracting(Values::jitter)
        .containsOnly(Jitter.NONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1", "10", "101%", "-1%"})
  void jitterAndShare_noPercentSignOrOutOfRange_areRefused(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Values.jitter(text));
    assertThatIllegalArgumentException().isThrownBy(() -> Values.share(text));
  }

  @ParameterizedTest
  @EnumSource
  void policy_redisOrJavaName_isThatPolicy(MaxmemoryPolicy policy) {
    assertThat(Values.policy(policy.toString())).isEqualTo(policy);
    assertThat(Values.policy(policy.name())).isEqualTo(policy);
  }

  @Test
  void policy_unknown_listsThePolicies() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Values.policy("lru"))
        .withMessageContaining("noeviction, allkeys-lru, volatile-lru");
  }
}
