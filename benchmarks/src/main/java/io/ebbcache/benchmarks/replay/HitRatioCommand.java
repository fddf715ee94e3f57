package io.ebbcache.benchmarks.replay;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_ADAPTIVE;
import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LFU;
import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LRU;
import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_RANDOM;

import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.benchmarks.contestant.Contestant;
import io.ebbcache.benchmarks.report.MarkdownTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Replays each trace through each policy, and prints the table. */
@Command(
    name = "hit-ratio",
    description = "Replays public traces and prints hit ratios. Downloads 96 MB the first time.")
public final class HitRatioCommand implements Callable<Integer> {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("Exact LRU", Replay::exactLru),
          ebb(ALLKEYS_ADAPTIVE),
          ebb(ALLKEYS_LRU),
          ebb(ALLKEYS_LFU),
          ebb(ALLKEYS_RANDOM),
          peer(Contestant.CAFFEINE),
          peer(Contestant.EHCACHE),
          peer(Contestant.CACHE2K),
          new Column("Optimum", Replay::optimum));

  @Parameters(paramLabel = "TRACE", description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  List<Trace> traces = List.of(Trace.values());

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies each capacity (default: ${DEFAULT-VALUE}).")
  double scale = 1;

  private record Column(String heading, ToIntFunction<Replay> hits) {}

  @Override
  public Integer call() throws IOException {
    var table =
        new MarkdownTable(
            Stream.concat(Stream.of("Trace, entries"), COLUMNS.stream().map(Column::heading))
                .toList());
    var lines = new ArrayList<double[]>();
    for (Trace trace : traces) {
      long[] requests = trace.requests();
      for (int capacity :
          trace.capacities().map(usual -> Math.max(1, (int) (usual * scale))).toArray()) {
        String label = String.format(Locale.ROOT, "%s, %,d", trace, capacity);
        System.err.println("Replaying " + label);
        var replay = new Replay(requests, capacity);
        double[] percentages =
            COLUMNS.stream()
                .mapToDouble(column -> 100.0 * column.hits().applyAsInt(replay) / requests.length)
                .toArray();
        lines.add(percentages);
        table.add(cells(label, percentages));
      }
    }
    var means = new double[COLUMNS.size()];
    Arrays.setAll(
        means, column -> lines.stream().mapToDouble(line -> line[column]).average().orElseThrow());
    table.add(cells("Mean", means));
    System.out.print(table);
    return ExitCode.OK;
  }

  private static Column ebb(MaxmemoryPolicy policy) {
    return new Column(policy.toString(), replay -> replay.through(Contestant.EBB, policy));
  }

  /** A peer has one policy, and ignores the one that it is given. */
  private static Column peer(Contestant peer) {
    return new Column(peer.label(), replay -> replay.through(peer, ALLKEYS_LRU));
  }

  private static List<String> cells(String label, double[] percentages) {
    return Stream.concat(
            Stream.of(label),
            Arrays.stream(percentages).mapToObj(each -> String.format(Locale.ROOT, "%.1f", each)))
        .toList();
  }
}
