package io.ebbcache.redis.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.util.ArrayList;
import java.util.List;
import javax.cache.CacheException;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the manual says that this store is not the heap. */
@NeedsServer
class DifferencesTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();

  @ParameterizedTest
  @CsvSource({
    "maxmemory, 1mb",
    "maxentries, 10",
    "maxmemory-policy, allkeys-lru",
    "hz, 20",
    "cache.books.maxmemory, 1mb",
    "cache.*.store-by-value, false"
  })
  void open_settingThatCannotApply_isRefusedByName(String key, String value) {
    assertThatThrownBy(() -> managers.open(server.uri(), key + " = " + value))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("'" + key + "'", "store = redis");
  }

  @Test
  void code_thatAsksForWhatCannotApply_isRefused() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());
    EbbCacheManager manager = cache.getCacheManager().unwrap(EbbCacheManager.class);
    List<ThrowingCallable> requests =
        List.of(
            () -> manager.createCache("x", new EbbConfiguration<>().setMaxentries(10)),
            () -> manager.createCache("x", new EbbConfiguration<>().setWeigher((key, value) -> 1)),
            () -> manager.createCache("x", new EbbConfiguration<>().setStoreByValue(false)),
            () -> manager.setMaxmemory(1 << 20),
            () -> cache.setMaxentries(10));

    for (ThrowingCallable request : requests) {
      assertThatThrownBy(request)
          .isInstanceOf(UnsupportedOperationException.class)
          .hasMessageContaining("store = redis");
    }
    assertThat(manager.getCacheNames()).containsExactly("test");
  }

  @Test
  void close_keepsTheEntriesThatDestroyCacheRemoves() {
    EbbCache<String, Integer> first = managers.cache(server.uri());
    first.put("a", 1);
    first.close();
    first.getCacheManager().close();

    assertThat(managers.cache(server.uri()).get("a")).isEqualTo(1);
    managers.open(server.uri()).destroyCache("test");
    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void listener_hearsOnlyItsOwnManager() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());
    List<String> heard = new ArrayList<>();
    CacheEntryCreatedListener<String, Integer> listener =
        events -> events.forEach(event -> heard.add(event.getKey()));
    cache.registerCacheEntryListener(
        new MutableCacheEntryListenerConfiguration<String, Integer>(
            () -> listener, null, false, true));

    managers.cache(server.uri()).put("theirs", 1);
    cache.put("ours", 1);

    assertThat(heard).containsExactly("ours");
  }

  @Test
  void usedMemory_onRedis_isZeroWithoutAScan() {
    var server = Managers.sharedServer();
    var cache = managers.cache(server.uri());
    cache.put("a", 1);
    server.call("CONFIG", "RESETSTAT");

    assertThat(cache.usedMemory()).isZero();

    assertThat((String) server.call("INFO", "commandstats")).doesNotContain("cmdstat_scan");
  }
}
