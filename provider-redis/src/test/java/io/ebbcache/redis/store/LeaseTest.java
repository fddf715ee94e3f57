package io.ebbcache.redis.store;

import static io.ebbcache.redis.rig.Counter.increment;
import static io.ebbcache.redis.rig.Gate.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Gate;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Server;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.cache.CacheException;
import javax.cache.integration.CacheLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Callbacks that exclude the writers of other nodes. */
@NeedsServer
class LeaseTest {
  private static final String LEASE = "ebb:test:lease:{a}";

  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();
  private final EbbCache<String, Integer> one = managers.cache(server.uri(), "redis-lease = 1h");
  private final EbbCache<String, Integer> other = managers.cache(server.uri(), "redis-lease = 1h");
  private final Gate gate = managers.closeLater(new Gate());

  @Test
  void invoke_fromTwoJvms_losesNothingAndRunsEachProcessorOnce() throws IOException {
    OtherJvm jvm = managers.closeLater(new OtherJvm(OtherJvm.Job.COUNT, server.uri(), "1h"));
    int each = OtherJvm.THREADS * OtherJvm.INCREMENTS;
    assertThat(jvm.hear()).isEqualTo("ready");

    jvm.go();
    Await.until(() -> one.containsKey(OtherJvm.KEY));

    assertThat(OtherJvm.count(one)).isEqualTo(each);
    assertThat(jvm.hear()).isEqualTo(String.valueOf(each));
    assertThat(one.get(OtherJvm.KEY)).isEqualTo(2 * each);
    assertThat(server.call("DBSIZE")).isEqualTo(1L);
  }

  @Test
  void invoke_afterTheHolderWasKilled_runsOnTheOldValue() throws IOException {
    one.put(OtherJvm.KEY, 10);
    OtherJvm jvm = managers.closeLater(new OtherJvm(OtherJvm.Job.HOLD, server.uri(), "500ms"));
    assertThat(jvm.hear()).isEqualTo("holding");

    jvm.kill();

    assertThat(increment(one, OtherJvm.KEY)).isEqualTo(11);
  }

  @Test
  void invoke_thatRunsLong_hasItsLeaseRenewed() {
    EbbCache<String, Integer> brief = managers.cache(server.uri(), "redis-lease = 4s");
    CompletableFuture<Integer> slow = gate.hold(() -> increment(brief, "a", gate::pass));
    long first = (Long) server.call("PEXPIRETIME", LEASE);

    Await.until(() -> (Long) server.call("PEXPIRETIME", LEASE) > first);
    gate.open();

    assertThat(slow.join()).isEqualTo(1);
    assertThat(other.get("a")).isEqualTo(1);
  }

  @Test
  void put_whileAnotherNodesProcessorRuns_waitsThoughReadsAndOtherKeysDoNot() {
    one.put("a", 1);
    CompletableFuture<Integer> slow = gate.hold(() -> increment(one, "a", gate::pass));
    String calls = server.info("cmdstat_exists");
    CompletableFuture<Integer> write = inBackground(() -> other.getAndPut("a", 10));
    Await.until(() -> !server.info("cmdstat_exists").equals(calls));

    assertThat(other.get("a")).isEqualTo(1);
    assertThat(increment(other, "b")).isEqualTo(1);
    assertThat(write).isNotDone();
    gate.open();

    assertThat(slow.join()).isEqualTo(2);
    assertThat(write.join()).isEqualTo(2);
    assertThat(one.get("a")).isEqualTo(10);
  }

  @Test
  void invoke_whoseLeaseWasLost_throwsAndLeavesTheLaterWrite() {
    CompletableFuture<Integer> slow = gate.hold(() -> increment(one, "a", gate::pass));
    server.call("DEL", LEASE);
    other.put("a", 10);

    gate.open();

    assertThatThrownBy(slow::join)
        .cause()
        .isInstanceOf(CacheException.class)
        .hasMessageContainingAll("not stored", "redis-lease");
    assertThat(one.get("a")).isEqualTo(10);
  }

