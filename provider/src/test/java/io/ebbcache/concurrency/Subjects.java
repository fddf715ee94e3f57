package io.ebbcache.concurrency;

import static io.ebbcache.concurrency.Specification.TICK;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.jcache.TestManagers;
import io.ebbcache.store.heap.HeapAudit;
import io.ebbcache.store.heap.ManualEnvironment;
import io.ebbcache.store.heap.TableProbe;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;

/**
 * The caches that Lincheck drives, each against the {@link Specification}. A cache is linearizable
 * if each key is, so every subject watches one key and uses others only to disturb it.
 *
 * <p>A write counts its lifetime from a clock reading shortly before it lands, and a callback works
 * on a snapshot that may expire under it. Neither is atomic against the passing of time, so the
 * group {@link #TIME} keeps such operations from overlapping a tick. All others may.
 */
public final class Subjects {
  private static final String TIME = "time";
  private static final String VALUES = "1:3";

  private Subjects() {}

  /** A new cache, which is audited after each run. */
  public abstract static class Subject {
    final ManualEnvironment time = new ManualEnvironment();
    final EbbCacheManager manager;
    final EbbCache<Object, Integer> cache;
    final Object key;

    Subject(Object key, String... settings) {
      this.manager = TestManagers.openUnaudited(time, settings);
      this.cache = TestManagers.create(manager, "subject");
      this.key = key;
    }

    @Operation
    public Integer get() {
      return cache.get(key);
    }

    @Operation
    public boolean containsKey() {
      return cache.containsKey(key);
    }

    @Operation
    public Integer getAndRemove() {
      return cache.getAndRemove(key);
    }

    @Validate
    public void audit() {
      HeapAudit.check(TestManagers.heapOf(manager));
    }

    TableProbe table() {
      return new TableProbe(TestManagers.heapOf(manager));
    }
  }

  /** Adds writes of eternal values. */
  public abstract static class Written extends Subject {
    Written(Object key, String... settings) {
      super(key, settings);
    }

    @Operation
    public Integer getAndPut(@Param(gen = IntGen.class, conf = VALUES) int value) {
      return cache.getAndPut(key, value);
    }

    @Operation
    public boolean putIfAbsent(@Param(gen = IntGen.class, conf = VALUES) int value) {
      return cache.putIfAbsent(key, value);
    }

    @Operation
    public Integer getAndReplace(@Param(gen = IntGen.class, conf = VALUES) int value) {
      return cache.getAndReplace(key, value);
    }

    @Operation(nonParallelGroup = TIME)
    public boolean replace(
        @Param(gen = IntGen.class, conf = VALUES) int expected,
        @Param(gen = IntGen.class, conf = VALUES) int value) {
      return cache.replace(key, expected, value);
    }
  }

  /** Callbacks that wait for each other. */
  public static class Processed extends Written {
    public Processed() {
      super(0, "maxmemory = 1mb");
    }

    @Operation
    public Integer increment() {
      return cache.invoke(key, Processors.incrementing());
    }

    @Operation
    public boolean remove(@Param(gen = IntGen.class, conf = VALUES) int expected) {
      return cache.remove(key, expected);
    }
  }

  /** Adds {@code clear}, which waits for nobody. */
  public static final class Cleared extends Processed {
    @Operation
    public void clear() {
      cache.clear();
    }
  }

  /** The key lies in a segment that one neighbour more, or one less, makes resize. */
  public abstract static class Resized extends Subject {
    /** A new segment grows when it holds this many and gets another. */
    static final int FULL = 24;

    final Object neighbour;

    Resized(List<?> keys) {
      super(keys.get(0));
      keys.subList(0, FULL).forEach(each -> cache.put(each, 1));
      neighbour = keys.get(FULL);
    }

    @Operation
    public Integer getAndPut(@Param(gen = IntGen.class, conf = VALUES) int value) {
      return cache.getAndPut(key, value);
    }

