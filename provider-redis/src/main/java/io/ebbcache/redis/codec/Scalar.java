package io.ebbcache.redis.codec;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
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
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JDK type that a key holds as one piece of text, which is the same for equal values. */
@SuppressWarnings("JavaUtilDate")
record Scalar<T>(String tag, Class<T> type, Function<T, String> print, Function<String, T> parse) {
  static final Scalar<Date> DATE =
      new Scalar<>(
          "millis", Date.class, d -> Long.toString(d.getTime()), s -> new Date(Long.parseLong(s)));

  private static final Scalar<ZoneId> ZONE = of("zone", ZoneId.class, ZoneId::of);

  private static final List<Scalar<?>> ALL =
      List.of(
          new Scalar<>("str", String.class, Escapes::escape, Escapes::unescape),
          new Scalar<>(
              "char",
              Character.class,
              c -> Escapes.escape(c.toString()),
              s -> Escapes.unescape(s).charAt(0)),
          of("bool", Boolean.class, Boolean::valueOf),
          of("byte", Byte.class, Byte::valueOf),
          of("short", Short.class, Short::valueOf),
          of("int", Integer.class, Integer::valueOf),
          of("long", Long.class, Long::valueOf),
          // In hexadecimal, because Java 19 changed the decimal digits of some numbers.
          new Scalar<>("float", Float.class, Float::toHexString, Float::valueOf),
          new Scalar<>("double", Double.class, Double::toHexString, Double::valueOf),
          of("bigint", BigInteger.class, BigInteger::new),
          of("decimal", BigDecimal.class, BigDecimal::new),
          new Scalar<>("bytes", byte[].class, HexFormat.of()::formatHex, HexFormat.of()::parseHex),
          of("uuid", UUID.class, UUID::fromString),
          of("currency", Currency.class, Currency::getInstance),
          new Scalar<>("locale", Locale.class, Scalar::languageTag, Locale::forLanguageTag),
          of("instant", Instant.class, Instant::parse),
          of("date", LocalDate.class, LocalDate::parse),
          of("time", LocalTime.class, LocalTime::parse),
          of("datetime", LocalDateTime.class, LocalDateTime::parse),
          of("offsettime", OffsetTime.class, OffsetTime::parse),
          of("offsetdatetime", OffsetDateTime.class, OffsetDateTime::parse),
          of("zoneddatetime", ZonedDateTime.class, ZonedDateTime::parse),
          of("year", Year.class, s -> Year.of(Integer.parseInt(s))),
          of("yearmonth", YearMonth.class, Scalar::yearMonth),
          of("monthday", MonthDay.class, MonthDay::parse),
          of("period", Period.class, Period::parse),
          new Scalar<>(
              "duration",
              Duration.class,
              d -> d.getSeconds() + "+" + d.getNano(),
              Scalar::duration),
          of("offset", ZoneOffset.class, ZoneOffset::of),
          ZONE,
          DATE,
          new Scalar<>("calendar", GregorianCalendar.class, Scalar::fieldsOf, Scalar::calendar),
          new Scalar<>(
              "timestamp",
              Timestamp.class,
              t -> t.toInstant().toString(),
              s -> Timestamp.from(Instant.parse(s))));

  private static final Map<String, Scalar<?>> BY_TAG =
      ALL.stream().collect(toUnmodifiableMap(Scalar::tag, scalar -> scalar));
  private static final Map<Class<?>, Scalar<?>> BY_TYPE =
      ALL.stream().collect(toUnmodifiableMap(Scalar::type, scalar -> scalar));

  static @Nullable Scalar<?> tagged(String tag) {
    return BY_TAG.get(tag);
  }

  static @Nullable Scalar<?> describing(Object value) {
    Class<?> type = value.getClass();
    if (type == java.sql.Date.class || type == java.sql.Time.class) {
      return DATE; // Each equals the Date of its millisecond.
    }
    Scalar<?> exact = BY_TYPE.get(type);
    return exact == null && value instanceof ZoneId ? ZONE : exact;
  }

  String text(Object value) {
    return print.apply(type.cast(value));
  }

  /** Parses a value that is to be assigned to a variable of the given type. */
  Object value(String text, Class<?> slot) {
    if (slot == java.sql.Date.class) {
      return new java.sql.Date(Long.parseLong(text));
    }
    return slot == java.sql.Time.class
        ? new java.sql.Time(Long.parseLong(text))
        : parse.apply(text);
  }

  private static <T> Scalar<T> of(String tag, Class<T> type, Function<String, T> parse) {
    return new Scalar<>(tag, type, Object::toString, parse);
  }

  private static String languageTag(Locale locale) {
    String tag = locale.toLanguageTag();
    if (!Locale.forLanguageTag(tag).equals(locale)) {
      throw CanonicalCodec.refusal(Locale.class, locale + " has no language tag of its own");
    }
    return tag;
  }

  private static String fieldsOf(GregorianCalendar calendar) {
    String text =
        String.join(
            ",",
            Long.toString(calendar.getTimeInMillis()),
            Escapes.escape(calendar.getTimeZone().getID()),
            Integer.toString(calendar.getFirstDayOfWeek()),
            Integer.toString(calendar.getMinimalDaysInFirstWeek()),
            Boolean.toString(calendar.isLenient()),
            Long.toString(calendar.getGregorianChange().getTime()));
    if (!calendar(text).equals(calendar)) {
      throw CanonicalCodec.refusal(GregorianCalendar.class, "its time zone has rules of its own");
    }
    return text;
  }

  private static GregorianCalendar calendar(String text) {
    String[] fields = text.split(",", -1);
    var calendar = new GregorianCalendar(TimeZone.getTimeZone(Escapes.unescape(fields[1])));
    calendar.setFirstDayOfWeek(Integer.parseInt(fields[2]));
    calendar.setMinimalDaysInFirstWeek(Integer.parseInt(fields[3]));
    calendar.setLenient(Boolean.parseBoolean(fields[4]));
    calendar.setGregorianChange(new Date(Long.parseLong(fields[5])));
    calendar.setTimeInMillis(Long.parseLong(fields[0]));
    return calendar;
  }

  /** {@code YearMonth.parse} cannot read what {@code toString} gives after the year 9999. */
  private static YearMonth yearMonth(String text) {
    int dash = text.lastIndexOf('-');
    return YearMonth.of(
        Integer.parseInt(text.substring(0, dash)), Integer.parseInt(text.substring(dash + 1)));
  }

  private static Duration duration(String text) {
    int plus = text.indexOf('+');
    return Duration.ofSeconds(
        Long.parseLong(text.substring(0, plus)), Long.parseLong(text.substring(plus + 1)));
  }
}
