package io.ebbcache.redis.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.Codec;
import io.ebbcache.redis.rig.Counter;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.cache.CacheException;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An earlier release cached strings where this one expects integers. */
@NeedsServer
class UnreadableValueTest {
  @RegisterExtension final Managers managers = new Managers();
  private final List<Integer> created = new ArrayList<>();
  private Server server = Managers.sharedServer();

  /** A listener makes every write take a claim. */
  private EbbCache<String, Integer> afterDeploy(boolean claims, String... settings) {
    managers.cache(server.uri()).putAll(Map.of("a", "old", "b", "old", "c", "old"));
    var configuration = new EbbConfiguration<String, Integer>();
    configuration.setTypes(String.class, Integer.class);
    if (claims) {
      CacheEntryCreatedListener<String, Integer> listener =
          events -> events.forEach(event -> created.add(event.getValue()));
      configuration.addCacheEntryListenerConfiguration(
          new MutableCacheEntryListenerConfiguration<>(() -> listener, null, false, true));
    }
    return managers.cache(configuration, server.uri(), settings);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void write_thatNeedsNoOldValue_replacesIt(boolean claims) {
    EbbCache<String, Integer> cache = afterDeploy(claims);

    assertThat(cache.putIfAbsent("a", 0)).isFalse();
    cache.put("a", 1);
    cache.putAll(Map.of("b", 2));
    assertThat(cache.replace("c", 3)).isTrue();

    assertThat(cache.getAll(Set.of("a", "b", "c"))).isEqualTo(Map.of("a", 1, "b", 2, "c", 3));
    assertThat(created).isEqualTo(claims ? List.of(1, 2, 3) : List.of());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void remove_unreadableValue_removesIt(boolean claims) {
    EbbCache<String, Integer> cache = afterDeploy(claims);

    assertThat(cache.remove("a")).isTrue();
    cache.removeAll(Set.of("b"));
    assertThat(cache.size()).isEqualTo(1);
    cache.removeAll();

    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  /** Fails as reading does when a class is there, but the type of one of its fields is gone. */
  public static final class UnlinkedCodec implements Codec {
    @Override
    public byte[] encode(Object value) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Object decode(byte[] bytes) {
      throw new NoClassDefFoundError("com/acme/Gone");
    }
  }

  @Test
  void remove_valueWhoseClassCannotBeLinked_removesIt() {
    EbbCache<String, Integer> cache =
        afterDeploy(true, "cache.*.value-codec = " + UnlinkedCodec.class.getName());

    assertThatThrownBy(() -> cache.get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContaining("com/acme/Gone");
    assertThat(cache.remove("a")).isTrue();
  }

  @Test
  void expireAndPersist_unreadableValue_moveItsDeadline() {
    EbbCache<String, Integer> cache = afterDeploy(false);

    assertThat(cache.expire("a", Duration.ofHours(1))).isTrue();
    assertThat(cache.persist("a")).isTrue();

    assertThat(cache.ttl("a")).contains(EbbCache.FOREVER);
  }

  @Test
  void operation_thatNeedsTheOldValue_throwsAndLeavesIt() {
    EbbCache<String, Integer> cache = afterDeploy(true);

    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> cache.getAndPut("a", 1),
            () -> cache.getAndReplace("a", 1),
            () -> cache.getAndRemove("a"),
            () -> cache.replace("a", 1, 2),
            () -> Counter.increment(cache, "a"))) {
      assertThatThrownBy(call)
          .isExactlyInstanceOf(CacheException.class)
          .hasMessageContaining("cannot read a value");
    }

    assertThat(managers.cache(server.uri()).get("a")).isEqualTo("old");
    assertThat(server.call("DBSIZE")).isEqualTo(3L);
  }

  @Test
  void put_skippedOnAFullServer_dropsTheValueThatOtherNodesCanRead() {
    server = managers.closeLater(Server.start());
    EbbCache<String, Integer> cache = afterDeploy(false, "cache.*.on-oom = skip");
    server.call("CONFIG", "SET", "maxmemory", "1");

    cache.put("a", 1);

    assertThat(cache.containsKey("a")).isFalse();
  }
}
