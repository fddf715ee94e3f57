package io.ebbcache.benchmarks.speed;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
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
    String[] ranked = keys.clone();
    Collections.shuffle(Arrays.asList(ranked), new Random(1));
    var random = new SplittableRandom(2);
    var requests = new String[Math.max(MIN_REQUESTS, 2 * Integer.highestOneBit(keys.length))];
    Arrays.setAll(
        requests, i -> ranked[(int) Math.pow(ranked.length + 1, random.nextDouble()) - 1]);
    return requests;
  }
}
