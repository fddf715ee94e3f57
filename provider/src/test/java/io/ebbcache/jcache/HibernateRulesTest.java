package io.ebbcache.jcache;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.MaxmemoryPolicy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.Item;
import org.hibernate.cache.spi.support.AbstractReadWriteAccess.SoftLockImpl;
import org.hibernate.cache.spi.support.SimpleTimestamper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules on a manual clock. The example's tests hold them against the real Hibernate. */
class HibernateRulesTest {
  private static final SoftLockImpl LOCK = new SoftLockImpl();
  private static final String TIMESTAMPS = "default-update-timestamps-region";

  @RegisterExtension final TestManagers managers = new TestManagers();

  @ParameterizedTest
  @ValueSource(
      strings = {
        TIMESTAMPS,
        "shop." + TIMESTAMPS,
        "org.hibernate.cache.spi.TimestampsRegion",
        "shop.org.hibernate.cache.spi.UpdateTimestampsCache"
      })
  void timestamps_everyLimitAndExpiry_areKept(String name) {
    EbbCacheManager manager =
        managers.open(
            "maxentries = 2",
            "maxmemory-policy = allkeys-lru",
            "cache.*.maxmemory = 1",
            "cache.*.ttl = 1s",
            "cache.*.tti = 1s",
            "cache.other.maxmemory = 0");
    EbbCache<Object, Object> timestamps = TestManagers.create(manager, name);
    for (long table = 0; table < 5; table++) {
      timestamps.put("table" + table, table);
    }

    churn(TestManagers.create(manager, "other"));
    managers.time.advance(ofDays(1));

    assertThat(timestamps).hasSize(5);
  }

  @Test
  void timestamps_ownExpiryPolicyAndLiveChanges_areKept() {
    var expiring =
        new MutableConfiguration<>()
            .setExpiryPolicyFactory(AccessedExpiryPolicy.factoryOf(Duration.ONE_MINUTE));
    EbbCache<Object, Object> timestamps =
        TestManagers.create(managers.open(), TIMESTAMPS, expiring);
    timestamps.setDefaultTtl(ofSeconds(1));
    timestamps.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_RANDOM);
    timestamps.putAll(Map.of("a", 1L, "b", 2L));

    timestamps.setMaxentries(1);
    timestamps.get("a");
    managers.time.advance(ofDays(1));

    assertThat(timestamps).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void timestamps_commitThatWasHeldUp_leavesTheLaterOne(boolean flushBetween) {
    EbbCache<Object, Object> timestamps = TestManagers.create(managers.open(), TIMESTAMPS);
    long earlier = HibernateClock.at(Instant.now().minusSeconds(10));
    long later = earlier + 1;
    timestamps.put("books", later);
    if (flushBetween) {
      long mark = HibernateClock.at(Instant.now().plusSeconds(3600));
      timestamps.put("books", mark);
      assertThat(timestamps.get("books")).isEqualTo(mark);
    }

    timestamps.put("books", earlier);
    timestamps.put("authors", earlier);

    assertThat(timestamps.get("books")).isEqualTo(later);
    assertThat(timestamps.get("authors")).isEqualTo(earlier);
  }

  @Test
  void timestamps_nameOnlyEndsAlike_isAnOrdinaryCache() {
    EbbCache<Object, Object> cache =
        TestManagers.create(managers.open("maxentries = 1"), "my" + TIMESTAMPS);
    cache.put("a", 1L);

    assertThatExceptionOfType(CacheOutOfMemoryException.class).isThrownBy(() -> cache.put("b", 2L));
  }