    @Operation
    public void toggleNeighbour() {
      if (!cache.remove(neighbour)) {
        cache.put(neighbour, 1);
      }
    }
  }

  /** The key is at the far end of a chain that the resize splits. */
  public static final class Growing extends Resized {
    private static final List<Integer> KEYS = neighbours();

    public Growing() {
      super(KEYS);
    }

    /** Returns six keys of the first bucket, and one of each other bucket in its segment. */
    private static List<Integer> neighbours() {
      Subject scout = new Subject(0) {};
      TableProbe table = scout.table();
      IntStream.range(0, 10_000).forEach(key -> scout.cache.put(key, 0));
      return IntStream.range(0, 32)
          .flatMap(
              bucket ->
                  IntStream.range(0, 10_000)
                      .filter(key -> table.firstBucketOf(key) == bucket)
                      .limit(bucket == 0 ? 6 : 1))
          .boxed()
          .toList();
    }
  }

  /** The segment has grown, and is left with the fewest keys at which it keeps that size. */
  public static final class Shrinking extends Resized {
    public Shrinking() {
      super(Growing.KEYS);
      toggleNeighbour();
      Growing.KEYS.subList(7, FULL).forEach(cache::remove);
    }
  }

  /** All keys have one hash code, and the watched one comes back after its chain has filled. */
  public static final class Colliding extends Resized {
    /** A long's hash code is the exclusive or of its halves. */
    private static final List<Long> KEYS =
        IntStream.rangeClosed(0, FULL + 1).mapToObj(half -> (long) half << 32 | half).toList();

    public Colliding() {
      super(KEYS);
      cache.remove(key);
      cache.put(KEYS.get(FULL + 1), 1);
      cache.remove(KEYS.get(FULL - 1));
      cache.put(key, 1);
    }
  }

  /** Eternal writes beside short-lived ones, lazy expiry and the cycle. */
  public static final class Expiring extends Written {
    public Expiring() {
      super(0);
      putBriefly(1);
    }

    @Operation(nonParallelGroup = TIME)
    public void putBriefly(@Param(gen = IntGen.class, conf = VALUES) int value) {
      cache.put(key, value, TICK);
    }

    @Operation
    public boolean expireNow() {
      return cache.expire(key, Duration.ZERO);
    }

    @Operation(nonParallelGroup = TIME)
    public void tick() {
      time.advance(TICK);
    }

    @Operation(nonParallelGroup = "cycle")
    public void cycle() {
      time.runCycle();
    }
  }

  /** An entry that reads keep alive. */
  public static final class Sliding extends Subject {
    public Sliding() {
      super(0, "cache.*.tti = " + TICK.multipliedBy(2));
      cache.put(key, 1);
      tick();
    }

    @Operation(nonParallelGroup = TIME)
    public Integer getAndPut(@Param(gen = IntGen.class, conf = VALUES) int value) {
      return cache.getAndPut(key, value);
    }

    @Operation(nonParallelGroup = TIME)
    public void tick() {
      time.advance(TICK);
    }

    @Operation(nonParallelGroup = "cycle")
    public void cycle() {
      time.runCycle();
    }
  }

  /** The key shares a budget of two entries with another cache, and is the next victim. */
  public static final class Evicted extends Written {
    private final EbbCache<Integer, Integer> rival;
    private int rivalKeys;

    public Evicted() {
      super(0, "maxentries = 2", "maxmemory-policy = allkeys-lru");
      rival = TestManagers.create(manager, "rival");
      cache.put(key, 1);
      crowdOut();
    }

    /** Writes a new key to the other cache, and returns how often that evicted the watched one. */
    @Operation(nonParallelGroup = "rival")
    public long crowdOut() {
      long before = cache.info().evictedKeys();
      rival.put(rivalKeys++, 0);
      return cache.info().evictedKeys() - before;
    }
  }
}
