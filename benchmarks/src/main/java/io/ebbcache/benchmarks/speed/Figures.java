package io.ebbcache.benchmarks.speed;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as the report prints them. */
final class Figures {
  static final String NOT_MEASURED = "-";

  private Figures() {}

  /** Returns three significant digits. */
  static String figure(double value) {
    return Double.isNaN(value)
        ? NOT_MEASURED
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Rounds down, so that a near miss never reads as the target, and marks a miss. */
  static String ratio(double value, int target) {
    if (Double.isNaN(value)) {
      return NOT_MEASURED;
    }
    String text = BigDecimal.valueOf(value).setScale(value < 10 ? 2 : 0, RoundingMode.DOWN) + "x";
    return value >= target ? text : text + " (missed)";
  }
}
