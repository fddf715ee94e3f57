package io.ebbcache.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the sizer to the bytes that a full collection frees when the values are dropped. */
class SizerAccuracyTest {
  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseCompressedOops", "-XX:-UseCompressedOops"})
  void sizeOf_eitherReferenceWidth_matchesTheHeap(String flag) throws Exception {
    assertAccurate(flag);
  }

  @Test
  @EnabledForJreRange(minVersion = 25)
  void sizeOf_compactHeaders_matchesTheHeap() throws Exception {
    assertAccurate("-XX:+UseCompactObjectHeaders");
  }

  private static void assertAccurate(String flag) throws Exception {
    List<String> lines =
        ForkedJvm.run(
            HeapSamples.class,
            flag,
            "-Xmx128m",
            "-XX:+UseSerialGC",
            "-XX:MarkSweepAlwaysCompactCount=1",
            "-XX:TieredStopAtLevel=1");

    assertThat(lines).hasSizeGreaterThan(70).allMatch(line -> line.matches(".+=[\\d.]+"));
    assertSoftly(
        softly -> {
          for (String line : lines) {
            double ratio = Double.parseDouble(line.substring(line.indexOf('=') + 1));
            softly.assertThat(ratio).as(line).isBetween(0.97, isGuessed(line) ? 1.2 : 1.04);
          }
        });
  }

  /** The capacity of a copy, and the half of a map that its view hides, cannot be seen. */
  private static boolean isGuessed(String line) {
    return line.startsWith("copied") || line.startsWith("keySet") || line.startsWith("values");
  }
}
