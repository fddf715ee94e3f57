package io.ebbcache.settings;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A number and the unit after it, read without knowing the writer's locale.
 *
 * <p>A point or a comma may be the decimal mark, and digits may be grouped in threes. That leaves
 * one form in doubt: {@code 1,500mb} and {@code 1.500mb} each mean two things, a thousand times
 * apart, and are refused. Without a unit a number is whole, so {@code 1,500} is safe to read, and a
 * share has no thousands.
 *
 * @param unit the letters or percent sign after the number, or empty
 * @param rest the text after the unit, such as the {@code 30m} of {@code 1h 30m}
 */
record Quantity(BigDecimal amount, String unit, String rest) {
  /** Longer than any real value, and short enough that exact arithmetic on it costs nothing. */
  static final int MAX_LENGTH = 100;

  /** Returns the quantity that bare text starts with, or null if there is none. */
  static @Nullable Quantity read(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    int numberEnd = 0;
    while (isDigit(text, numberEnd) || (isDigit(text, numberEnd + 1) && isMark(text, numberEnd))) {
      numberEnd++;
    }
    String tail = Text.strip(text.substring(numberEnd));
    int unitEnd = 0;
    while (unitEnd < tail.length() && isUnit(tail.charAt(unitEnd))) {
      unitEnd++;
    }
    String unit = tail.substring(0, unitEnd);
    BigDecimal amount = numberEnd == 0 ? null : number(text.substring(0, numberEnd), unit);
    return amount == null ? null : new Quantity(amount, unit, Text.strip(tail.substring(unitEnd)));
  }

  boolean isWhole() {
    return amount.stripTrailingZeros().scale() <= 0;
  }

  private static @Nullable BigDecimal number(String text, String unit) {
    int first = 0;
    while (isDigit(text, first)) {
      first++;
    }
    if (first == text.length()) {
      return new BigDecimal(text);
    }
    int last = text.length() - 1;
    while (isDigit(text, last)) {
      last--;
    }
    char mark = text.charAt(last);
    BigDecimal grouped = unit.equals("%") ? null : ungrouped(text, first);
    if (first < last && grouped != null) {
      return grouped;
    }
    if ((mark != '.' && mark != ',') || (grouped != null && mark == ',' && unit.isEmpty())) {
      return grouped;
    }
    String whole = text.substring(0, last);
    String fraction = text.substring(last + 1);
    if (grouped != null) {
      throw new IllegalArgumentException(
          String.format(
              "'%s' is ambiguous, as '%s' may group thousands or start a fraction; write %s or %s",
              text + unit, mark, whole + fraction + unit, decimal(whole, fraction) + unit));
    }
    if (first == last) {
      return new BigDecimal(text.replace(',', '.'));
    }
    BigDecimal units = text.charAt(first) == mark ? null : ungrouped(whole, first);
    return units == null
        ? null
        : units.add(new BigDecimal(fraction).movePointLeft(fraction.length()));
  }

  /** Returns the number if it is grouped in threes by the mark at this index, or else null. */
  private static @Nullable BigDecimal ungrouped(String text, int first) {
    if (first == 0 || first > 3 || text.charAt(0) == '0' || (text.length() - first) % 4 != 0) {
      return null;
    }
    char mark = text.charAt(first);
    for (int i = first; i < text.length(); i++) {
      if ((i - first) % 4 == 0 ? text.charAt(i) != mark : !isDigit(text, i)) {
        return null;
      }
    }
    return new BigDecimal(text.replace(String.valueOf(mark), ""));
  }

  /** Spells a number with three decimals so that they cannot be taken for thousands. */
  private static String decimal(String whole, String fraction) {
    BigDecimal number = new BigDecimal(whole + "." + fraction).stripTrailingZeros();
    return number.toPlainString() + (number.scale() == 3 ? "0" : "");
  }

  private static boolean isDigit(String text, int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }

  private static boolean isMark(String text, int index) {
    return ".,_'’".indexOf(text.charAt(index)) >= 0 || Text.isBlank(text.charAt(index));
  }

  private static boolean isUnit(char c) {
    return c == '%' || Character.isLetter(c);
  }
}
