package io.ebbcache.concurrency;

import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LFU;
import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_LRU;
import static io.ebbcache.MaxmemoryPolicy.ALLKEYS_RANDOM;
import static io.ebbcache.MaxmemoryPolicy.VOLATILE_LRU;
import static io.ebbcache.MaxmemoryPolicy.VOLATILE_TTL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.Tunable;
import io.ebbcache.jcache.TestManagers;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many writers against limits that are smaller than their number. */
final class BudgetRaceTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  @ParameterizedTest
  @CsvSource({
    "allkeys-lru, maxentries = 1, 1",
    "allkeys-lru, maxentries = 1, 3",
    "allkeys-random, maxmemory = 600, 3",
    "allkeys-lfu, cache.*.maxentries = 2, 1",
    "volatile-lru, maxentries = 1, 1",
    "volatile-ttl, maxentries = 2, 3",
    "volatile-random, cache.*.maxmemory = 600, 1",
  })
  void put_everyKeyEvictable_isNeverRefusedNorOverTheLimit(String policy, String limit, int count)
      throws Exception {
    EbbCacheManager manager =
        managers.open("maxmemory-policy = " + policy, limit, "cache.*.ttl = 1h");
    List<EbbCache<Integer, String>> caches = caches(manager, count);

    new Race()
        .each(
            4_000,
            random -> {
              EbbCache<Integer, String> cache = any(caches, random);
              cache.put(random.nextInt(64), text(random));
              cache.remove(random.nextInt(256));
            })
        .meanwhile(random -> assertWithinLimits(manager, any(caches, random)))
        .run();

    assertThat(manager.info().refusedWrites()).isZero();
    assertThat(manager.info().evictedKeys()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"volatile-lru", "noeviction"})
  void put_oneSlotLeftBesideKeysThatStay_isNeverRefused(String policyOfKept) throws Exception {
    EbbCacheManager manager =
        managers.open(
            "maxentries = 11",
            "maxmemory-policy = volatile-lru",
            "cache.kept.maxmemory-policy = " + policyOfKept);
    EbbCache<Integer, String> kept = TestManagers.create(manager, "kept");
    EbbCache<Integer, String> mixed = TestManagers.create(manager, "mixed");
    for (int key = -5; key < 0; key++) {
      kept.put(key, "eternal");
      mixed.put(key, "eternal");
    }

    new Race().each(4_000, r -> mixed.put(r.nextInt(64), "brief", Duration.ofHours(1))).run();

    for (int key = -5; key < 0; key++) {
      assertThat(List.of(kept.get(key), mixed.get(key))).containsOnly("eternal");
    }
  }

  @Test
  void put_noevictionFilledByManyThreads_admitsExactlyTheLimit() throws Exception {
    EbbCache<Integer, String> cache = managers.cache("maxentries = 1000");
    var keys = new AtomicInteger();
    var admitted = new AtomicInteger();

    new Race()
        .each(
            250,
            random -> {
              try {
                cache.put(keys.incrementAndGet(), "value");
                admitted.incrementAndGet();
              } catch (CacheOutOfMemoryException refused) {
                assertThat(cache.size()).isGreaterThanOrEqualTo(1000);
              }
            })
        .run();

    assertThat(admitted).hasValue(1000);
    assertThat(cache).hasSize(1000);
    assertThat(cache.info().refusedWrites()).isEqualTo(keys.get() - 1000);
  }

  @Test
  void setLimitsAndPolicy_underLoad_refusesNothingAndKeepsTheBooks() throws Exception {
    EbbCacheManager manager =
        managers.open("maxmemory-policy = allkeys-lru", "maxentries = 500", "cache.*.ttl = 1h");
    List<EbbCache<Integer, String>> caches = caches(manager, 3);
    List<MaxmemoryPolicy> policies =
        List.of(ALLKEYS_LRU, ALLKEYS_LFU, ALLKEYS_RANDOM, VOLATILE_LRU, VOLATILE_TTL);

    new Race()
        .each(20_000, random -> any(caches, random).put(random.nextInt(1_000), text(random)))
        .meanwhile(
            random -> {
              Tunable target = random.nextBoolean() ? manager : any(caches, random);
              switch (random.nextInt(3)) {
                case 0 -> target.setMaxentries(random.nextInt(500));
                case 1 -> target.setMaxmemory(random.nextInt(50) * 1_000L);
                default -> target.setMaxmemoryPolicy(any(policies, random));
              }
            })
        .run();
    manager.setMaxmemory(2_000);

    assertThat(manager.info().refusedWrites()).isZero();
    assertThat(manager.info().usedMemory()).isBetween(40 * manager.info().keys(), 2_000L);
  }

  @Test
  void writesExpiryClearAndClose_racing_refundEveryByte() throws Exception {
    EbbCacheManager manager =
        managers.open(
            "maxmemory = 20kb",
            "maxmemory-policy = allkeys-lru",
            "cache.*.ttl = 20ms",
            "auto-create = true");

    new Race()
        .each(20_000, random -> changeAnything(manager, random))
        .meanwhile(
            random -> {
              managers.time.advance(Duration.ofMillis(1));
              managers.time.runCycle();
              assertWithinLimits(manager);
            })
        .run();

    TestManagers.audit(manager);
    manager.getCacheNames().forEach(manager::destroyCache);
    assertThat(manager.info().usedMemory()).isZero();
    assertThat(manager.info().keys()).isZero();
  }

  @Test
  void closeManager_whileThreadsWrite_refundsEveryByte() throws Exception {
    for (int round = 0; round < 20; round++) {
      EbbCacheManager manager =
          managers.open("maxmemory = 20kb", "maxmemory-policy = allkeys-lru", "auto-create = true");
      var steps = new AtomicInteger();

      new Race()
          .each(
              200,
              random -> {
                if (steps.incrementAndGet() == 800) {
                  manager.close();
                }
                changeAnything(manager, random);
              })
          .run();

      assertThat(manager.info().usedMemory()).isZero();
    }
  }

  private static void changeAnything(EbbCacheManager manager, SplittableRandom random) {
    String name = "cache" + random.nextInt(3);
    int key = random.nextInt(100);
    try {
      var cache = (EbbCache<Integer, String>) manager.<Integer, String>getCache(name);
      int choice = random.nextInt(500);
      switch (choice < 3 ? choice : 3 + choice % 6) {
        case 0 -> manager.destroyCache(name);
        case 1 -> cache.close();
        case 2 -> cache.clear();
        case 3 -> cache.replace(key, text(random));
        case 4 -> cache.remove(key);
        case 5 -> cache.expire(key, Duration.ofMillis(random.nextInt(3)));
        case 6 -> cache.invoke(key, Processors.setting(text(random)));
        default -> cache.put(key, text(random));
      }
    } catch (IllegalStateException closed) {
      assertThat(closed).hasMessageEndingWith("is closed");
    }
  }

  private static void assertWithinLimits(Tunable... holders) {
    for (Tunable holder : holders) {
      Info info = holder.info();
      assertThat(info.maxmemory() == 0 || info.usedMemory() <= info.maxmemory())
          .as("%s", info)
          .isTrue();
      assertThat(info.maxentries() == 0 || info.keys() <= info.maxentries())
          .as("%s", info)
          .isTrue();
    }
  }

  private static List<EbbCache<Integer, String>> caches(EbbCacheManager manager, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> TestManagers.create(manager, "cache" + i, new EbbConfiguration<Integer, String>()))
        .toList();
  }

  private static <T> T any(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String text(SplittableRandom random) {
    return "x".repeat(random.nextInt(300));
  }
}
