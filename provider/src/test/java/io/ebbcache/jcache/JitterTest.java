package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Jitter;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.cache.configuration.Factory;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A random extra life, for every source of lifetimes. */
final class JitterTest {
  @RegisterExtension final TestManagers managers = new TestManagers();

  static Stream<EbbConfiguration<Integer, Integer>> livesOfAMinute() {
    return Stream.<Factory<? extends ExpiryPolicy>>of(
            CreatedExpiryPolicy.factoryOf(Policy.MINUTE),
            ModifiedExpiryPolicy.factoryOf(Policy.MINUTE),
            AccessedExpiryPolicy.factoryOf(Policy.MINUTE),
            TouchedExpiryPolicy.factoryOf(Policy.MINUTE),
            () -> new Policy(() -> Policy.MINUTE))
        .map(policy -> new EbbConfiguration<Integer, Integer>().setExpiryPolicyFactory(policy));
  }

  private static LongSummaryStatistics putMany(EbbCache<Integer, Integer> cache) {
    return IntStream.range(0, 300)
        .mapToLong(
            key -> {
              cache.put(key, key);
              return cache.ttl(key).orElseThrow().toMillis();
            })
        .summaryStatistics();
  }

  private static void assertSpread(LongSummaryStatistics lives, long from, long to) {
    long tenth = (to - from) / 10;
    assertThat(lives.getMin()).isBetween(from, from + tenth);
    assertThat(lives.getMax()).isBetween(to - tenth, to);
    assertThat(lives.getAverage()).isCloseTo((from + to) / 2.0, within((double) tenth));
  }

  @ParameterizedTest
  @MethodSource("livesOfAMinute")
  void put_anyPolicy_spreadsCreationsAndUpdatesEvenly(EbbConfiguration<Integer, Integer> policy) {
    var cache = managers.cache(policy, "cache.*.ttl-jitter = 10%");

    assertSpread(putMany(cache), 60_000, 66_000);
    assertSpread(putMany(cache), 60_000, 66_000);
  }

  @ParameterizedTest
  @CsvSource({"ttl, 50%, 90000", "ttl, 2s, 62000", "tti, 2m, 180000"})
  void put_ttlOrTti_spreadsUpToTheBound(String setting, String jitter, long longest) {
    assertSpread(
        putMany(managers.cache("cache.*." + setting + " = 1m", "cache.*.ttl-jitter = " + jitter)),
        60_000,
        longest);
  }

  @Test
  void put_updateLaterOn_startsANewJitteredLife() {
    EbbCache<Integer, Integer> cache =
        managers.cache("cache.*.ttl = 1m", "cache.*.ttl-jitter = 10%");
    putMany(cache);
    managers.time.advance(Duration.ofSeconds(30));

    assertSpread(putMany(cache), 60_000, 66_000);
  }

  @Test
  void get_ttlWithTti_extendsAKeyToItsJitteredTtlAndNoFurther() {
    EbbCache<Integer, Integer> cache =
        managers.cache("cache.*.ttl = 60s", "cache.*.tti = 40s", "cache.*.ttl-jitter = 10%");
    putMany(cache);
    managers.time.advance(Duration.ofSeconds(30));

    var left = new LongSummaryStatistics();
    cache.forEach(entry -> left.accept(cache.ttl(entry.getKey()).orElseThrow().toMillis()));

    assertSpread(left, 30_000, 36_000);
  }

  @Test
  void put_eternalZeroOrOwnLife_getsNoExtra() {
    String jitter = "cache.*.ttl-jitter = 1h";
    EbbCache<Object, Object> eternal = managers.cache(jitter);
    var zero = CreatedExpiryPolicy.factoryOf(javax.cache.expiry.Duration.ZERO);
    var brief = managers.cache(new EbbConfiguration<>().setExpiryPolicyFactory(zero), jitter);

    eternal.put("plain", "v");
    eternal.put("own", "v", Duration.ofSeconds(1));
    brief.put("k", "v");

    assertThat(eternal.ttl("plain")).contains(EbbCache.FOREVER);
    assertThat(eternal.ttl("own")).contains(Duration.ofSeconds(1));
    assertThat(brief.ttl("k")).isEmpty();
  }

  @Test
  void put_extraLifeOverflows_saturatesToAFiniteLife() {
    var cache =
        managers.cache(
            new EbbConfiguration<Integer, Integer>()
                .setTtl(Duration.ofMillis(Long.MAX_VALUE - 1000))
                .setTtlJitter(new Jitter.Fixed(EbbCache.FOREVER)));

    assertThat(putMany(cache).getMin()).isGreaterThan(Duration.ofDays(200 * 365).toMillis());
    assertThat(cache.info().expires()).isEqualTo(300);
  }
}
