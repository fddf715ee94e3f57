package io.ebbcache.store.heap;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.jcache.TestManagers;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  private final ManualEnvironment time = managers.time;

  private long readsDuring(Runnable operation) {
    long before = time.reads();
    operation.run();
    return time.reads() - before;
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -1, Long.MIN_VALUE, Long.MAX_VALUE - 500_000_000})
  void get_anyOrigin_expiresAtTheDeadline(long origin) {
    var odd = new ManualEnvironment(origin, 1);
    EbbCache<Integer, String> cache =
        TestManagers.create(managers.open(odd, "cache.*.ttl = 1s"), "test");
    cache.put(1, "v");

    odd.advance(ofSeconds(1).minusNanos(1));
    assertThat(cache.get(1)).isEqualTo("v");
    odd.advance(Duration.ofNanos(1));
    assertThat(cache.get(1)).isNull();
  }

  @Test
  void put_ttlOfCenturies_isKeptOrSaturates() {
    EbbCache<Integer, String> cache = managers.cache();

    cache.put(1, "v", ofDays(200 * 365));
    cache.put(2, "v", Duration.ofMillis(Long.MAX_VALUE - 1));

    assertThat(cache.ttl(1)).contains(ofDays(200 * 365));
    assertThat(cache.ttl(2).orElseThrow()).isBetween(ofDays(278 * 365), ofDays(279 * 366));
  }

  @Test
  void operations_eternalEntry_neverReadTheClock() {
    EbbCache<Integer, String> cache =
        managers.cache("maxentries = 2", "maxmemory-policy = allkeys-lru");

    assertThat(
            readsDuring(
                () -> {
                  for (int key = 0; key < 5; key++) {
                    cache.put(key, "v");
                    cache.put(key, "w");
                    cache.get(key);
                    cache.containsKey(key);
                    cache.invoke(key, (entry, arguments) -> entry.getValue());
                  }
                  cache.remove(4);
                }))
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ttl", "tti"})
  void operations_exactClock_readItOnce(String setting) {
    EbbCache<Integer, String> cache =
        managers.cache(
            "cache.*." + setting + " = 1h", "maxentries = 1", "maxmemory-policy = allkeys-lru");
    cache.put(0, "v");

    assertThat(readsDuring(() -> cache.put(1, "evicts"))).isEqualTo(1);
    assertThat(readsDuring(() -> cache.put(1, "updates"))).isEqualTo(1);
    assertThat(readsDuring(() -> cache.get(1))).isEqualTo(1);
    assertThat(readsDuring(() -> cache.containsKey(1))).isEqualTo(1);
    assertThat(readsDuring(() -> cache.remove(1))).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ttl", "tti"})
  void operations_cachedClockFarFromTheDeadline_doNotReadIt(String setting) {
    EbbCache<Integer, String> cache =
        managers.cache("cache.*." + setting + " = 1h", "expiry-clock = cached");

    assertThat(readsDuring(() -> cache.put(1, "creates"))).isZero();
    assertThat(readsDuring(() -> cache.put(1, "updates"))).isZero();
    assertThat(readsDuring(() -> cache.get(1))).isZero();
  }

  @Test
  void get_cachedClockWhileTheCycleTicks_expiresOnTime() {
    EbbCache<Integer, String> cache = managers.cache("cache.*.ttl = 20s", "expiry-clock = cached");
    cache.put(1, "v");
    for (int tick = 0; tick < 190; tick++) {
      time.advance(ofMillis(100));
      time.runCycle();
    }

    time.advance(ofMillis(999));
    assertThat(cache.get(1)).isEqualTo("v");
    time.advance(ofMillis(1));
    assertThat(cache.get(1)).isNull();
  }

  @Test
  void put_cachedClockAndShortOrOwnLife_startsItExactly() {
    EbbCache<Integer, String> cache = managers.cache("cache.*.ttl = 9s", "expiry-clock = cached");
    time.advance(ofMillis(90));

    cache.put(1, "v");
    cache.put(2, "v", ofHours(1));

    assertThat(cache.ttl(1)).contains(ofSeconds(9));
    assertThat(cache.ttl(2)).contains(ofHours(1));
  }

  @Test
  void get_justAfterAPause_servesAnExpiredValueOnlyWithTheCachedClock() {
    EbbCache<Integer, String> exact = managers.cache("cache.*.ttl = 1m");
    EbbCache<Integer, String> cached = managers.cache("cache.*.ttl = 1m", "expiry-clock = cached");
    exact.put(1, "v");
    cached.put(1, "v");

    time.advance(ofHours(1));

    assertThat(exact.get(1)).isNull();
    assertThat(cached.get(1)).isEqualTo("v");
    time.runCycle();
    assertThat(cached.get(1)).isNull();
  }
}