  @ParameterizedTest
  @EnumSource
  void lock_underPressure_staysForTheTimeout(MaxmemoryPolicy policy) {
    EbbCache<Object, Object> region =
        managers.cache("maxentries = 3", "maxmemory-policy = " + policy, "cache.*.ttl = 1h");
    churn(region);
    for (int row = 0; row < 5; row++) {
      region.put("row" + row, LOCK);
    }

    managers.time.advance(ofSeconds(59));
    churn(region);

    for (int row = 0; row < 5; row++) {
      assertThat(region.get("row" + row)).isEqualTo(LOCK);
    }
    managers.time.advance(ofSeconds(2));
    managers.time.runCycle();
    assertThat(region.size()).isLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hz = 10", "cache.*.ttl = 1s", "cache.*.tti = 1s", "cache.*.tti = 1h"})
  void lock_anyExpiry_livesExactlyTheTimeout(String setting) {
    EbbCache<Object, Object> region = managers.cache(setting);
    region.put("row", LOCK);
    region.get("row");

    managers.time.advance(ofSeconds(59));
    assertThat(region.get("row")).isEqualTo(LOCK);
    managers.time.advance(ofSeconds(2));
    managers.time.runCycle();

    assertThat(region.size()).isZero();
  }

  @Test
  void lock_writtenAgain_startsAnotherTimeout() {
    EbbCache<Object, Object> region =
        managers.cache("maxentries = 2", "maxmemory-policy = allkeys-lru");
    region.put("row", LOCK);
    managers.time.advance(ofSeconds(50));
    region.put("row", LOCK);

    managers.time.advance(ofSeconds(50));
    churn(region);

    assertThat(region.get("row")).isEqualTo(LOCK);
  }

  @Test
  void put_locksFillASharedEvictingBudget_isEvictedNotRefused() {
    EbbCacheManager manager = managers.open("maxentries = 2", "maxmemory-policy = allkeys-lru");
    TestManagers.create(manager, "region").putAll(Map.of("a", LOCK, "b", LOCK));
    EbbCache<Object, Object> other = TestManagers.create(manager, "other");

    other.put("key", "value");

    assertThat(other.info().evictedKeys()).isOne();
    assertThat(manager.info().keys()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"NOEVICTION", "ALLKEYS_LRU"})
  void item_skippedOverALock_keepsTheLock(MaxmemoryPolicy policy) {
    EbbCache<Object, Object> region =
        managers.cache("maxmemory = 1kb", "maxmemory-policy = " + policy);
    region.put("row", LOCK);

    region.put("row", item("x".repeat(2000)));

    assertThat(region.get("row")).isEqualTo(LOCK);
  }

  @Test
  void item_skippedOverAnItem_dropsTheOldOne() {
    EbbCache<Object, Object> region = managers.cache("maxmemory = 1kb");
    region.put("row", item("old"));

    region.put("row", item("x".repeat(2000)));

    assertThat(region.get("row")).isNull();
    assertThat(region.info().refusedWrites()).isOne();
  }

  @Test
  void item_replacesALock_getsTheLifeOfANewEntry() {
    EbbCache<Object, Object> region =
        managers.cache(
            new MutableConfiguration<>()
                .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_HOUR)));
    region.put("row", LOCK);

    region.put("row", item("new"));

    assertThat(region.ttl("row")).contains(ofHours(1));
  }

  @Test
  void item_replacesALock_canBeEvicted() {
    EbbCache<Object, Object> region =
        managers.cache("maxentries = 1", "maxmemory-policy = allkeys-lru");
    region.put("row", LOCK);
    region.put("row", item("new"));

    churn(region);

    assertThat(region.get("row")).isNull();
  }

  @Test
  void item_replacesALockOverTheLimit_leavesAfterTheTimeout() {
    EbbCache<Object, Object> region = managers.cache("maxentries = 3");
    churn(region);
    for (int row = 0; row < 10; row++) {
      region.put("row" + row, LOCK);
      region.put("row" + row, item("new"));
    }

    managers.time.advance(ofSeconds(61));

    assertThat(region).hasSize(3);
  }

  @Test
  void item_readBeforeAnUpdateWhoseItemExpired_isNotCached() {
    EbbCache<Object, Object> region = managers.cache("cache.*.ttl = 1s");
    region.put("row", LOCK);
    Item readWhileLocked = item("old");
    region.put("row", item("new"));
    managers.time.advance(ofSeconds(2));

    region.put("row", readWhileLocked);

    assertThat(region.get("row")).isNull();
    assertThat(region.info().refusedWrites()).isZero();
  }

  @Test
  void item_readBeforeADeleteWhoseLockExpired_isNotCached() {
    EbbCache<Object, Object> region = managers.cache();
    Item readBefore = item("deleted");
    region.put("row", LOCK);
    managers.time.advance(ofHours(1));

    region.put("row", readBefore);

    assertThat(region.get("row")).isNull();
  }

  @Test
  void item_readBeforeAClear_isNotCached() {
    EbbCache<Object, Object> region = managers.cache();
    region.put("another", LOCK);
    Item readBefore = item("old");
    region.clear();

    region.putAll(Map.of("row", readBefore, "later", item("new")));

    assertThat(region).singleElement().extracting(entry -> entry.getKey()).isEqualTo("later");
  }

  @Test
  void item_readAfterTheChangeOrOfAnotherRow_isCached() {
    EbbCache<Object, Object> region = managers.cache();
    Item other = item("other");
    region.put("row", LOCK);
    managers.time.advance(ofHours(1));

    region.putAll(Map.of("row", item("new"), "other", other));

    assertThat(region).hasSize(2);
  }

  @Test
  void put_plainKeyAndValueInAFullCache_isSkippedOnlyForHibernate() {
    EbbCache<Object, Object> region = managers.cache("maxentries = 1");
    region.put(1L, List.of("structured"));

    AbstractReadWriteAccess.put(region, 2L, List.of("structured"));

    assertThat(region.containsKey(2L)).isFalse();
    assertThatExceptionOfType(CacheOutOfMemoryException.class)
        .isThrownBy(() -> region.put(2L, List.of("structured")));
  }

  private static Item item(String row) {
    return new Item(row, SimpleTimestamper.next());
  }

  private static void churn(EbbCache<Object, Object> cache) {
    for (int key = 0; key < 100; key++) {
      cache.put(key, item("filler"));
    }
  }
}
