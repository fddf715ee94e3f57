package io.ebbcache.benchmarks.speed;

import java.util.Arrays;
import java.util.SplittableRandom;

/** String keys and a Zipf load over them, made before the clock starts and alike in every fork. */
final class Keys {
  private static final int MIN_REQUESTS = 1 << 19;

  private Keys() {}

  /** Returns so many distinct keys. */
  static String[] distinct(String prefix, int count) {
    var keys = new String[count];
    Arrays.setAll(keys, i -> prefix + i);
    return keys;
  }

  /** Returns a power of two of requests, in which the key of rank r has a share of about 1/r. */
  static String[] zipf(String[] keys) {
    // Ranks are shuffled so that popular keys are neighbours neither in memory nor by hash code.
    var random = new SplittableRandom(1);
    int[] ranked = new int[keys.length];
    for (int i = 0; i < ranked.length; i++) {
      int other = random.nextInt(i + 1);
      ranked[i] = ranked[other];
      ranked[other] = i;
    }
    var requests = new String[Math.max(MIN_REQUESTS, Integer.highestOneBit(keys.length))];
    Arrays.setAll(
        requests, i -> keys[ranked[(int) Math.pow(keys.length + 1, random.nextDouble()) - 1]]);
    return requests;
  }
}
