package io.ebbcache.redis.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The stored form of values, which later releases must read. */
class SerialFormatTest {
  private final SerialCodec codec =
      new SerialCodec(AllowList.of(getClass().getClassLoader(), List.of(), List.of()));

  static Stream<Arguments> values() {
    return Stream.of(
        arguments("", "54"),
        arguments("aé", "5461c3a9"),
        arguments(new byte[] {0, -1}, "4100ff"),
        arguments((byte) -2, "42fe"),
        arguments((short) 258, "530102"),
        arguments(258, "4900000102"),
        arguments(-2L, "4afffffffffffffffe"),
        arguments(1.5f, "463fc00000"),
        arguments(-0.0, "448000000000000000"),
        arguments("\ud800", "aced0005740003eda080"),
        arguments(
            true,
            "aced0005737200116a6176612e6c616e672e426f6f6c65616e"
                + "cd207280d59cfaee0200015a000576616c7565787001"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("values")
  void encode_eachKindOfValue_givesTheStoredForm(Object value, String stored) {
    assertThat(HexFormat.of().formatHex(codec.encode(value))).isEqualTo(stored);
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("values")
  void decode_storedForm_givesTheValue(Object value, String stored) {
    assertThat(codec.decode(HexFormat.of().parseHex(stored))).isEqualTo(value);
  }
}
