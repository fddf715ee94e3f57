package io.ebbcache.benchmarks.speed;

import java.util.List;

/** The sections of the report. A row's kind decides how it is measured and what Ebb must reach. */
enum Kind {
  CORE(
      "Core operations",
      "Operations per microsecond",
      Target.TWICE_CAFFEINE_AND_EHCACHE,
      Target.TWICE_CACHE2K),
  BY_VALUE("Store by value", "Operations per microsecond", Target.TWENTY_TIMES_ALL),
  OTHER("Other work", "Operations per microsecond", Target.NOT_BEHIND),
  POLICY(
      "Ebb's other policies",
      "Operations per microsecond; the peers have one policy each, so ratios use their runs above in the same round",
      Target.NOT_BEHIND),
  STARTUP("Start-up", "Milliseconds in a new JVM", Target.NOT_BEHIND),
  MEMORY("Memory", "Bytes of overhead per entry, beyond its key and value");

  final String title;
  final String unit;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<Target> targets;

  Kind(String title, String unit, Target... targets) {
    this.title = title;
    this.unit = unit;
    this.targets = List.of(targets);
  }

  /** Returns whether the figure is a rate, where more is better, and not a cost paid once. */
  boolean isThroughput() {
    return this != STARTUP && this != MEMORY;
  }
}
