package io.ebbcache.stress.scale;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.stress.Jvm;
import io.ebbcache.stress.Managers;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A million keys with a deadline that nobody touches, of which one in twenty is short-lived. */
final class IdleCache {
  private static final int KEYS = 1_000_000;
  private static final Duration UNTIL_DEADLINE = Duration.ofSeconds(5);
  private static final Duration QUIET = Duration.ofSeconds(10);

  private IdleCache() {}

  static void measure() {
    try (EbbCacheManager manager =
        Managers.open("cache.*.ttl=1h", "cache.*.store-by-value=false")) {
      EbbCache<Integer, Object> cache = Managers.cache(manager, "idle");
      long deadline = System.nanoTime() + UNTIL_DEADLINE.toNanos();
      List<WeakReference<Object>> shortLived = fill(cache, deadline);
      System.out.printf("Collectable before their deadline: %.2f%%%n", collectable(shortLived));
      Jvm.pause(Duration.ofNanos(deadline - System.nanoTime()).plusSeconds(1));
      System.out.printf("Collectable one second after it: %.2f%%%n", collectable(shortLived));

      long before = cycleCpuNanos();
      Jvm.pause(QUIET);
      double share = 100.0 * (cycleCpuNanos() - before) / QUIET.toNanos();
      System.out.printf(
          "The cycle, with none of %,d keys due: %.3f%% of a core%n", cache.size(), share);
    }
  }

  private static List<WeakReference<Object>> fill(EbbCache<Integer, Object> cache, long deadline) {
    List<WeakReference<Object>> shortLived = new ArrayList<>();
    for (int key = 0; key < KEYS; key++) {
      var value = new Object();
      if (key % 20 == 0) {
        cache.put(key, value, Duration.ofNanos(deadline - System.nanoTime()));
        shortLived.add(new WeakReference<>(value));
      } else {
        cache.put(key, value);
      }
    }
    return shortLived;
  }

  private static double collectable(List<WeakReference<Object>> values) {
    System.gc();
    return 100.0 * values.stream().filter(value -> value.refersTo(null)).count() / values.size();
  }

  private static long cycleCpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.dumpAllThreads(false, false))
        .filter(thread -> thread.getThreadName().equals("ebb-expiry"))
        .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
        .max()
        .orElseThrow();
  }
}
