package io.ebbcache.settings;

import io.ebbcache.EbbCache;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Parses the values of settings. Each method takes any letter case, and blanks, quotes or a comment
 * around the value, and throws an {@link IllegalArgumentException} that says what would be right.
 */
public final class Values {
  private static final String A_SIZE =
      "a size; write one such as 256mb, 1.5gb or 25% (of the heap), or 0 for no limit";
  private static final String A_COUNT =
      "a count; write a whole number such as 10000, or 0 for no limit";
  private static final String A_DURATION =
      "a duration; write one with a unit (ms, s, m, h, d), such as 200ms, 10m or PT1H, or none";
  private static final String A_SHARE = "a share; write one from 0% to 100%, such as 25%";
  private static final String A_JITTER =
      "a jitter; write a share such as 10%, a duration such as 30s, or none";

  private Values() {}

  /** Returns the bytes of {@code 256mb}, {@code 1.5GiB} or {@code 25%} of the heap; 0 is none. */
  public static long size(String text) {
    String value = Text.bare(text);
    if (isNone(value)) {
      return 0;
    }
    Quantity size = quantity(value, A_SIZE);
    BigDecimal bytes;
    if (size.unit().equals("%")) {
      bytes = share(value, A_SHARE).multiply(BigDecimal.valueOf(Runtime.getRuntime().maxMemory()));
    } else {
      long unit = bytesIn(size.unit());
      if (unit == 0 || (unit == 1 && !size.isWhole())) {
        throw isNot(value, A_SIZE);
      }
      bytes = size.amount().multiply(BigDecimal.valueOf(unit));
    }
    // Rounding up keeps a tiny limit from becoming 0, which is no limit.
    return toLong(bytes.setScale(0, RoundingMode.CEILING), value, A_SIZE);
  }

  /** Returns a number of entries; 0 is none. */
  public static long count(String text) {
    String value = Text.bare(text);
    return isNone(value) ? 0 : whole(value, A_COUNT);
  }

  /**
   * Returns the positive duration of {@code 200ms}, {@code 1h30m} or {@code PT1H}, or {@link
   * EbbCache#FOREVER} for {@code none} and a bare {@code 0}.
   */
  public static Duration duration(String text) {
    String value = Text.bare(text);
    if (isNone(value)) {
      return EbbCache.FOREVER;
    }
    Duration duration = time(value, A_DURATION);
    if (duration.isZero()) {
      throw new IllegalArgumentException(
          Text.quoted(value)
              + " is ambiguous, as it may mean never or at once;"
              + " write none, or a positive duration such as 1ms");
    }
    return duration;
  }

  /** Returns a duration from {@code minMillis} to an hour. */
  static Duration duration(String text, int minMillis) {
    Duration duration = time(Text.bare(text), "a duration; write one such as 500ms or 2s");
    if (duration.compareTo(Duration.ofMillis(minMillis)) < 0 || duration.toSeconds() > 3600) {
      throw isNot(Text.bare(text), "in range; write from " + minMillis + "ms to 1h");
    }
    return duration;
  }

  /** Returns the name of a class, a file or the like, in its own letter case. */
  static String name(String text) {
    String name = Text.unquoted(text);
    if (name.isEmpty()) {
      throw isNot(name, "a name; write one, or remove this key");
    }
    return name;
  }

  /** Returns the packages of {@code com.acme, org.acme.*}. */
  static List<String> packages(String text) {
    List<String> packages = new ArrayList<>();
    for (String item : Text.unquoted(text).split(",", -1)) {
      String name = Text.unquoted(item).replaceFirst("\\.\\*{0,2}$", "");
      if (!name.matches("[\\p{javaJavaIdentifierPart}.]*")) {
        throw isNot(item, "a package; write some such as com.acme, org.acme.model");
      }
      if (!name.isEmpty()) {
        packages.add(name);
      }
    }
    return List.copyOf(packages);
  }

  /** Returns the policy with a name such as {@code allkeys-lru}. */
  public static MaxmemoryPolicy policy(String text) {
    return choice(text, MaxmemoryPolicy.values());
  }

  static Jitter jitter(String text) {
    String value = Text.bare(text);
    if (isNone(value)) {
      return Jitter.NONE;
    }
    if (!value.endsWith("%")) {
      return new Jitter.Fixed(time(value, A_JITTER));
    }
    double share = share(value, A_SHARE).doubleValue();
    return share == 0 ? Jitter.NONE : new Jitter.Share(share);
  }

  static double share(String text) {
    String value = Text.bare(text);
    return value.equals("0") ? 0 : share(value, A_SHARE).doubleValue();
  }

  static int wholeNumber(String text, int min, int max) {
    String value = Text.bare(text);
    long number = whole(value, "a whole number; write one such as 10");
    if (number < min || number > max) {
      throw isNot(value, "in range; write a whole number from " + min + " to " + max);
    }
    return (int) number;
  }

