package io.ebbcache.store.heap;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.jcache.TestManagers;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.cache.Cache;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TableTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final AtomicLong comparisons = new AtomicLong();

  /** A key whose hash code the test chooses, and may change. */
  private final class Key implements Comparable<Key> {
    final int id;
    int hash;

    Key(int id, int hash) {
      this.id = id;
      this.hash = hash;
    }

    @Override
    public int compareTo(Key other) {
      comparisons.incrementAndGet();
      return Integer.compare(id, other.id);
    }

    @Override
    public boolean equals(Object other) {
      comparisons.incrementAndGet();
      return other instanceof Key key && key.id == id;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private static int buckets(Cache<?, ?> cache) {
    Table<?, ?> table = TestManagers.heapOf(cache.getCacheManager()).stores()[0].table;
    return IntStream.range(0, Table.SEGMENTS).map(i -> table.buckets(i).length).sum();
  }

  @Test
  void table_growsAndIsEmptied_shrinksBack() {
    EbbCache<Integer, String> cache = managers.cache("cache.*.ttl = 1h");
    int empty = buckets(cache);

    IntStream.range(0, 100_000).forEach(key -> cache.put(key, "v"));
    assertThat(buckets(cache)).isEqualTo(262_144);
    IntStream.range(10, 100_000).forEach(cache::remove);

    assertThat(buckets(cache)).isEqualTo(empty);
    assertThat(IntStream.range(0, 10)).allMatch(cache::containsKey);
  }

  @Tag("slow")
  @Test
  void iterator_tableGrowsAndShrinksMeanwhile_meetsEachLastingKeyOnce() {
    EbbCache<Integer, String> cache = managers.cache();
    IntStream.range(0, 20_000).forEach(key -> cache.put(key, "lasting"));
    List<Integer> met = new ArrayList<>();

    for (Cache.Entry<Integer, String> entry : cache) {
      if (entry.getKey() >= 0 && met.add(entry.getKey()) && met.size() % 3000 == 0) {
        boolean grow = met.size() % 6000 != 0;
        for (int key = -300_000; key < 0; key++) {
          if (grow) {
            cache.put(key, "passing");
          } else {
            cache.remove(key);
          }
        }
      }
    }

    assertThat(met).hasSize(20_000).doesNotHaveDuplicates();
  }

  @Tag("slow")
  @Test
  void operations_manyKeysWithOneHashCode_takeLogarithmicWork() {
    EbbCache<Key, Integer> cache = managers.cache("cache.*.store-by-value = false");
    int keys = 20_000;

    IntStream.range(0, keys).forEach(id -> cache.put(new Key(id, 7), id));
    assertThat(IntStream.range(0, keys)).allMatch(id -> id.equals(cache.get(new Key(id, 7))));
    assertThat(cache.get(new Key(-1, 7))).isNull();
    assertThat(IntStream.range(0, keys)).allMatch(id -> cache.remove(new Key(id, 7)));

    assertThat(cache.size()).isZero();
    assertThat(comparisons.get() / keys).isLessThan(500);
  }

  @Test
  void operations_randomOnCollidingKeys_agreeWithASet() {
    EbbCache<Key, Integer> cache = managers.cache("cache.*.store-by-value = false");
    Set<Integer> expected = new HashSet<>();
    var random = new Random(5);

    for (int step = 0; step < 50_000; step++) {
      int id = random.nextInt(120);
      var key = new Key(id, id % 4);
      if (random.nextInt(1000) < step % 1000) {
        assertThat(cache.putIfAbsent(key, id)).isEqualTo(expected.add(id));
      } else {
        assertThat(cache.remove(key)).isEqualTo(expected.remove(id));
      }
    }

    assertThat(cache).extracting(Cache.Entry::getValue).hasSameElementsAs(expected);
  }

  @Test
  void evict_collidingKeysMutatedAfterTheirPut_letsGoOfThem() {
    EbbCache<Key, Integer> cache =
        managers.cache(
            "cache.*.store-by-value = false", "maxentries = 100", "maxmemory-policy = allkeys-lru");
    List<WeakReference<Key>> early = new ArrayList<>();

    for (int id = 0; id < 5000; id++) {
      var key = new Key(id, 7);
      cache.put(key, id);
      key.hash = 1000 + id;
      if (id < 1000) {
        early.add(new WeakReference<>(key));
      }
    }

    System.gc();
    assertThat(cache.size()).isEqualTo(100);
    assertThat(early).filteredOn(key -> !key.refersTo(null)).isEmpty();
  }

  @Test
  void roundWeight_anySize_isExactWhenSmallAndSurvivesPacking() {
    var random = new Random(3);
    for (int i = 0; i < 100_000; i++) {
      long bytes = i <= 4096 ? i : random.nextLong() >>> (23 + random.nextInt(30));
      long weight = Node.roundWeight(bytes);
      long state = Node.pack(Node.NEVER, weight, Node.CALLBACK);

      assertThat(weight).isBetween(bytes, bytes <= 4096 ? bytes : bytes + bytes / 2048);
      assertThat(Node.weight(state)).isEqualTo(weight);
      assertThat(Node.deadline(state)).isEqualTo(Node.NEVER);
      assertThat(Node.flags(state)).isEqualTo(Node.CALLBACK);
    }
    assertThat(Node.roundWeight(Long.MAX_VALUE)).isGreaterThan(4_000_000_000_000L);
  }
}
