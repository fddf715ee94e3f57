package io.ebbcache.redis.client;

import static io.ebbcache.redis.rig.Counter.increment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Sentinels;
import io.ebbcache.redis.rig.Server;
import java.util.List;
import javax.cache.CacheException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@NeedsServer
class SentinelTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Sentinels sentinels = managers.closeLater(new Sentinels());

  @Test
  void invoke_afterThePrimaryCrashed_goesOnAtItsHeir() {
    Server heir = sentinels.replica();
    List.of(sentinels.primary(), heir).forEach(ManualsUser::createOn);
    EbbCache<String, Integer> cache = managers.cache(ManualsUser.logInTo(sentinels.uri()));
    increment(cache, "a");
    sentinels.awaitReplication();
    Await.until(
        () ->
            sentinels
                .sentinel()
                .call("SENTINEL", "REPLICAS", Sentinels.NAME)
                .toString()
                .contains("master-link-status, ok"));

    sentinels.primary().kill();

    Await.untilPasses(() -> assertThat(cache.get("a")).isEqualTo(1));
    assertThat(increment(cache, "a")).isEqualTo(2);
    assertThat(heir.info("role")).isEqualTo("master");
    assertThat(ManualsUser.denialsOn(heir)).isEmpty();
  }

  @Test
  void put_toAPrimaryThatWasJustDemoted_landsOnItsHeir() {
    EbbCache<String, Integer> cache = managers.cache(sentinels.uri());
    cache.put("a", 1);
    Server old = sentinels.primary();
    Server heir = sentinels.replica();
    sentinels.failOver();
    old.call("REPLICAOF", Server.HOST, String.valueOf(heir.port()));

    Await.untilPasses(() -> cache.put("a", 2));

    assertThat(managers.cache(heir.uri()).get("a")).isEqualTo(2);
  }

  @Test
  void put_firstSentinelDownAndThenAll_works() {
    Server dead = managers.closeLater(Server.start());
    dead.kill();
    EbbCache<String, Integer> cache =
        managers.cache(sentinels.uri().replace("://", "://" + dead.address() + ","));
    cache.put("a", 1);

    sentinels.sentinel().kill();

    assertThat(increment(cache, "a")).isEqualTo(2);
    assertThat(cache).hasSize(1);
    cache.clear();
    assertThat(cache.get("a")).isNull();
  }

  @Test
  void put_sentinelsWithALoginOfTheirOwn_needsIt() {
    sentinels
        .sentinel()
        .call(
            "ACL", "SETUSER", "app", "on", ">secret", "+ping", "+sentinel|get-master-addr-by-name");
    sentinels.sentinel().call("ACL", "SETUSER", "default", "off");
    EbbCache<String, Integer> cache =
        managers.cache(
            sentinels.uri(), "redis-sentinel-user = app", "redis-sentinel-password = secret");

    assertThat(increment(cache, "a")).isEqualTo(1);
    assertThatThrownBy(() -> managers.cache(sentinels.uri()).get("a"))
        .hasMessageContaining("redis-sentinel-password");
  }

  @Test
  void get_nameThatNoSentinelKnows_saysSo() {
    assertThatThrownBy(() -> managers.cache(sentinels.uri() + "-typo").get("a"))
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("caches-typo", "knows no such name");
  }
}
