package io.ebbcache.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/** Numbers as the report prints them. */
public final class Figures {
  public static final String NOT_MEASURED = "-";

  private Figures() {}

  /** Returns the median of the figures that are numbers. */
  public static double median(DoubleStream figures) {
    double[] sorted = figures.filter(figure -> !Double.isNaN(figure)).sorted().toArray();
    return sorted.length == 0
        ? Double.NaN
        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** Names the JVM and the machine that give the figures. */
  public static String machine() {
    return "%s %s on %s %s, %s processors"
        .formatted(
            System.getProperty("java.vm.name"),
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors());
  }

  /** Returns three significant digits. */
  public static String figure(double value) {
    return Double.isNaN(value)
        ? NOT_MEASURED
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** Rounds down, so that a near miss never reads as the target, and marks a miss. */
  public static String ratio(double value, int target) {
    if (Double.isNaN(value)) {
      return NOT_MEASURED;
    }
    String text = BigDecimal.valueOf(value).setScale(value < 10 ? 2 : 0, RoundingMode.DOWN) + "x";
    return value >= target ? text : text + " (missed)";
  }
}
