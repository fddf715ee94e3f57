package io.ebbcache.stress.scale;

import static java.util.Objects.requireNonNull;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.stress.Managers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The time of an operation as the entries, the caches or the collisions grow. A larger heap misses
 * the processor's caches more, whatever the work, so hits are also timed on a few hot keys, and a
 * {@link ConcurrentHashMap} of the same size shows what the misses alone cost.
 */
final class Work {
  private static final int HOT = 1_000;
  private static final String VALUE = "value";

  private Work() {}

  static void overEntries() {
    List<Integer> sizes = List.of(10_000, 1_000_000, 10_000_000);
    Comparison.head(sizes);
    overKeys(sizes.stream().map(size -> new Keys(size, Work::scattered)).toList());
  }

  static void overCollisions() {
    Comparison.head(List.of("distinct", "one hash"));
    overKeys(Stream.of("Ab", "Aa").map(block -> words(100_000, block)).toList());
  }

  static void overCaches() {
    int entries = 100_000;
    List<Integer> counts = List.of(1, 10, 1_000);
    Comparison.head(counts);
    var keys = new Keys(entries, Work::scattered);
    List<Filled> lru = counts.stream().map(n -> new Filled(keys, n, "allkeys-lru")).toList();
    List<Filled> full = counts.stream().map(n -> new Filled(keys, n, "noeviction")).toList();
    Comparison.row("get", lru, filled -> i -> requireNonNull(filled.get(i % entries)));
    Comparison.row("put", lru, filled -> i -> filled.put(i % entries));
    Comparison.row("put that evicts", lru, filled -> i -> filled.put(entries + i));
    Comparison.row("the same, every other short-lived", lru, Work::putHalfShortLived);
    Comparison.row("put that is skipped, noeviction", full, filled -> i -> filled.put(entries + i));
    Stream.concat(lru.stream(), full.stream()).forEach(filled -> filled.manager.close());
  }

  private static IntConsumer putHalfShortLived(Filled filled) {
    return i -> {
      Duration life = i / HOT % 2 == 0 ? Duration.ofMillis(10) : Duration.ofHours(1);
      filled.cacheOf(i).put(filled.keys.at(-1 - i), VALUE, life);
    };
  }

  private static void overKeys(List<Keys> cases) {
    List<Filled> caches = cases.stream().map(keys -> new Filled(keys, 1, "allkeys-lru")).toList();
    System.gc();
    Comparison.row("get, hot keys", caches, filled -> i -> requireNonNull(filled.get(i % HOT)));
    Comparison.row("put, hot keys", caches, filled -> i -> filled.put(i % HOT));
    Comparison.row(
        "get, any key", caches, filled -> i -> requireNonNull(filled.get(filled.keys.any(i))));
    Comparison.row("put that evicts", caches, filled -> i -> filled.put(filled.keys.count + i));
    caches.forEach(filled -> filled.manager.close());

    List<Plain> maps = cases.stream().map(Plain::of).toList();
    System.gc();
    Comparison.row(
        "ConcurrentHashMap: get, any key", maps, plain -> i -> plain.get(plain.keys.any(i)));
    Comparison.row("ConcurrentHashMap: put and remove", maps, plain -> plain::rotate);
  }

  private static Object scattered(int number) {
    return number * 0xBF58476D1CE4E5B9L;
  }

  /** Spells numbers with two blocks. "Aa" has the hash code of "BB", so all its words collide. */
  private static Keys words(int count, String zero) {
    String[] words = new String[1 << 18];
    for (int i = 0; i < words.length; i++) {
      words[i] = Integer.toBinaryString(words.length | i).replace("0", zero).replace("1", "BB");
    }
    return new Keys(count, number -> words[number & (words.length - 1)]);
  }

  /** A key for each number, of which the first {@code count} are stored at the start. */
  private record Keys(int count, IntFunction<Object> spelling) {
    Object at(int number) {
      return spelling.apply(number);
    }

    int any(int i) {
      return (int) (i * 1_000_003L % count);
    }
  }

  /** Caches that share a limit of as many entries as they start with. */
  private static final class Filled {
    final Keys keys;
    final EbbCacheManager manager;
    private final List<EbbCache<Object, String>> caches;

    Filled(Keys keys, int count, String policy) {
      this.keys = keys;
      this.manager =
          Managers.open(
              "maxentries=" + keys.count,
              "maxmemory-policy=" + policy,
              "cache.*.ttl=1h",
              "cache.*.on-oom=skip");
      this.caches =
          IntStream.range(0, count)
              .mapToObj(i -> Managers.<Object, String>cache(manager, "cache" + i))
              .toList();
      IntStream.range(0, keys.count).forEach(this::put);
    }

    EbbCache<Object, String> cacheOf(int number) {
      return caches.get(number % caches.size());
    }

    String get(int number) {
      return cacheOf(number).get(keys.at(number));
    }

    void put(int number) {
      cacheOf(number).put(keys.at(number), VALUE);
    }
  }

  private record Plain(Keys keys, Map<Object, String> map) {
    static Plain of(Keys keys) {
      var plain = new Plain(keys, new ConcurrentHashMap<>());
      IntStream.range(0, keys.count).forEach(number -> plain.map.put(keys.at(number), VALUE));
      return plain;
    }

    void get(int number) {
      requireNonNull(map.get(keys.at(number)));
    }

    void rotate(int oldest) {
      map.remove(keys.at(oldest));
      map.put(keys.at(keys.count + oldest), VALUE);
    }
  }
}
