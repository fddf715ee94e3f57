package io.ebbcache.jcache;

import static io.ebbcache.jcache.AllEvents.asynchronous;
import static io.ebbcache.jcache.AllEvents.synchronous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.cache.Cache;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;
import javax.cache.integration.CacheWriterException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** By value, nothing mutable crosses between the application and the store on any path. */
@SuppressWarnings("JavaUtilDate") // The simplest mutable value.
final class BoundaryTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  /** Keeps every key and value that it is shown, and loads a value that it keeps too. */
  private static final class Spy implements CacheLoader<Date, Date>, CacheWriter<Date, Date> {
    final Queue<Date> seen = new ConcurrentLinkedQueue<>();

    Date see(Date date) {
      if (date != null) {
        seen.add(date);
      }
      return date;
    }

    Date date(long time) {
      return see(new Date(time));
    }

    void see(Cache.Entry<? extends Date, ? extends Date> entry) {
      see(entry.getKey());
      see(entry.getValue());
    }

    void spoilAll() {
      seen.forEach(date -> date.setTime(-1));
    }

    @Override
    public Date load(Date key) {
      return date(see(key).getTime());
    }

    @Override
    public Map<Date, Date> loadAll(Iterable<? extends Date> keys) {
      Map<Date, Date> loaded = new HashMap<>();
      keys.forEach(key -> loaded.put(key, load(key)));
      return loaded;
    }

    @Override
    public void write(Cache.Entry<? extends Date, ? extends Date> entry) {
      see(entry);
    }

    @Override
    public void writeAll(Collection<Cache.Entry<? extends Date, ? extends Date>> entries) {
      entries.forEach(this::see);
    }

    @Override
    public void delete(Object key) {
      see((Date) key);
      throw new CacheWriterException("The entry stays");
    }

    @Override
    public void deleteAll(Collection<?> keys) {
      keys.forEach(this::delete);
    }
  }

  @Test
  void operations_everyObjectTheApplicationSawIsChanged_leaveTheCacheIntact() {
    var spy = new Spy();
    var cache =
        managers.cache(
            new MutableConfiguration<Date, Date>()
                .setCacheLoaderFactory(() -> spy)
                .setCacheWriterFactory(() -> spy)
                .setReadThrough(true)
                .setWriteThrough(true)
                .addCacheEntryListenerConfiguration(synchronous(spy::see)));

    cache.put(spy.date(0), spy.date(0));
    cache.put(spy.date(1), spy.date(1), Duration.ofHours(1));
    cache.putIfAbsent(spy.date(2), spy.date(2));
    cache.putAll(Map.of(spy.date(3), spy.date(3), spy.date(4), spy.date(0)));
    cache.replace(spy.date(4), spy.date(0), spy.date(4));
    spy.see(cache.getAndPut(spy.date(5), spy.date(0)));
    spy.see(cache.getAndReplace(spy.date(5), spy.date(5)));
    spy.see(cache.get(spy.date(6)));
    spy.see(cache.get(spy.date(0)));
    cache.getAll(Set.of(spy.date(1), spy.date(7))).values().forEach(spy::see);
    Threads.loadAll(cache, Set.of(spy.date(8)), true).join();
    cache.invoke(spy.date(9), (entry, arguments) -> spy.see(entry.getValue()));
    cache.invoke(
        spy.date(10),
        (entry, arguments) -> {
          entry.setValue(spy.date(10));
          return spy.see(entry.getValue());
        });
    cache.forEach(spy::see);
    assertThatThrownBy(cache::removeAll).isInstanceOf(CacheWriterException.class);
    var entries = cache.iterator();
    entries.next();
    assertThatThrownBy(entries::remove).isInstanceOf(CacheWriterException.class);
    spy.spoilAll();

    assertThat(cache)
        .hasSize(11)
        .allMatch(
            entry ->
                entry.getKey().getTime() >= 0 && entry.getKey().compareTo(entry.getValue()) == 0);
  }

  @Test
  void operations_byReference_shareTheVeryObjects() {
    EbbCache<Object, Object> cache = managers.cache("cache.*.store-by-value = false");
    Object key = new Object();
    Object value = new Object();

    cache.put(key, value);

    assertThat(cache.get(key)).isSameAs(value);
    assertThat(cache.iterator().next().getKey()).isSameAs(key);
  }

  @Test
  void put_keyOrValueCannotBeCopied_failsBeforeTheWriterAndChangesNothing() {
    var database = new Database();
    Cache<Object, Object> cache = untyped(managers.cache(database.writeThrough()));
    cache.put("k", "old");
    Object uncopyable = new StringJoiner("");

    assertThatThrownBy(() -> cache.put("k", uncopyable)).hasMessageContaining("store-by-value");
    assertThatThrownBy(() -> cache.put(uncopyable, "v")).hasMessageContaining("store-by-value");

    assertThat(cache.get("k")).isEqualTo("old");
    assertThat(database.calls).hasSize(1);
  }

  @Test
  void write_wrongTypeOnAnyPath_isRefused() {
    Cache<Object, Object> cache =
        untyped(
            managers.cache(
                new EbbConfiguration<CharSequence, Long>()
                    .setTypes(CharSequence.class, long.class)));
    cache.put("k", 1L);

    for (var wrong : List.<Map.Entry<Object, Object>>of(Map.entry(1, 1L), Map.entry("k", 1))) {
      Object key = wrong.getKey();
      Object value = wrong.getValue();
      assertWrongType(() -> cache.put(key, value));
      assertWrongType(() -> cache.getAndPut(key, value));
      assertWrongType(() -> cache.putIfAbsent(key, value));
      assertWrongType(() -> cache.replace(key, value));
      assertWrongType(() -> cache.replace(key, 1L, value));
      assertWrongType(() -> cache.putAll(Map.of(key, value)));
      assertWrongType(
          () ->
              cache.invoke(
                  key,
                  (entry, arguments) -> {
                    entry.setValue(value);
                    return null;
                  }));
    }
    assertThat(cache).singleElement().extracting(Cache.Entry::getValue).isEqualTo(1L);
  }

  @Test
  void load_keyOfTheWrongType_neverReachesTheLoader() {
    var database = new Database();
    var cache =
        untyped(managers.cache(database.readThrough().setTypes(String.class, String.class)));

    assertWrongType(() -> cache.get(1));
    assertWrongType(() -> cache.getAll(Set.of(1)));
    assertThat(database.calls).isEmpty();
  }

  private static void assertWrongType(Runnable write) {
    assertThatThrownBy(write::run)
        .hasStackTraceContaining("ClassCastException: Cache 'test' takes");
  }

  private static Cache<Object, Object> untyped(Cache<?, ?> cache) {
    return cache.getCacheManager().getCache(cache.getName());
  }

  private static final class OnlyItself implements Serializable {
    private static final long serialVersionUID = 1L;

    int number;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keysThatCanNoLongerBeFound_stillExpireAndAreEvicted(boolean byValue) {
    EbbCache<Object, Integer> cache =
        managers.cache(
            "cache.*.store-by-value = " + byValue,
            "cache.*.ttl = 1s",
            "maxentries = 5",
            "maxmemory-policy = allkeys-lru");
    Journal journal = Journal.of(cache);

    for (int i = 0; i < 50; i++) {
      var mutable = new Date(i);
      var lonely = new OnlyItself();
      lonely.number = i;
      cache.put(byValue ? lonely : mutable, lonely.number);
      mutable.setTime(1000 + i);
    }
    managers.time.advance(Duration.ofSeconds(1));
    managers.time.runCycle();

    assertThat(cache.info().evictedKeys()).isEqualTo(45);
    assertThat(cache.size()).isZero();
    assertThat(journal.await(55)).filteredOn(line -> line.startsWith("EXPIRED")).hasSize(5);
  }

  /** Loaded a second time, by a class loader of the test's own. */
  public static final class Plugin implements Serializable {
    private static final long serialVersionUID = 1L;

    public int state;
  }

  @Test
  void get_classKnownOnlyToAnotherLoader_keepsThatClassOnBackgroundThreadsToo() throws Exception {
    URL classes = Plugin.class.getProtectionDomain().getCodeSource().getLocation();
    try (var loader = new URLClassLoader(new URL[] {classes}, null)) {
      Class<?> type = loader.loadClass(Plugin.class.getName());
      Object value = type.getConstructor().newInstance();
      EbbCache<String, Object> cache =
          managers.cache("maxentries = 1", "maxmemory-policy = allkeys-lru");
      Queue<Object> copies = new ConcurrentLinkedQueue<>();
      cache.registerCacheEntryListener(asynchronous(event -> copies.add(event.getValue())));
      cache.addEvictionListener((name, key, evicted) -> copies.add(evicted));

      cache.put("a", value);
      cache.put("b", value);
      copies.add(cache.get("b"));

      Threads.await(() -> copies.size() == 4);
      assertThat(copies).allMatch(copy -> copy != value && copy.getClass() == type);
    }
  }

  @Test
  void iterator_usedOutOfTurn_throws() {
    EbbCache<String, String> cache = managers.cache();
    cache.put("k", "v");
    var entries = cache.iterator();

    assertThatIllegalStateException().isThrownBy(entries::remove);
    assertThat(entries).hasNext().hasNext();
    var entry = entries.next();
    entries.remove();

    assertThatIllegalStateException().isThrownBy(entries::remove);
    assertThatThrownBy(entries::next).isInstanceOf(NoSuchElementException.class);
    assertThat(entry.unwrap(Cache.Entry.class)).isSameAs(entry);
    assertThatIllegalArgumentException().isThrownBy(() -> entry.unwrap(String.class));
  }
}
