package io.ebbcache.benchmarks.redis;

import static io.ebbcache.benchmarks.redis.Rival.BARE;
import static io.ebbcache.benchmarks.redis.Rival.EBB;
import static io.ebbcache.benchmarks.redis.Rival.NEAR;
import static io.ebbcache.benchmarks.redis.Rival.REDISSON;
import static java.util.Objects.requireNonNull;

import io.ebbcache.benchmarks.report.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Each round's keys per second for one row, and the line of the report that they make. */
record Rounds(Work work, List<Map<Rival, Double>> rates) {
  private static final int TARGET = 2;
  private static final int NEAR_TARGET = 100;
  private static final int NO_TARGET = 0;

  static List<String> headings() {
    List<String> headings = new ArrayList<>(List.of("Work"));
    for (Rival rival : Rival.values()) {
      headings.add(rival.label);
    }
    headings.addAll(List.of("Ebb vs Redisson", "Near cache vs Redisson", "Ebb vs bare"));
    return headings;
  }

  List<String> cells() {
    List<String> cells = new ArrayList<>(List.of(work.label));
    for (Rival rival : Rival.values()) {
      cells.add(Figures.figure(median(round -> rate(round, rival)) / 1000));
    }
    cells.add(ratio(EBB, REDISSON, work.isGet() || work.isPut() ? TARGET : NO_TARGET));
    cells.add(ratio(NEAR, REDISSON, work.isGet() ? NEAR_TARGET : NO_TARGET));
    cells.add(ratio(EBB, BARE, NO_TARGET));
    return cells;
  }

  private String ratio(Rival one, Rival other, int target) {
    return Figures.ratio(median(round -> rate(round, one) / rate(round, other)), target);
  }

  private static double rate(Map<Rival, Double> round, Rival rival) {
    return requireNonNull(round.get(rival));
  }

  private double median(ToDoubleFunction<Map<Rival, Double>> figure) {
    return Figures.median(rates.stream().mapToDouble(figure));
  }
}
