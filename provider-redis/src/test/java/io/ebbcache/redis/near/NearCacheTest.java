package io.ebbcache.redis.near;

import static io.ebbcache.redis.near.Near.awaitCopy;
import static io.ebbcache.redis.near.Near.lookups;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.Codec;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.cache.Cache;
import org.hibernate.cache.internal.NaturalIdCacheKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a near cache keeps, and what it hands out. */
@NeedsServer
class NearCacheTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();

  /** Stores a value that the default codec cannot. */
  public static final class BoxCodec implements Codec {
    @Override
    public byte[] encode(Object box) {
      return ((Box) box).text.get().getBytes(UTF_8);
    }

    @Override
    public Object decode(byte[] bytes) {
      return new Box(new String(bytes, UTF_8));
    }
  }

  static final class Box {
    final AtomicReference<String> text;

    Box(String text) {
      this.text = new AtomicReference<>(text);
    }
  }

  @Test
  void getAll_someKeysWithCopies_givesAllAndKeepsTheRest() {
    EbbCache<String, Integer> cache = Near.cache(managers, server.uri());
    cache.putAll(Map.of("a", 1, "b", 2));
    awaitCopy(cache, "a", 1, server);

    Await.untilPasses(
        () -> {
          long before = lookups(server);
          assertThat(cache.getAll(Set.of("a", "b", "c"))).isEqualTo(Map.of("a", 1, "b", 2));
          assertThat(lookups(server)).isEqualTo(before);
        });
  }

  @Test
  void get_callerChangesItsKeyAndValue_leavesTheCopyAlone() {
    EbbCache<List<Integer>, List<Integer>> cache = Near.cache(managers, server.uri());
    cache.put(List.of(1), new ArrayList<>(List.of(10)));
    var key = new ArrayList<>(List.of(1));

    cache.get(key).add(11);
    awaitCopy(cache, key, List.of(10), server);
    cache.get(key).add(12);
    key.add(2);

    assertThat(cache.get(key)).isNull();
    assertThat(cache.get(List.of(1))).containsExactly(10);
  }

  @Test
  void get_withAValueCodec_decodesEachHitAfresh() {
    EbbCache<String, Box> cache =
        Near.cache(managers, server.uri(), "cache.*.value-codec = " + BoxCodec.class.getName());
    cache.put("a", new Box("old"));

    Await.untilPasses(
        () -> {
          long before = lookups(server);
          assertThat(cache.get("a").text.getAndSet("changed")).isEqualTo("old");
          assertThat(lookups(server)).isEqualTo(before);
        });
    assertThat(cache.get("a").text).hasValue("old");
  }

  @Test
  void put_keyThatNamesTheSameEntryWithAnotherHash_dropsTheCopy() {
    EbbCache<Object, Integer> cache = Near.cache(managers, server.uri());
    var key = new NaturalIdCacheKey("isbn", "Book", null, 1);
    cache.put(key, 1);
    awaitCopy(cache, key, 1, server);

    cache.put(new NaturalIdCacheKey("isbn", "Book", null, 2), 2);

    assertThat(cache.get(key)).isEqualTo(2);
  }

  @Test
  void get_arrayAsKey_isAnsweredByTheServer() {
    EbbCache<byte[], Integer> cache = Near.cache(managers, server.uri());
    cache.put(new byte[] {1}, 1);

    assertThat(cache.get(new byte[] {1})).isEqualTo(1);
    assertThat(cache.get(new byte[] {1})).isEqualTo(1);
  }

  @Test
  void get_moreThanTheLimitHolds_keepsOnlyWhatFits() {
    EbbCache<Integer, byte[]> cache =
        Near.cache(managers, server.uri(), "cache.*.near-cache-maxmemory = 100k");
    Map<Integer, byte[]> entries =
        IntStream.range(0, 100).boxed().collect(Collectors.toMap(i -> i, i -> new byte[10_000]));
    cache.putAll(entries);
    long start = lookups(server);
    cache.getAll(entries.keySet());
    long perFetch = (lookups(server) - start) / entries.size();

    Await.untilPasses(
        () -> {
          long before = lookups(server);
          assertThat(cache.getAll(entries.keySet())).hasSize(100);
          assertThat((lookups(server) - before) / perFetch).isEqualTo(100 - 9);
        });
  }

  @Test
  void get_pastTheNearCacheTtl_asksTheServerAgain() {
    EbbCache<String, Integer> cache =
        Near.cache(managers, server.uri(), "cache.*.near-cache-ttl = 200ms");
    cache.put("a", 1);
    awaitCopy(cache, "a", 1, server);
    long before = lookups(server);

    Await.until(() -> cache.get("a") == 1 && lookups(server) > before);
  }

  @Test
  void get_cacheThatExpiresByAccess_alwaysAsksTheServer() {
    EbbCache<String, Integer> cache = Near.cache(managers, server.uri(), "cache.*.tti = 1h");
    cache.put("a", 1);

    for (int i = 0; i < 5; i++) {
      long before = lookups(server);
      assertThat(cache.get("a")).isEqualTo(1);
      assertThat(lookups(server)).isGreaterThan(before);
    }
  }

  @Test
  void createCache_namesThatBeginAlike_areTrackedEachByItself() {
    EbbCacheManager near = managers.open(server.uri(), "cache.*.near-cache = true");
    EbbCacheManager other = managers.open(server.uri());
    for (String name : List.of("a", "ab", "a:{", "a*", "é")) {
      Cache<String, String> reader = near.createCache(name, new EbbConfiguration<>());
      Cache<String, String> writer = other.createCache(name, new EbbConfiguration<>());
      writer.put("k", name);
      awaitCopy(reader, "k", name, server);

      writer.remove("k");

      Await.until(() -> reader.get("k") == null);
    }
  }

  @Test
  void close_manyCachesInTurn_leavesFewPrefixesOnTheServer() {
    EbbCacheManager manager = managers.open(server.uri(), "cache.*.near-cache = true");
    manager.createCache("lasting", new EbbConfiguration<>());
    for (int i = 0; i < 200; i++) {
      manager.createCache("brief" + i, new EbbConfiguration<>()).close();
    }

    Await.until(() -> Integer.parseInt(server.info("tracking_total_prefixes")) < 100);
  }

  @Test
  void close_manager_endsItsFeedAndThreads() {
    EbbCache<String, Integer> cache = Near.cache(managers, server.uri());
    Await.until(() -> server.info("tracking_clients").equals("1"));

    cache.getCacheManager().close();

    Await.until(() -> server.info("tracking_clients").equals("0"));
    Await.until(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("ebb-near-cache")));
  }
}