  static boolean flag(String text) {
    String value = Text.bare(text);
    return switch (value) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw isNot(value, "a switch; write true or false");
    };
  }

  static <E extends Enum<E>> E choice(String text, E[] choices) {
    String value = Text.bare(text);
    E choice = Spelling.find(value, choices);
    if (choice == null) {
      throw isNot(value, "known; write one of " + Spelling.list(choices));
    }
    return choice;
  }

  /** Returns whether the value lifts a limit; YAML turns {@code off} into {@code false}. */
  private static boolean isNone(String value) {
    return switch (value) {
      case "0", "none", "off", "false", "never", "forever", "unlimited" -> true;
      default -> false;
    };
  }

  private static Quantity quantity(String value, String expected) {
    Quantity quantity = Quantity.read(value);
    if (quantity == null || !quantity.rest().isEmpty()) {
      throw isNot(value, expected);
    }
    return quantity;
  }

  private static long whole(String value, String expected) {
    Quantity number = quantity(value, expected);
    if (!number.unit().isEmpty() || !number.isWhole()) {
      throw isNot(value, expected);
    }
    return toLong(number.amount(), value, expected);
  }

  private static long toLong(BigDecimal number, String value, String expected) {
    if (number.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new IllegalArgumentException(Text.quoted(value) + " is too large for " + expected);
    }
    return number.longValue();
  }

  private static BigDecimal share(String value, String expected) {
    Quantity percent = quantity(value, expected);
    BigDecimal share = percent.amount().movePointLeft(2);
    if (!percent.unit().equals("%") || share.compareTo(BigDecimal.ONE) > 0) {
      throw isNot(value, expected);
    }
    return share;
  }

  /** Returns the bytes in a unit, as Redis counts them, or 0 if it is not one. */
  private static long bytesIn(String unit) {
    return switch (unit) {
      case "", "b", "byte", "bytes" -> 1;
      case "k" -> 1_000L;
      case "m" -> 1_000_000L;
      case "g" -> 1_000_000_000L;
      case "t" -> 1_000_000_000_000L;
      case "kb", "ki", "kib" -> 1L << 10;
      case "mb", "mi", "mib" -> 1L << 20;
      case "gb", "gi", "gib" -> 1L << 30;
      case "tb", "ti", "tib" -> 1L << 40;
      default -> 0;
    };
  }

  private static Duration time(String value, String expected) {
    Duration time = value.startsWith("p") ? isoTime(value) : sumOfUnits(value);
    if (time == null) {
      throw isNot(value, expected);
    }
    return time;
  }

  private static @Nullable Duration isoTime(String value) {
    try {
      return value.contains("-") || value.length() > Quantity.MAX_LENGTH
          ? null
          : Duration.parse(value);
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** Adds up parts in ever smaller units, as in {@code 1h 30m}, and saturates. */
  private static @Nullable Duration sumOfUnits(String value) {
    BigDecimal nanos = BigDecimal.ZERO;
    long previousUnit = Long.MAX_VALUE;
    String rest = value;
    do {
      Quantity part = Quantity.read(rest);
      long unit = part == null ? 0 : nanosIn(part.unit());
      if (part == null || unit == 0 || unit >= previousUnit) {
        return null;
      }
      nanos = nanos.add(part.amount().multiply(BigDecimal.valueOf(unit)));
      previousUnit = unit;
      rest = part.rest();
    } while (!rest.isEmpty());

    BigDecimal seconds = nanos.setScale(0, RoundingMode.CEILING).movePointLeft(9);
    if (seconds.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) >= 0) {
      return EbbCache.FOREVER;
    }
    long fraction = seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue();
    return Duration.ofSeconds(seconds.longValue(), fraction);
  }

  /** Returns the nanoseconds in a unit, or 0 if it is not one. */
  private static long nanosIn(String unit) {
    return switch (unit) {
      case "ns" -> 1;
      case "us", "µs" -> TimeUnit.MICROSECONDS.toNanos(1);
      case "ms", "millis", "millisecond", "milliseconds" -> TimeUnit.MILLISECONDS.toNanos(1);
      case "s", "sec", "secs", "second", "seconds" -> TimeUnit.SECONDS.toNanos(1);
      case "m", "min", "mins", "minute", "minutes" -> TimeUnit.MINUTES.toNanos(1);
      case "h", "hr", "hrs", "hour", "hours" -> TimeUnit.HOURS.toNanos(1);
      case "d", "day", "days" -> TimeUnit.DAYS.toNanos(1);
      case "w", "week", "weeks" -> TimeUnit.DAYS.toNanos(7);
      default -> 0;
    };
  }

  private static IllegalArgumentException isNot(String value, String expected) {
    String subject = value.isEmpty() ? "an empty value" : Text.quoted(value);
    return new IllegalArgumentException(subject + " is not " + expected);
  }
}
