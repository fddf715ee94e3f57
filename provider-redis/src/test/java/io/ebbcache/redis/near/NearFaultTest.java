package io.ebbcache.redis.near;

import static io.ebbcache.redis.near.Near.awaitCopy;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Cluster;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Sentinels;
import io.ebbcache.redis.rig.Server;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Servers that restart, fail over, hand keys on or keep silent. */
@NeedsServer
class NearFaultTest {
  @RegisterExtension final Managers managers = new Managers();

  @Test
  void get_pastTheDeadlineOfAKeyThatTheServerHasNotYetDeleted_findsNothing() throws Exception {
    Server server = managers.closeLater(Server.start("enable-debug-command yes"));
    server.call("DEBUG", "SET-ACTIVE-EXPIRE", "0");
    EbbCache<String, Integer> near = Near.cache(managers, server.uri());
    Duration life = Duration.ofMillis(300);
    Await.untilPasses(
        () -> {
          near.put("a", 1, life);
          near.get("a");
          long before = Near.lookups(server);
          assertThat(near.get("a")).isEqualTo(1);
          assertThat(Near.lookups(server)).isEqualTo(before);
        });

    Thread.sleep(life.toMillis() + 2);

    assertThat(server.call("DBSIZE")).isEqualTo(1L);
    assertThat(near.get("a")).isNull();
  }

  @Test
  void get_afterTheServerEvictedTheKey_findsNothing() {
    Server server = managers.closeLater(Server.start("maxmemory-policy allkeys-lru"));
    EbbCache<String, Integer> near = Near.cache(managers, server.uri());
    near.put("a", 1);
    awaitCopy(near, "a", 1, server);

    server.call("CONFIG", "SET", "maxmemory", "1");

    Await.until(() -> near.get("a") == null);
  }

  @Test
  void get_afterARestart_forgetsWhatTheServerForgotAndCopiesAgain() {
    Server server = managers.closeLater(Server.start());
    EbbCache<String, Integer> near = Near.cache(managers, server.uri());
    near.put("a", 1);
    awaitCopy(near, "a", 1, server);

    server.restart();

    Await.untilPasses(() -> near.put("b", 2));
    awaitCopy(near, "b", 2, server);
    assertThat(near.get("a")).isNull();
  }

  @Test
  void createCache_beforeItsServerIsUp_copiesOnceItIs() {
    Server server = managers.closeLater(Server.start());
    server.kill();
    EbbCache<String, Integer> near = Near.cache(managers, server.uri());

    server.restart();

    Await.untilPasses(() -> near.put("a", 1));
    awaitCopy(near, "a", 1, server);
  }

  @Test
  void get_feedSilentPastTheTimeout_copiesAgainOnANewOne() {
    Server server = Managers.sharedServer();
    Proxy proxy = managers.closeLater(new Proxy(server));
    EbbCache<String, Integer> near = Near.cache(managers, proxy.uri(), "redis-timeout = 500ms");
    EbbCache<String, Integer> other = managers.cache(server.uri());
    other.put("a", 1);
    awaitCopy(near, "a", 1, server);

    Await.untilPasses(() -> Near.feed(proxy).holdReplies(true));
    other.put("a", 2);

    awaitCopy(near, "a", 2, server);
  }

  @Test
  void get_serverThatBecameAReplica_isNoLongerCopied() {
    Server server = managers.closeLater(Server.start());
    Server heir = managers.closeLater(Server.start());
    EbbCache<String, Integer> near = Near.cache(managers, server.uri());
    near.put("a", 1);
    awaitCopy(near, "a", 1, server);
    heir.kill(); // So that no resynchronization announces a flush.

    server.call("REPLICAOF", Server.HOST, String.valueOf(heir.port()));

    long before = Near.lookups(server);
    Await.until(() -> near.get("a") == 1 && Near.lookups(server) > before + 10);
  }

  @Test
  void get_userWhoMayNotTrack_readsFromTheServerUntilAllowed() {
    Server server =
        managers.closeLater(
            Server.start("user app on >secret ~* resetchannels +@all -@dangerous -client"));
    EbbCache<String, Integer> near = Near.cache(managers, "redis://app:secret@" + server.address());
    EbbCache<String, Integer> other = managers.cache(server.uri());
    for (int i = 0; i < 5; i++) {
      other.put("a", i);
      assertThat(near.get("a")).isEqualTo(i);
    }

    server.call("ACL", "SETUSER", "app", "+client|tracking");

    awaitCopy(near, "a", 4, server);
  }

  @Test
  void get_afterASentinelFailover_followsTheNewPrimary() {
    Sentinels sentinels = managers.closeLater(new Sentinels());
    EbbCache<String, Integer> near = Near.cache(managers, sentinels.uri());
    near.put("a", 1);
    awaitCopy(near, "a", 1, sentinels.primary());
    Server old = sentinels.primary();

    sentinels.failOver();
    Server heir = sentinels.primary();
    EbbCache<String, Integer> other = managers.cache(heir.uri());

    for (int value : new int[] {2, 3}) {
      other.put("a", value);
      awaitCopy(near, "a", value, old, heir);
    }
  }

  @Test
  void get_onAClusterThatMovesASlotAndFailsOver_followsTheKey() {
    Cluster cluster = managers.closeLater(new Cluster());
    Server[] primaries = cluster.nodes().toArray(Server[]::new);
    EbbCache<String, Integer> near = Near.cache(managers, cluster.uri());
    EbbCache<String, Integer> other = managers.cache(cluster.uri());
    for (int value : new int[] {0, 1}) {
      for (String key : IntStream.range(0, 10).mapToObj(i -> "k" + i).toList()) {
        other.put(key, value);
        awaitCopy(near, key, value, primaries);
      }
    }

    int slot = cluster.slotOf("k0");
    Server target = cluster.ownerOf(slot) == primaries[1] ? primaries[2] : primaries[1];
    cluster.move(
        slot,
        target,
        () -> {
          long before = Near.lookups(target);
          Await.until(() -> near.get("k0") == 1 && Near.lookups(target) > before);
          long redirected = Near.lookups(target);
          assertThat(near.get("k0")).isEqualTo(1);
          assertThat(Near.lookups(target))
              .as("a redirected read makes no copy")
              .isGreaterThan(redirected);
        });
    for (int value : new int[] {2, 3}) {
      other.put("k0", value);
      awaitCopy(near, "k0", value, primaries);
    }

    Server heir = cluster.addReplica(target);
    cluster.promote(heir);
    for (int value : new int[] {4, 5}) {
      Await.untilPasses(() -> other.put("k0", value));
      awaitCopy(near, "k0", value, target, heir);
    }
  }
}