  @Test
  void invoke_thatReentersItsKey_seesEachWriteAndFreesTheKey() {
    increment(
        one,
        "a",
        () -> {
          one.put("a", 5);
          assertThat(increment(one, "a")).isEqualTo(6);
          assertThat(server.call("EXISTS", LEASE)).isEqualTo(1L);
        });

    assertThat(other.get("a")).isEqualTo(1);
    assertThat(server.call("EXISTS", LEASE)).isEqualTo(0L);
  }

  @Test
  void invoke_thatThrows_changesNothingAndFreesTheKey() {
    Runnable failing =
        () -> {
          throw new IllegalStateException("no");
        };

    assertThatThrownBy(() -> increment(one, "a", failing)).hasRootCauseMessage("no");

    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void invoke_inAWaitCycleAcrossNodes_failsOneAndLetsTheOtherFinish() {
    Gate second = managers.closeLater(new Gate());
    List<CompletableFuture<Integer>> calls =
        List.of(crossing(one, "a", gate, "b"), crossing(other, "b", second, "a"));

    gate.open();
    second.open();

    List<Throwable> failures =
        calls.stream()
            .map(call -> call.handle((result, failure) -> failure).join())
            .filter(Objects::nonNull)
            .toList();
    assertThat(failures).hasSize(1);
    assertThat(failures.get(0)).hasStackTraceContaining("Deadlock on a key of cache 'test'");
    assertThat(Stream.of("a", "b").map(one::get)).containsExactly(1, 1);
  }

  @Test
  void get_whoseLoadAnotherNodeClears_returnsItUncached() {
    EbbCache<String, Integer> loading = loadingAtTheGate();
    CompletableFuture<Integer> load = gate.hold(() -> loading.get("a"));

    other.clear();
    gate.open();

    assertThat(load.join()).isEqualTo(7);
    assertThat(server.call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void get_whoseLoadPrecedesAnotherNodesRemoveAll_returnsItUncached() {
    EbbCache<String, Integer> loading = loadingAtTheGate();
    CompletableFuture<Integer> load = gate.hold(() -> loading.get("a"));

    other.removeAll();
    gate.open();

    assertThat(load.join()).isEqualTo(7);
    assertThat(other.get("a")).isNull();
  }

  @Test
  void close_whileAProcessorRuns_freesItsKey() {
    CompletableFuture<Integer> slow = gate.hold(() -> increment(one, "a", gate::pass));

    one.getCacheManager().close();
    other.put("a", 10);
    gate.open();

    Await.until(slow::isDone);
    assertThat(other.get("a")).isEqualTo(10);
  }

  @Test
  void invoke_whoseGrantWasLostOnTheWay_runsNoProcessorAndLeavesNoLease() {
    Proxy proxy = managers.closeLater(new Proxy(server));
    EbbCache<String, Integer> cut = managers.cache(proxy.uri(), "redis-lease = 2s");
    increment(cut, "b");
    proxy.links().forEach(link -> link.holdReplies(true));
    CompletableFuture<Integer> call = inBackground(() -> increment(cut, "a"));
    Await.until(() -> proxy.links().stream().anyMatch(Proxy.Link::isHoldingAReply));

    proxy.dropAll();

    assertThatThrownBy(call::join).hasMessageContaining("is unknown");
    assertThat(increment(other, "a")).isEqualTo(1);
  }

  private static CompletableFuture<Integer> crossing(
      EbbCache<String, Integer> cache, String held, Gate gate, String wanted) {
    Runnable reachOver =
        () -> {
          gate.pass();
          increment(cache, wanted);
        };
    return gate.hold(() -> increment(cache, held, reachOver));
  }

  private EbbCache<String, Integer> loadingAtTheGate() {
    var loader =
        new CacheLoader<String, Integer>() {
          @Override
          public Integer load(String key) {
            gate.pass();
            return 7;
          }

          @Override
          public Map<String, Integer> loadAll(Iterable<? extends String> keys) {
            throw new UnsupportedOperationException();
          }
        };
    return managers.cache(
        new EbbConfiguration<String, Integer>()
            .setCacheLoaderFactory(() -> loader)
            .setReadThrough(true),
        server.uri());
  }
}
