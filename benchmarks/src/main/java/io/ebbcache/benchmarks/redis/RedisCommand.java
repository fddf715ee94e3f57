package io.ebbcache.benchmarks.redis;

import static java.util.Objects.requireNonNull;

import io.ebbcache.benchmarks.report.Figures;
import io.ebbcache.benchmarks.report.MarkdownTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a server, lets the rivals take turns on it, and writes the report. */
@Command(
    name = "redis",
    sortOptions = false,
    description = "Measures the store on Redis beside Redisson, in about 3 minutes.")
public final class RedisCommand implements Callable<Integer> {
  /** The first row's warm-up also has to compile each client's input and output. */
  private static final int FIRST_WARMUP_FACTOR = 4;

  @Parameters(
      paramLabel = "ROW",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
  List<Work> works = List.of(Work.values());

  @Option(
      names = {"-t", "--threads"},
      split = ",",
      paramLabel = "N",
      description = "Thread counts (default: 1,16).")
  List<Integer> threadCounts = List.of(1, 16);

  @Option(
      names = {"-r", "--rounds"},
      paramLabel = "N",
      description = "Rounds (default: ${DEFAULT-VALUE}).")
  int rounds = 11;

  @Option(
      names = {"-w", "--warmup"},
      paramLabel = "MS",
      description = "Each rival's warm-up on each row (default: ${DEFAULT-VALUE}).")
  long warmupMillis = 1000;

  @Option(
      names = {"-m", "--measure"},
      paramLabel = "MS",
      description = "The length of a turn (default: ${DEFAULT-VALUE}).")
  long turnMillis = 150;

  @Option(
      names = "--server",
      paramLabel = "PROGRAM",
      description = "The server to start (default: ${DEFAULT-VALUE}).")
  String program = "redis-server";

  @Option(
      names = {"-o", "--out"},
      paramLabel = "DIR",
      description = "Where to write (default: ${DEFAULT-VALUE}).")
  Path out = Path.of("docs/figures");

  private final Map<Integer, MarkdownTable> tables = new TreeMap<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<Rival, Client> clients = new EnumMap<>(Rival.class);
    try (var server = new LocalServer(program);
        var turns = new Turns(Collections.max(threadCounts))) {
      try {
        for (Rival rival : Rival.values()) {
          clients.put(rival, rival.connect(server));
        }
        for (Work work : works) {
          server.empty();
          Map<Rival, Workload> loads = new EnumMap<>(Rival.class);
          clients.forEach((rival, client) -> loads.put(rival, new Workload(client, work)));
          warmUp(turns, loads);
          for (int threads : threadCounts) {
            record(threads, new Rounds(work, measure(turns, loads, threads)));
          }
        }
      } finally {
        clients.values().forEach(Client::close);
      }
      write(server.version());
    }
    return ExitCode.OK;
  }

  private void warmUp(Turns turns, Map<Rival, Workload> loads) throws InterruptedException {
    long millis = warmupMillis * (tables.isEmpty() ? FIRST_WARMUP_FACTOR : 1);
    for (Workload load : loads.values()) {
      load.fill();
      for (int threads : threadCounts) {
        turns.take(load, threads, millis / threadCounts.size());
      }
    }
  }

  /** Another rival goes first in each round. */
  private List<Map<Rival, Double>> measure(Turns turns, Map<Rival, Workload> loads, int threads)
      throws InterruptedException {
    List<Map<Rival, Double>> rates = new ArrayList<>();
    List<Rival> order = new ArrayList<>(loads.keySet());
    while (rates.size() < rounds) {
      Map<Rival, Double> round = new EnumMap<>(Rival.class);
      for (Rival rival : order) {
        round.put(rival, turns.take(requireNonNull(loads.get(rival)), threads, turnMillis));
      }
      rates.add(round);
      Collections.rotate(order, 1);
    }
    return rates;
  }

  private void record(int threads, Rounds row) {
    tables.computeIfAbsent(threads, same -> new MarkdownTable(Rounds.headings())).add(row.cells());
    System.out.printf("threads %2d  %s%n", threads, String.join(" | ", row.cells()));
  }

  private void write(String server) throws IOException {
    var report =
        new StringBuilder(
            """
            # Benchmark results on Redis

            %s, with %s on loopback.
            Thousands of keys a second, as the median of %s turns of %s ms. [The method](../performance.md#on-redis) gives the targets.
            """
                .formatted(Figures.machine(), server, rounds, turnMillis));
    tables.forEach((threads, table) -> report.append("\n## Threads: " + threads + "\n\n" + table));
    Files.createDirectories(out);
    Files.writeString(out.resolve("redis.md"), report);
    System.out.printf("%n%s%nWrote redis.md in %s%n", report, out);
  }
}
