package io.ebbcache.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.Codec;
import io.ebbcache.redis.rig.Counter;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Names, keys and values on their way to a real server and back. */
@NeedsServer
class EncodingTest {
  private static final AtomicInteger BUILT = new AtomicInteger();
  private static final List<String> ODD =
      List.of(
          "a",
          "A",
          "a:",
          "a:lease",
          "a:{a}",
          "{a}",
          "{",
          "}",
          "%7B",
          "%",
          "*",
          "a*",
          "?",
          "[a]",
          "\\",
          "\\a",
          "a b",
          "a\r\nPING\r\n",
          "\0",
          "é",
          "\ud800",
          "\ud801",
          "#str()");

  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();

  record Stranger(int number) implements Serializable {
    Stranger {
      BUILT.incrementAndGet();
    }
  }

  /** Is not serializable. */
  record Word(String text) {}

  public static final class WordCodec implements Codec {
    @Override
    public byte[] encode(Object word) {
      return ((Word) word).text().getBytes(UTF_8);
    }

    @Override
    public Object decode(byte[] bytes) {
      return new Word(new String(bytes, UTF_8));
    }
  }

  @Test
  void clear_cachesWithOddNames_touchesEachAlone() {
    EbbCacheManager manager = managers.open(server.uri());
    ODD.forEach(name -> manager.createCache(name, new EbbConfiguration<>()).put("a", name));

    for (String name : ODD) {
      Cache<String, String> cache = manager.getCache(name);
      assertThat(cache).extracting(Cache.Entry::getValue).containsExactly(name);
      long before = (Long) server.call("DBSIZE");
      cache.clear();
      assertThat(server.call("DBSIZE")).isEqualTo(before - 1);
    }
  }

  @Test
  void putAll_oddKeys_staysApartAndComesBack() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());
    Map<String, Integer> entries = ODD.stream().collect(toMap(key -> key, ODD::indexOf));

    cache.putAll(entries);

    assertThat(cache.getAll(entries.keySet())).isEqualTo(entries);
    assertThat(cache).extracting(Cache.Entry::getKey).containsExactlyInAnyOrderElementsOf(ODD);
  }

  @Test
  void clear_inAnotherNamespace_leavesTheEntry() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());
    cache.put("a", 1);

    managers.cache(server.uri(), "redis-namespace = e*").clear();

    assertThat(cache.get("a")).isEqualTo(1);
  }

  @Test
  void get_classThatThisNodeDoesNotAllow_isRefusedUnbuilt() {
    managers
        .cache(server.uri(), "redis-allowed-packages = io.ebbcache.redis.store")
        .put("a", List.of(new Stranger(1)));
    EbbCache<String, Object> strict = managers.cache(server.uri());
    int built = BUILT.get();

    assertThatThrownBy(() -> strict.get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("'test'", Stranger.class.getName(), "redis-allowed-packages");

    assertThat(BUILT).hasValue(built);
    assertThatThrownBy(() -> strict.put("b", new Stranger(2)))
        .hasMessageContaining("redis-allowed-packages");
  }

  @Test
  void get_valueOfAnotherProgram_throwsUntilItIsReplacedOrRemoved() {
    EbbCache<String, Integer> cache = managers.cache(server.uri());
    server.call("MSET", "ebb:test:{a}", "x", "ebb:test:{b}", "", "ebb:test:{c}", "\1\2");

    for (String key : List.of("a", "b", "c")) {
      assertThatThrownBy(() -> cache.get(key)).hasMessageContaining("not in format 1");
      assertThatThrownBy(() -> Counter.increment(cache, key))
          .hasMessageContaining("not in format 1");
    }

    cache.put("a", 1);
    cache.remove("b");
    assertThat(cache.getAll(Set.of("a", "b"))).isEqualTo(Map.of("a", 1));
    cache.clear();
    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void removeAll_keyAndValueOfClassesThatAreGone_removesThem() {
    EbbCache<Object, Object> cache = managers.cache(server.uri(), "cache.*.statistics = true");
    server.call("SET", "ebb:test:{#@com.acme.Gone(id=long(7))}", "unreadable");

    cache.removeAll();

    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void get_valueOfAnotherTypeThanDeclared_throws() {
    managers.cache(server.uri()).put("a", "text");
    EbbCache<String, Integer> typed =
        managers.cache(
            new EbbConfiguration<String, Integer>().setTypes(String.class, Integer.class),
            server.uri());

    assertThatThrownBy(() -> typed.get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("java.lang.Integer");
  }

  @Test
  void put_withCodecsOfTheUser_storesTheirBytes() {
    String codec = WordCodec.class.getName();
    EbbCache<Word, Word> cache =
        managers.cache(
            server.uri(), "cache.*.key-codec = " + codec, "cache.*.value-codec = " + codec);

    cache.put(new Word("k"), new Word("v"));
    cache.put(new Word(""), new Word(""));

    assertThat(server.call("MGET", "ebb:test:{k}", "ebb:test:{%}"))
        .isEqualTo(List.of("\1\0v", "\1\0"));
    assertThat(cache.replace(new Word("k"), new Word("v"), new Word("w"))).isTrue();
    assertThat(cache.get(new Word("k"))).isEqualTo(new Word("w"));
    assertThat(cache).extracting(entry -> entry.getKey().text()).containsExactlyInAnyOrder("k", "");
  }

  @Test
  void createCache_codecThatIsNone_namesTheSetting() {
    assertThatThrownBy(() -> managers.cache(server.uri(), "cache.*.value-codec = java.lang.String"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("value-codec", "java.lang.String");
  }
}
