package io.ebbcache.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The stored form of keys. A change here strands the entries that servers already hold. */
@SuppressWarnings("JavaUtilDate")
class CanonicalFormatTest {
  private static final String HERE = "#@io.ebbcache.redis.codec.CanonicalFormatTest$";

  private final CanonicalCodec codec =
      new CanonicalCodec(
          AllowList.of(getClass().getClassLoader(), List.of(), List.of("io.ebbcache")));

  record Order(long number, String shop, java.sql.Date day) {}

  static final class Plain implements Serializable {
    private static final long serialVersionUID = 1;
    private final String[] zones;
    private final int amount;

    Plain(int amount, String... zones) {
      this.amount = amount;
      this.zones = zones;
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Plain that && amount == that.amount && Arrays.equals(zones, that.zones);
    }

    @Override
    public int hashCode() {
      return Objects.hash(amount, Arrays.hashCode(zones));
    }
  }

  static Stream<Arguments> keys() {
    return Stream.of(
        arguments("user:7 (é😀)~", "user:7 (é😀)~"),
        arguments("", "#str()"),
        arguments("#(~)", "#str(#~0028~007e~0029)"),
        arguments("a\ud800", "#str(a~d800)"),
        arguments(')', "#char(~0029)"),
        arguments(true, "#bool(true)"),
        arguments((byte) -1, "#byte(-1)"),
        arguments((short) 2, "#short(2)"),
        arguments(42, "#int(42)"),
        arguments(42L, "#long(42)"),
        arguments(1.5f, "#float(0x1.8p0)"),
        arguments(0.0, "#double(0x0.0p0)"),
        arguments(-0.0, "#double(-0x0.0p0)"),
        arguments(Double.longBitsToDouble(0x7ff8000000000123L), "#double(NaN)"),
        arguments(BigInteger.TEN, "#bigint(10)"),
        arguments(new BigDecimal("1.50"), "#decimal(1.50)"),
        arguments(new BigDecimal("1e3"), "#decimal(1E+3)"),
        arguments(new byte[] {1, -1}, "#bytes(01ff)"),
        arguments(new UUID(1, 2), "#uuid(00000000-0000-0001-0000-000000000002)"),
        arguments(Currency.getInstance("EUR"), "#currency(EUR)"),
        arguments(Locale.CANADA_FRENCH, "#locale(fr-CA)"),
        arguments(Instant.ofEpochMilli(1500), "#instant(1970-01-01T00:00:01.500Z)"),
        arguments(LocalDate.of(2024, 2, 29), "#date(2024-02-29)"),
        arguments(LocalTime.NOON, "#time(12:00)"),
        arguments(LocalDateTime.of(2024, 2, 29, 1, 2, 3), "#datetime(2024-02-29T01:02:03)"),
        arguments(OffsetTime.parse("01:02+03:00"), "#offsettime(01:02+03:00)"),
        arguments(OffsetDateTime.parse("2024-02-29T01:02Z"), "#offsetdatetime(2024-02-29T01:02Z)"),
        arguments(
            ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
            "#zoneddatetime(2024-10-27T02:30+01:00[Europe/Paris])"),
        arguments(Year.of(12), "#year(12)"),
        arguments(YearMonth.of(12345, 6), "#yearmonth(12345-06)"),
        arguments(MonthDay.of(2, 29), "#monthday(--02-29)"),
        arguments(Period.of(1, -2, 3), "#period(P1Y-2M3D)"),
        arguments(Duration.ofMillis(-500), "#duration(-1+500000000)"),
        arguments(ZoneOffset.UTC, "#offset(Z)"),
        arguments(ZoneId.of("Europe/Paris"), "#zone(Europe/Paris)"),
        arguments(new Date(5), "#millis(5)"),
        arguments(new Timestamp(5), "#timestamp(1970-01-01T00:00:00.005Z)"),
        arguments(
            GregorianCalendar.from(Instant.ofEpochMilli(5).atZone(ZoneId.of("Europe/Paris"))),
            "#calendar(5,Europe/Paris,2,4,true,-9223372036854775808)"),
        arguments(DayOfWeek.MONDAY, "#@java.time.DayOfWeek(MONDAY)"),
        arguments(String.class, "#class(java.lang.String)"),
        arguments(Optional.empty(), "#optional(null())"),
        arguments(new long[] {1, 2}, "#longs(long(1),long(2))"),
        arguments(new Object[] {"a", null}, "#array(str(a),null())"),
        arguments(List.of(2, List.of()), "#list(int(2),list())"),
        arguments(Set.of(9, 10, "a"), "#set(int(10),int(9),str(a))"),
        arguments(Map.of("b", 1, "a", 2), "#map(str(a)=int(2),str(b)=int(1))"),
        arguments(
            new Order(7, "x", new java.sql.Date(5)),
            HERE + "Order(number=long(7),shop=str(x),day=millis(5))"),
        arguments(new Plain(1, "z"), HERE + "Plain(amount=int(1),zones=array(str(z)))"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("keys")
  void encode_eachKindOfKey_givesTheStoredForm(Object key, String stored) {
    assertThat(new String(codec.encode(key), UTF_8)).isEqualTo(stored);
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("keys")
  void decode_storedForm_givesTheKey(Object key, String stored) {
    assertThat(codec.decode(stored.getBytes(UTF_8))).isEqualTo(key);
  }
}
