package io.ebbcache.stress.scale;

import static io.ebbcache.stress.Jvm.MIB;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.stress.Jvm;
import io.ebbcache.stress.Managers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The heap that a cache really holds after several times its limit has been written to it. */
final class HeapHeld {
  private static final long LIMIT = 64 << 20;
  private static final int TURNOVERS = 5;

  private enum Shape {
    STRINGS,
    LISTS,
    MAPS,
    MIXED
  }

  private HeapHeld() {}

  static void measure() {
    for (Shape shape : Shape.values()) {
      System.out.printf(
          "%-8s by value %.3f, by reference %.3f times %.0f MiB%n",
          shape, held(shape, true), held(shape, false), LIMIT / MIB);
    }
  }

  private static double held(Shape shape, boolean byValue) {
    long before = Jvm.liveBytes();
    try (EbbCacheManager manager =
        Managers.open(
            "maxmemory=" + LIMIT,
            "maxmemory-policy=allkeys-lru",
            "cache.*.ttl=1h",
            "cache.*.store-by-value=" + byValue)) {
      EbbCache<String, Object> cache = Managers.cache(manager, "full");
      var random = new SplittableRandom(1);
      for (long written = 0; written <= TURNOVERS * cache.size(); written++) {
        cache.put("key:" + written, value(shape, random));
      }
      return (double) (Jvm.liveBytes() - before) / LIMIT;
    }
  }

  private static Object value(Shape shape, RandomGenerator random) {
    return switch (shape) {
      case STRINGS -> text(random, 400);
      case LISTS -> list(random);
      case MAPS -> map(random);
      case MIXED -> value(Shape.values()[random.nextInt(3)], random);
    };
  }

  private static List<Object> list(RandomGenerator random) {
    List<Object> list = new ArrayList<>();
    for (int i = random.nextInt(30); i > 0; i--) {
      list.add(i % 2 == 0 ? text(random, 40) : random.nextLong());
    }
    return list;
  }

  private static Map<String, Object> map(RandomGenerator random) {
    Map<String, Object> map = new HashMap<>();
    for (int i = random.nextInt(20); i > 0; i--) {
      map.put("field" + i, i % 5 == 0 ? list(random) : text(random, 40));
    }
    return map;
  }

  private static String text(RandomGenerator random, int longest) {
    return (random.nextInt(10) == 0 ? "€" : "e").repeat(random.nextInt(2, longest));
  }
}
