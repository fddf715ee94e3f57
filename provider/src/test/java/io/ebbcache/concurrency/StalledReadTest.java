package io.ebbcache.concurrency;

import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.TestManagers;
import java.util.ArrayDeque;
import java.util.Queue;
import javax.cache.expiry.Duration;
import javax.cache.expiry.ExpiryPolicy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A reader is held up, in the expiry policy, between finding a value and renewing it. */
final class StalledReadTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final Queue<Runnable> duringStall = new ArrayDeque<>();
  private EbbCache<String, String> cache;
  private Duration onCreation = new Duration(SECONDS, 10);

  @BeforeEach
  void store() {
    cache =
        managers.cache(new EbbConfiguration<String, String>().setExpiryPolicyFactory(Stall::new));
    cache.put("key", "old");
  }

  @Test
  void get_laterReaderRenewsFirst_keepsTheLaterDeadline() {
    duringStall.add(
        () -> {
          managers.time.advance(ofSeconds(5));
          cache.get("key");
        });

    assertThat(cache.get("key")).isEqualTo("old");
    assertThat(cache.ttl("key")).hasValue(ofSeconds(60));
  }

  @Test
  void get_valueIsReplaced_returnsTheValueThatItRenews() {
    duringStall.add(() -> cache.put("key", "new"));

    assertThat(cache.get("key")).isEqualTo("new");
    assertThat(cache.ttl("key")).hasValue(ofSeconds(60));
  }

  @Test
  void get_entryExpiresAndIsRemoved_misses() {
    duringStall.add(
        () -> {
          managers.time.advance(ofSeconds(10));
          managers.time.runCycle();
        });

    assertThat(cache.get("key")).isNull();
    assertThat(cache.size()).isZero();
  }

  @Test
  void get_entryExpiresAndIsStillThere_missesAndDoesNotReviveIt() {
    onCreation = new Duration(SECONDS, 100);
    cache.put("other", "old");
    duringStall.add(() -> managers.time.advance(ofSeconds(100)));

    assertThat(cache.get("other")).isNull();
    assertThat(cache.containsKey("other")).isFalse();
  }

  @Test
  void get_keyIsPersistedAtTheLastMoment_leavesItEternal() {
    changeJustBeforeTheRenewal(Duration.ETERNAL, () -> cache.persist("other"));

    assertThat(cache.ttl("other")).hasValue(EbbCache.FOREVER);
  }

  @Test
  void get_keyIsGivenTheDeadlineThatItHas_leavesItFixed() {
    changeJustBeforeTheRenewal(
        new Duration(SECONDS, 100), () -> cache.expire("other", ofSeconds(100)));

    assertThat(cache.ttl("other")).hasValue(ofSeconds(100));
  }

  @Test
  void get_newValueHasItsOwnTtlAndTheOldDeadline_leavesItFixed() {
    changeJustBeforeTheRenewal(
        new Duration(SECONDS, 100), () -> cache.put("other", "new", ofSeconds(100)));

    assertThat(cache.ttl("other")).hasValue(ofSeconds(100));
  }

  /** A renewal that would shorten a life reads the clock again, after its last check. */
  private void changeJustBeforeTheRenewal(Duration life, Runnable change) {
    onCreation = life;
    cache.put("other", "old");
    duringStall.add(() -> managers.time.duringNextRead(change));
    assertThat(cache.get("other")).isNotNull();
  }

  private final class Stall implements ExpiryPolicy {
    @Override
    public Duration getExpiryForCreation() {
      return onCreation;
    }

    @Override
    public Duration getExpiryForUpdate() {
      return new Duration(SECONDS, 10);
    }

    @Override
    public Duration getExpiryForAccess() {
      if (!duringStall.isEmpty()) {
        duringStall.remove().run();
      }
      return new Duration(SECONDS, 60);
    }
  }
}
