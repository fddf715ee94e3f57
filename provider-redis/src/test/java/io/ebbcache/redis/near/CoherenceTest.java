package io.ebbcache.redis.near;

import static io.ebbcache.redis.near.Near.awaitCopy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.ebbcache.EbbCache;
import io.ebbcache.redis.rig.Await;
import io.ebbcache.redis.rig.Managers;
import io.ebbcache.redis.rig.NeedsServer;
import io.ebbcache.redis.rig.Proxy;
import io.ebbcache.redis.rig.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.cache.CacheException;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each way in which a copy could outlast its entry on one server. */
@NeedsServer
class CoherenceTest {
  @RegisterExtension final Managers managers = new Managers();
  private final Server server = Managers.sharedServer();
  private final Proxy proxy = managers.closeLater(new Proxy(server));
  private final EbbCache<String, Integer> near = Near.cache(managers, proxy.uri());
  private final EbbCache<String, Integer> other = managers.cache(server.uri());

  static Stream<Named<Consumer<EbbCache<String, Integer>>>> changes() {
    return Stream.of(
        named("put", cache -> cache.put("a", 2)),
        named("getAndPut", cache -> cache.getAndPut("a", 2)),
        named("putAll", cache -> cache.putAll(Map.of("a", 2, "b", 2))),
        named("replace", cache -> cache.replace("a", 2)),
        named("replace if equal", cache -> cache.replace("a", 1, 2)),
        named(
            "invoke",
            cache ->
                cache.invoke(
                    "a",
                    (entry, arguments) -> {
                      entry.setValue(2);
                      return null;
                    })),
        named("remove", cache -> cache.remove("a")),
        named("remove if equal", cache -> cache.remove("a", 1)),
        named("removeAll of keys", cache -> cache.removeAll(Set.of("a"))),
        named("removeAll", cache -> cache.removeAll()),
        named("clear", cache -> cache.clear()),
        named("expire", cache -> cache.expire("a", Duration.ZERO)));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void get_afterOwnChangeThatIsNotYetAnnounced_seesIt(Consumer<EbbCache<String, Integer>> change) {
    copyOfOne();
    Near.feed(proxy).holdReplies(true);

    change.accept(near);

    assertThat(near.get("a")).isEqualTo(other.get("a")).isIn(2, null);
  }

  @ParameterizedTest
  @MethodSource("changes")
  void get_afterAnotherNodesChange_comesToSeeIt(Consumer<EbbCache<String, Integer>> change) {
    copyOfOne();

    change.accept(other);

    Await.untilPasses(() -> assertThat(near.get("a")).isEqualTo(other.get("a")).isIn(2, null));
  }

  @Test
  void get_afterOwnWriteWhoseReplyWasLost_seesIt() {
    copyOfOne();
    near.put("b", 0); // The server learns the script.
    Near.feed(proxy).holdReplies(true);
    List<Proxy.Link> links = holdDataReplies();
    CompletableFuture<Void> write = CompletableFuture.runAsync(() -> near.put("a", 2));
    Await.until(() -> other.get("a") == 2);

    links.forEach(Proxy.Link::drop);

    assertThatThrownBy(write::join).hasCauseInstanceOf(CacheException.class);
    assertThat(near.get("a")).isEqualTo(2);
  }

  @Test
  void get_whoseReplyIsOvertakenByTheAnnouncement_leavesNoCopy() {
    other.putAll(Map.of("a", 1, "marker", 1));
    awaitCopy(near, "marker", 1, server);
    List<Proxy.Link> links = holdDataReplies();
    CompletableFuture<Integer> slow = CompletableFuture.supplyAsync(() -> near.get("a"));
    Await.until(() -> links.stream().anyMatch(Proxy.Link::isHoldingAReply));
    other.put("a", 2);
    other.put("marker", 2);
    awaitCopy(near, "marker", 2, server); // Announcements come in order.

    links.forEach(link -> link.holdReplies(false));

    assertThat(slow.join()).isEqualTo(1);
    assertThat(near.get("a")).isEqualTo(2);
  }

  @Test
  void get_afterTheFeedDroppedWithAnAnnouncement_seesTheChangeAndCopiesAgain() {
    copyOfOne();
    Proxy.Link feed = Near.feed(proxy);
    feed.holdReplies(true);
    other.put("a", 2);

    feed.drop();

    awaitCopy(near, "a", 2, server);
  }

  @Test
  void get_whileTheFeedIsHalfOpen_stopsTrustingCopies() {
    copyOfOne();
    Proxy.Link feed = Near.feed(proxy);
    feed.holdReplies(true);

    other.put("a", 2);
    Await.until(() -> near.get("a") == 2);
    other.put("a", 3);
    assertThat(near.get("a")).isEqualTo(3);

    feed.holdReplies(false);
    awaitCopy(near, "a", 3, server);
  }

  @Test
  void get_afterFlushall_findsNothing() {
    copyOfOne();

    server.call("FLUSHALL");

    Await.until(() -> near.get("a") == null);
  }

  @Test
  void get_racingWithOwnWrites_neverGivesAnOlderValueThanWasWritten() {
    near.put("a", 0);
    var written = new AtomicInteger();
    var done = new AtomicBoolean();
    Runnable reader =
        () -> {
          while (!done.get()) {
            int floor = written.get();
            assertThat(near.get("a")).isGreaterThanOrEqualTo(floor);
          }
        };
    ExecutorService pool = Executors.newCachedThreadPool();
    managers.closeLater(pool::shutdown);
    List<CompletableFuture<Void>> readers =
        Stream.generate(() -> CompletableFuture.runAsync(reader, pool)).limit(3).toList();
    try {
      for (int i = 1; i <= 500; i++) {
        near.put("a", i);
        written.set(i);
      }
    } finally {
      done.set(true);
    }

    readers.forEach(CompletableFuture::join);
    awaitCopy(near, "a", 500, server);
  }

  private void copyOfOne() {
    other.put("a", 1);
    awaitCopy(near, "a", 1, server);
  }

  private List<Proxy.Link> holdDataReplies() {
    List<Proxy.Link> links = proxy.links().stream().filter(l -> !l.hasSent("TRACKING")).toList();
    links.forEach(link -> link.holdReplies(true));
    return links;
  }
}
