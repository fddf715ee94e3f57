package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Audit;
import io.ebbcache.benchmarks.contestant.Contestant;
import io.ebbcache.benchmarks.report.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plans the heats, runs them in turn and writes the report. */
@Command(
    name = "speed",
    sortOptions = false,
    description = "Measures speed, start-up and memory. All rows take about 35 minutes.")
public final class SpeedCommand implements Callable<Integer> {
  private static final int HEADLINE_ROUNDS = 3;

  @Parameters(
      paramLabel = "ROW",
      split = ",",
      description = "Rows to run, by id or regular expression, or 'headline' (default: all).")
  List<String> patterns = List.of(".*");

  @Option(
      names = {"-l", "--list"},
      description = "List the rows and exit.")
  boolean list;

  @Option(
      names = {"-c", "--contestants"},
      split = ",",
      paramLabel = "NAME",
      description =
          "Any of ${COMPLETION-CANDIDATES} (default: all, but ebb-cached only on core rows).")
  @Nullable List<Contestant> contestants;

  @Option(
      names = {"-t", "--threads"},
      split = ",",
      paramLabel = "N",
      description = "Thread counts (default: 1,2).")
  List<Integer> threadCounts = List.of(1, 2);

  @Option(
      names = {"-r", "--rounds"},
      paramLabel = "N",
      description = "Rounds (default: 3 for headline rows and start-up, 1 for others).")
  @Nullable Integer rounds;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "DIR",
      description = "Where to write (default: ${DEFAULT-VALUE}).")
  Path out = Path.of("benchmarks/target/figures");

  @Mixin final Forks forks = new Forks();

  private final Audit audit = new Audit();
  private final Results results = new Results();

  @Override
  public Integer call() throws IOException {
    for (String pattern : patterns) {
      if (Rows.ALL.stream().noneMatch(row -> matches(row, pattern))) {
        System.err.println("No row matches '" + pattern + "'. See --list.");
        return ExitCode.USAGE;
      }
    }
    List<Row> rows =
        Rows.ALL.stream()
            .filter(row -> patterns.stream().anyMatch(pattern -> matches(row, pattern)))
            .toList();
    if (list) {
      rows.forEach(row -> System.out.printf("%-26s %s%n", row.id(), row.label()));
      return ExitCode.OK;
    }
    Files.createDirectories(out);
    boolean complete = run(plan(rows));
    write();
    return complete ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static boolean matches(Row row, String pattern) {
    return pattern.equals("headline") ? row.isHeadline() : row.id().matches(pattern);
  }

  /** Keeps the contestants of a row together in time, with another going first in each round. */
  List<Heat> plan(List<Row> rows) {
    var heats = new ArrayList<Heat>();
    var order = new ArrayList<>(contestants == null ? List.of(Contestant.values()) : contestants);
    int lastRound = rows.stream().mapToInt(this::rounds).max().orElse(0);
    for (int round = 1; round <= lastRound; round++) {
      for (Row row : rows) {
        for (int threads : row.kind().isThroughput() ? threadCounts : List.of(1)) {
          for (Contestant contestant : order) {
            if (round <= rounds(row) && enters(contestant, row)) {
              heats.add(new Heat(row, threads, round, contestant));
            }
          }
        }
      }
      Collections.rotate(order, 2);
    }
    return heats;
  }

  private boolean enters(Contestant contestant, Row row) {
    boolean wanted =
        contestants != null || contestant != Contestant.EBB_CACHED || row.kind() == Kind.CORE;
    return wanted && row.isOpenTo(contestant);
  }

  private int rounds(Row row) {
    if (rounds != null) {
      return rounds;
    }
    return row.isHeadline() || row.kind() == Kind.STARTUP ? HEADLINE_ROUNDS : 1;
  }

  /** Runs every heat, going on past a failure, and returns whether all succeeded. */
  private boolean run(List<Heat> heats) {
    Instant start = Instant.now();
    boolean complete = true;
    for (int i = 0; i < heats.size(); i++) {
      Heat heat = heats.get(i);
      String outcome;
      try {
        audit.check(heat.contestant(), heat.row().spec());
        Results.Sample sample = forks.run(heat);
        results.add(heat, sample);
        outcome = Figures.figure(sample.score());
      } catch (RunnerException | RuntimeException e) {
        complete = false;
        outcome = "FAILED: " + e + " (--verbose shows a fork's output)";
      }
      Duration elapsed = Duration.between(start, Instant.now());
      System.out.printf(
          "[%3d/%d %2d:%02d] round %d  %-26s threads %d  %-10s  %s%n",
          i + 1,
          heats.size(),
          elapsed.toMinutes(),
          elapsed.toSecondsPart(),
          heat.round(),
          heat.row().id(),
          heat.threads(),
          heat.contestant(),
          outcome);
    }
    return complete;
  }

  private void write() throws IOException {
    String report =
        """
        # Benchmark results

        %s. Each fork warmed up for %s ms and was measured for %s ms%s.
        %s"""
            .formatted(
                Figures.machine(),
                forks.warmupMillis,
                forks.measureMillis,
                forks.jvmArguments.isEmpty()
                    ? ""
                    : ", with " + String.join(" ", forks.jvmArguments),
                new Report(results).markdown());
    Files.writeString(out.resolve("speed.md"), report);
    Files.writeString(out.resolve("speed.svg"), Chart.svg(results));
    Files.writeString(out.resolve("speed.csv"), results.csv());
    System.out.printf("%n%s%nWrote speed.md, speed.svg and speed.csv in %s%n", report, out);
  }
}
