package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EvictionListener;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who hears of evictions, and of nothing else. */
final class EvictionListenerTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final EbbCacheManager manager =
      managers.open("maxentries = 1", "maxmemory-policy = allkeys-lru");
  private final Queue<String> heard = new ConcurrentLinkedQueue<>();

  private EvictionListener<Object, Object> listener(String label) {
    return (cache, key, value) -> heard.add(label + ": " + cache + " " + key + "=" + value);
  }

  private List<String> await(int count) {
    Threads.waitUntil(() -> heard.size() >= count);
    return List.copyOf(heard);
  }

  @Test
  void put_evictsFromAnotherCache_tellsThatCachesListenersAndTheManagers() {
    manager.addEvictionListener(listener("manager"));
    EbbCache<String, Integer> first = TestManagers.create(manager, "first");
    EbbCache<String, Integer> second = TestManagers.create(manager, "second");
    first.addEvictionListener(listener("own"));
    first.put("a", 1);
    Journal journal = Journal.of(first);

    second.put("b", 2);
    second.put("c", 3);

    assertThat(await(3))
        .containsExactly("own: first a=1", "manager: first a=1", "manager: second b=2");
    assertThat(journal.lines()).isEmpty();
  }

  @Test
  void entryLeavesInAnyOtherWay_isNoEviction() {
    EbbCache<String, Integer> cache = TestManagers.create(manager, "test");
    cache.addEvictionListener(listener("own"));

    cache.put("replaced", 1);
    cache.put("replaced", 2);
    cache.remove("replaced");
    cache.put("cleared", 3);
    cache.clear();
    cache.put("expired", 4, Duration.ofSeconds(1));
    managers.time.advance(Duration.ofSeconds(1));
    cache.put("evicted", 5);
    cache.put("last", 6);

    assertThat(await(1)).containsExactly("own: test evicted=5");
  }

  @Test
  void put_valueLargerThanTheLimit_isWrittenAnnouncedAndEvicted() {
    var database = new Database();
    var cache =
        TestManagers.create(
            manager,
            "test",
            database.writeThrough().setMaxmemory(5).setWeigher((key, value) -> value.length()));
    cache.put("k", "small");
    cache.addEvictionListener(listener("own"));
    Journal journal = Journal.of(cache);

    cache.put("k", "too large");

    assertThat(await(1)).containsExactly("own: test k=too large");
    assertThat(journal.lines()).containsExactly("UPDATED k=too large");
    assertThat(database.rows).containsEntry("k", "too large");
    assertThat(cache.get("k")).isNull();
  }

  @Test
  void removeEvictionListener_ofCacheAndManager_silencesOnlyThose() {
    EbbCache<String, Integer> cache = TestManagers.create(manager, "test");
    var leaving = listener("leaving");
    cache.addEvictionListener(leaving);
    manager.addEvictionListener(leaving);
    manager.addEvictionListener(listener("staying"));

    cache.removeEvictionListener(leaving);
    manager.removeEvictionListener(leaving);
    cache.put("a", 1);
    cache.put("b", 2);

    assertThat(await(1)).containsExactly("staying: test a=1");
  }

  @ParameterizedTest
  @EnumSource
  void put_evictionListenerFails_logsItAndTellsTheOthers(Sneaky failure) {
    EbbCache<String, Integer> cache = TestManagers.create(manager, "test");
    cache.addEvictionListener((name, key, value) -> failure.raise());
    cache.addEvictionListener(listener("own"));

    cache.put("a", 1);
    cache.put("b", 2);

    assertThat(await(1)).containsExactly("own: test a=1");
    assertThat(warnings.messages()).hasSize(1);
  }
}
