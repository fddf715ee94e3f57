package io.ebbcache.jcache;

import static io.ebbcache.jcache.TestManagers.configurationOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.CacheObserver;
import io.ebbcache.EbbCache;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Declared caches, auto-create, racing creators and cache observers. */
final class CacheDirectoryTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final Queue<String> seen = new ConcurrentLinkedQueue<>();

  private static CacheObserver observer(BiConsumer<String, EbbCache<?, ?>> action) {
    return new CacheObserver() {
      @Override
      public void opened(EbbCache<?, ?> cache) {
        action.accept("opened", cache);
      }

      @Override
      public void closed(EbbCache<?, ?> cache) {
        action.accept("closed", cache);
      }
    };
  }

  private CacheObserver recorder() {
    return observer((what, cache) -> seen.add(what + " " + cache.getName()));
  }

  @Test
  void getCacheNames_exactNamesAndGlobsInTheSettings_listsOnlyTheExactOnes() {
    var manager = managers.open("cache.b.ttl = 1m", "cache.a.ttl = 1m", "cache.c*.ttl = 1m");

    assertThat(manager.getCacheNames()).containsExactly("a", "b");
    assertThat(manager.<Object, Object>getCache("b")).isNotNull().isSameAs(manager.getCache("b"));
    assertThat(manager.<Object, Object>getCache("c1")).isNull();
    assertThat(manager.getCacheNames()).containsExactly("a", "b");
  }

  @Test
  void createCache_declaredName_adoptsItOnceAndOnlyIfNobodyFetchedIt() {
    var manager = managers.open("cache.fresh.maxentries = 3", "cache.fetched.maxentries = 3");
    var typed = new MutableConfiguration<String, Long>().setTypes(String.class, Long.class);
    manager.getCache("fetched");

    var adopted = TestManagers.create(manager, "fresh", typed);

    assertThat(adopted.info().maxentries()).isEqualTo(3);
    assertThat(manager.getCache("fresh", String.class, Long.class)).isSameAs(adopted);
    assertThat(manager.<String, Long>getCache("fresh")).isSameAs(adopted);
    for (String name : List.of("fresh", "fetched")) {
      assertThatThrownBy(() -> manager.createCache(name, typed))
          .isInstanceOf(CacheException.class)
          .hasMessage("A cache named '%s' already exists", name);
    }
  }

  @Test
  void destroyCache_declaredName_unlistsItButKeepsItsSettings() {
    var manager = managers.open("cache.idle.maxentries = 3", "cache.used.maxentries = 3");
    manager.getCache("used").put("k", "v");

    manager.destroyCache("idle");
    manager.destroyCache("used");

    assertThat(manager.getCacheNames()).isEmpty();
    assertThat(manager.<Object, Object>getCache("used")).isNull();
    var again = TestManagers.create(manager, "used");
    assertThat(again.info().maxentries()).isEqualTo(3);
    assertThat(again).isEmpty();
  }

  @Test
  void getCache_autoCreate_makesACacheWithTheSettingsAndTheTypesAskedFor() {
    var manager = managers.open("auto-create = true", "cache.*.maxentries = 3");

    Cache<String, Long> cache = manager.getCache("new", String.class, Long.class);
    manager.enableStatistics("not asked for", true);

    assertThat(configurationOf(cache).getMaxentries()).hasValue(3);
    assertThat(manager.getCacheNames()).containsExactly("new");
    assertThatThrownBy(() -> manager.getCache("new", String.class, Object.class))
        .isInstanceOf(ClassCastException.class);
    assertThatThrownBy(() -> manager.getCache("new", Object.class, Long.class))
        .isInstanceOf(ClassCastException.class);
    assertThat(managers.open().getCache("new", String.class, Long.class)).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto-create = false", "auto-create = true", "cache.shared.ttl = 1m"})
  void getOrCreate_thirtyTwoThreads_allGetOneFinishedCache(String setting) {
    var manager = managers.open(setting, "cache.*.statistics = true");
    manager.addCacheObserver(recorder());

    List<Cache<Integer, Integer>> caches =
        Threads.race(
            32,
            number -> {
              Cache<Integer, Integer> cache = getOrCreate(manager, number % 2 == 0);
              cache.put(number, number);
              return cache;
            });

    assertThat(Set.copyOf(caches)).hasSize(1);
    assertThat(seen).containsExactly("opened shared");
    assertThat(Beans.statistics(caches.get(0)).getCachePuts()).isEqualTo(32);
  }

  private static Cache<Integer, Integer> getOrCreate(CacheManager manager, boolean looksFirst) {
    Cache<Integer, Integer> found = looksFirst ? manager.getCache("shared") : null;
    try {
      return found != null ? found : manager.createCache("shared", new MutableConfiguration<>());
    } catch (CacheException lost) {
      return manager.getCache("shared");
    }
  }

  @Test
  void getCache_whileItIsBeingCreated_waitsUntilItIsWhole() {
    var manager = managers.open();
    var gate = new Gate();
    var journal = new Journal();
    Factory<Journal> slow =
        () -> {
          gate.pass();
          return journal;
        };
    var configuration =
        new MutableConfiguration<>()
            .addCacheEntryListenerConfiguration(
                new MutableCacheEntryListenerConfiguration<>(slow, null, true, true));
    Task<?> creator = Threads.run(() -> manager.createCache("test", configuration));
    gate.awaitArrival();

    Task<?> user = Threads.run(() -> manager.getCache("test").put("k", "v"));
    Threads.await(() -> user.result().isDone() || user.thread().getState() == Thread.State.WAITING);
    gate.open();

    creator.join();
    user.join();
    assertThat(journal.lines()).containsExactly("CREATED k=v");
  }

  @Test
  void observer_cachesComeAndGo_hearsOfEachOnce() {
    var manager = managers.open("cache.declared.ttl = 1m");
    var before = TestManagers.create(manager, "before");

    manager.addCacheObserver(recorder());
    manager.getCache("declared");
    before.close();
    before.close();
    manager.destroyCache("declared");
    TestManagers.create(manager, "last");
    manager.close();

    assertThat(seen)
        .containsExactly(
            "opened before",
            "opened declared",
            "closed before",
            "closed declared",
            "opened last",
            "closed last");
  }

  @Test
  void observer_removed_hearsNoMore() {
    var manager = managers.open();
    CacheObserver observer = recorder();
    manager.addCacheObserver(observer);
    var cache = TestManagers.create(manager, "test");

    manager.removeCacheObserver(observer);
    cache.close();

    assertThat(seen).containsExactly("opened test");
  }

  @ParameterizedTest
  @EnumSource
  void observer_fails_isLoggedAndHarmsNobody(Sneaky failure) {
    var manager = managers.open();
    manager.addCacheObserver(observer((what, cache) -> failure.raise()));
    manager.addCacheObserver(recorder());

    TestManagers.create(manager, "test").close();

    assertThat(seen).containsExactly("opened test", "closed test");
    assertThat(warnings.messages())
        .hasSize(2)
        .containsOnly("A cache observer failed on EbbCache[test]");
  }

  @Test
  void observer_usesTheManager_findsTheNewCacheReady() {
    var manager = managers.open("auto-create = true");
    manager.addCacheObserver(
        observer(
            (what, cache) -> {
              if (!manager.isClosed()) {
                manager
                    .getCache("index")
                    .put(cache.getName(), manager.getCache(cache.getName()) == cache);
              }
            }));

    manager.getCache("test");

    assertThat(manager.getCache("index").getAll(Set.of("index", "test")))
        .isEqualTo(Map.of("index", true, "test", true));
  }

  @Test
  void close_ofAnOldCacheAfterItsNameWasTakenAgain_leavesTheNewOne() {
    var manager = managers.open();
    var old = TestManagers.create(manager, "test");
    old.close();
    var current = TestManagers.create(manager, "test");

    old.close();

    assertThat(manager.<Object, Object>getCache("test")).isSameAs(current);
  }
}
