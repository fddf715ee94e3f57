package io.ebbcache.benchmarks.speed;

import static io.ebbcache.benchmarks.report.Figures.median;

import io.ebbcache.benchmarks.contestant.Contestant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The samples of a run, and the arithmetic on them. What was not measured is NaN.
 *
 * <p>A machine's speed drifts, so a ratio is taken within each round, where the contestants ran
 * seconds apart, and the median of those ratios is reported.
 */
final class Results {
  /** A fork's figure in its row's unit, and the bytes that it allocated per operation. */
  record Sample(double score, double allocation) {}

  private final Map<Heat, Sample> samples = new LinkedHashMap<>();

  void add(Heat heat, Sample sample) {
    samples.put(heat, sample);
  }

  List<Row> rows() {
    return Rows.ALL.stream().filter(row -> !threads(row).isEmpty()).toList();
  }

  List<Integer> threads(Row row) {
    return samples.keySet().stream()
        .filter(heat -> heat.row().equals(row))
        .map(Heat::threads)
        .distinct()
        .sorted()
        .toList();
  }

  /** Returns those who ran any of the rows. */
  List<Contestant> contestants(List<Row> rows) {
    return samples.keySet().stream()
        .filter(heat -> rows.contains(heat.row()))
        .map(Heat::contestant)
        .distinct()
        .sorted()
        .toList();
  }

  double score(Row row, int threads, Contestant contestant) {
    return median(heats(row, threads, contestant).mapToDouble(this::score));
  }

  double allocation(Row row, int threads, Contestant contestant) {
    return median(
        heats(row, threads, contestant).map(samples::get).mapToDouble(Sample::allocation));
  }

  /** Returns how many times better the target's subject is than the rival that comes closest. */
  double ratio(Row row, int threads, Target target) {
    return target.rivals().stream()
        .mapToDouble(
            rival ->
                median(
                    heats(row, threads, target.subject()).mapToDouble(heat -> ratio(heat, rival))))
        .min()
        .orElseThrow();
  }

  /** Returns every sample, for those who want to see the spread. */
  String csv() {
    var text = new StringBuilder("row,threads,round,contestant,score,allocation\n");
    samples.forEach(
        (heat, sample) ->
            text.append(
                "%s,%s,%s,%s,%s,%s\n"
                    .formatted(
                        heat.row().id(),
                        heat.threads(),
                        heat.round(),
                        heat.contestant(),
                        (float) sample.score(),
                        (float) sample.allocation())));
    return text.toString();
  }

  private double ratio(Heat heat, Contestant rival) {
    Row rivalRow = Objects.requireNonNullElse(heat.row().peersFrom(), heat.row());
    double ratio = score(heat) / score(new Heat(rivalRow, heat.threads(), heat.round(), rival));
    return heat.row().kind().isThroughput() ? ratio : 1 / ratio;
  }

  private double score(Heat heat) {
    Sample sample = samples.get(heat);
    return sample == null ? Double.NaN : sample.score();
  }

  private Stream<Heat> heats(Row row, int threads, Contestant contestant) {
    return samples.keySet().stream()
        .filter(heat -> heat.equals(new Heat(row, threads, heat.round(), contestant)));
  }
}
