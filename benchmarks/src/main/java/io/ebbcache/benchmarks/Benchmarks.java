package io.ebbcache.benchmarks;

import io.ebbcache.benchmarks.redis.RedisCommand;
import io.ebbcache.benchmarks.replay.HitRatioCommand;
import io.ebbcache.benchmarks.speed.SpeedCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "Measures Ebb beside Caffeine, Ehcache, cache2k and Redisson.",
    subcommands = {SpeedCommand.class, HitRatioCommand.class, RedisCommand.class})
public final class Benchmarks {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Benchmarks() {}

  /** Runs the command that the arguments name. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }
}
