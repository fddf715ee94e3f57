package io.ebbcache.benchmarks.speed;

import static io.ebbcache.benchmarks.contestant.Contestant.CACHE2K;
import static io.ebbcache.benchmarks.contestant.Contestant.CAFFEINE;
import static io.ebbcache.benchmarks.contestant.Contestant.EBB;
import static io.ebbcache.benchmarks.contestant.Contestant.EBB_CACHED;
import static io.ebbcache.benchmarks.contestant.Contestant.EHCACHE;

import io.ebbcache.benchmarks.contestant.Contestant;
import java.util.List;

/** How many times better than the best of its rivals Ebb aims to be. */
record Target(String label, Contestant subject, List<Contestant> rivals, int factor) {
  static final Target TWICE_CAFFEINE_AND_EHCACHE =
      new Target("Ebb vs Caffeine, Ehcache", EBB, List.of(CAFFEINE, EHCACHE), 2);
  static final Target NOT_BEHIND =
      new Target("Ebb vs Caffeine, Ehcache", EBB, List.of(CAFFEINE, EHCACHE), 1);
  static final Target TWICE_CACHE2K =
      new Target("Cached clock vs cache2k", EBB_CACHED, List.of(CACHE2K), 2);
  static final Target TWENTY_TIMES_ALL =
      new Target("Ebb vs best peer", EBB, List.of(CAFFEINE, EHCACHE, CACHE2K), 20);

  /** The most bytes that Ebb aims to spend on an entry. */
  static final int OVERHEAD_BYTES = 53;
}
