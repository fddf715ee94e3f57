package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Contestant;
import io.ebbcache.benchmarks.report.Figures;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Option;

/** Runs each heat in a JVM of its own, as the command line's options say. */
final class Forks {
  /** The median of a few short iterations shrugs off one pause. */
  private static final int ITERATIONS = 3;

  @Option(
      names = {"-w", "--warmup"},
      paramLabel = "MS",
      description = "Warm-up per fork (default: ${DEFAULT-VALUE}).")
  int warmupMillis = 3000;

  @Option(
      names = {"-m", "--measure"},
      paramLabel = "MS",
      description = "Measurement per fork (default: ${DEFAULT-VALUE}).")
  int measureMillis = 600;

  @Option(
      names = "--prof",
      paramLabel = "NAME[:OPTIONS]",
      description = "A JMH profiler, such as stack or jfr. Implies --verbose.")
  List<String> profilers = new ArrayList<>();

  @Option(
      names = {"-J", "--jvm-arg"},
      paramLabel = "ARG",
      description = "An argument for the forks, as in -J=-XX:+UseParallelGC.")
  List<String> jvmArguments = new ArrayList<>();

  @Option(
      names = {"-v", "--verbose"},
      description = "Show JMH's own output.")
  boolean verbose;

  Results.Sample run(Heat heat) throws RunnerException {
    BenchmarkResult result = new Runner(options(heat).build()).runSingle().getAggregatedResult();
    if (heat.row().kind() == Kind.MEMORY) {
      return new Results.Sample(
          Objects.requireNonNull(result.getSecondaryResults().get("bytesPerEntry")).getScore(),
          Double.NaN);
    }
    double score =
        Figures.median(
            result.getIterationResults().stream()
                .mapToDouble(iteration -> iteration.getPrimaryResult().getScore()));
    var allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
    return new Results.Sample(
        score, allocation == null ? Double.NaN : allocation.getStatistics().getPercentile(50));
  }

  private ChainedOptionsBuilder options(Heat heat) {
    Row row = heat.row();
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include("Benchmark\\." + row.method() + "$")
            .param("rowId", row.id())
            .param("contestant", heat.contestant().name())
            .threads(heat.threads())
            .forks(1)
            .jvmArgs(jvmArguments(heat).toArray(String[]::new))
            .shouldFailOnError(true)
            .verbosity(verbose || !profilers.isEmpty() ? VerboseMode.NORMAL : VerboseMode.SILENT);
    for (String profiler : profilers) {
      String[] nameAndOptions = profiler.split(":", 2);
      options.addProfiler(nameAndOptions[0], nameAndOptions.length == 2 ? nameAndOptions[1] : "");
    }
    if (!row.kind().isThroughput()) {
      return options
          .mode(Mode.SingleShotTime)
          .timeUnit(TimeUnit.MILLISECONDS)
          .warmupIterations(0)
          .measurementIterations(1);
    }
    // More than one warm-up iteration, since the end of the first sends JMH's loop back to the JIT.
    return options
        .mode(Mode.Throughput)
        .timeUnit(TimeUnit.MICROSECONDS)
        .addProfiler(GCProfiler.class)
        .warmupIterations(ITERATIONS)
        .warmupTime(TimeValue.milliseconds((long) warmupMillis * row.slowness() / ITERATIONS))
        .measurementIterations(ITERATIONS)
        .measurementTime(TimeValue.milliseconds(measureMillis / ITERATIONS));
  }

  private List<String> jvmArguments(Heat heat) {
    // Hibernate then logs as the others do, to nowhere.
    var arguments = new ArrayList<>(List.of("-Dorg.jboss.logging.provider=slf4j"));
    if (heat.row().kind() == Kind.MEMORY) {
      // This collector, so told, leaves nothing dead behind and rounds nothing up to a region.
      arguments.addAll(List.of("-Xms2g", "-Xmx2g", "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0"));
    } else {
      // A large cache touches its heap while it is filled.
      arguments.addAll(
          heat.row().keys() > Row.USUAL_KEYS
              ? List.of("-Xms2g", "-Xmx2g")
              : List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"));
      arguments.addAll(jvmArguments);
    }
    if (heat.contestant() == Contestant.EHCACHE) {
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .filter(argument -> argument.startsWith("--add-opens"))
          .forEach(arguments::add);
    }
    return arguments;
  }
}
