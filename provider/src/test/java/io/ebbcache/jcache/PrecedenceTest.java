package io.ebbcache.jcache;

import static io.ebbcache.jcache.TestManagers.configurationOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Jitter;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.OnOom;
import io.ebbcache.Tunable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.cache.Cache;
import javax.cache.configuration.Configuration;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.AccessedExpiryPolicy;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.EternalExpiryPolicy;
import javax.cache.expiry.ExpiryPolicy;
import javax.cache.expiry.ModifiedExpiryPolicy;
import javax.cache.expiry.TouchedExpiryPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which of the settings and the configuration decides, and that getConfiguration shows it. */
final class PrecedenceTest {
  private static final String[] EVERY_SETTING = {
    "cache.*.ttl = 10m",
    "cache.*.tti = 5m",
    "cache.*.ttl-jitter = 10%",
    "cache.*.maxmemory = 1mb",
    "cache.*.maxentries = 7",
    "cache.*.maxmemory-policy = volatile-ttl",
    "cache.*.on-oom = skip",
    "cache.*.store-by-value = false",
    "cache.*.statistics = true",
    "cache.*.management = true"
  };

  @RegisterExtension final TestManagers managers = new TestManagers();

  private static List<Object> inEffect(Cache<?, ?> cache) {
    var shown = configurationOf(cache);
    return List.of(
        shown.getTtl(),
        shown.getTti(),
        shown.getTtlJitter().orElseThrow(),
        shown.getMaxmemory().orElseThrow(),
        shown.getMaxentries().orElseThrow(),
        shown.getMaxmemoryPolicy().orElseThrow(),
        shown.getOnOom().orElseThrow(),
        shown.isStoreByValue(),
        shown.isStatisticsEnabled(),
        shown.isManagementEnabled());
  }

  private static Optional<Duration> minutes(long minutes) {
    return Optional.of(Duration.ofMinutes(minutes));
  }

  private static Optional<Duration> lifeOfAPut(EbbCache<Object, Object> cache) {
    cache.put("k", "v");
    return cache.ttl("k");
  }

  private static javax.cache.expiry.Duration jcache(long minutes) {
    return new javax.cache.expiry.Duration(TimeUnit.MINUTES, minutes);
  }

  @Test
  void createCache_nothingSet_hasTheDefaults() {
    assertThat(inEffect(managers.cache(new MutableConfiguration<>())))
        .containsExactly(
            Optional.empty(),
            Optional.empty(),
            Jitter.NONE,
            0L,
            0L,
            MaxmemoryPolicy.NOEVICTION,
            OnOom.THROW,
            true,
            false,
            false);
  }

  @Test
  void createCache_configurationThatSetsNothing_takesEverySetting() {
    for (var silent : List.of(new MutableConfiguration<>(), new EbbConfiguration<>())) {
      assertThat(inEffect(managers.cache(silent, EVERY_SETTING)))
          .containsExactly(
              minutes(10),
              minutes(5),
              new Jitter.Share(0.1),
              1L << 20,
              7L,
              MaxmemoryPolicy.VOLATILE_TTL,
              OnOom.SKIP,
              false,
              true,
              true);
    }
  }

  @Test
  void createCache_ebbConfigurationSetsEvenDefaultValues_winsOverEverySetting() {
    var explicit =
        new EbbConfiguration<>()
            .setTtl(EbbCache.FOREVER)
            .setTti(Duration.ofMinutes(1))
            .setTtlJitter(Jitter.NONE)
            .setMaxmemory(0)
            .setMaxentries(0)
            .setMaxmemoryPolicy(MaxmemoryPolicy.NOEVICTION)
            .setOnOom(OnOom.THROW)
            .setStoreByValue(true)
            .setStatisticsEnabled(false)
            .setManagementEnabled(false);

    var cache = managers.cache(explicit, EVERY_SETTING);

    assertThat(inEffect(cache))
        .containsExactly(
            Optional.of(EbbCache.FOREVER),
            minutes(1),
            Jitter.NONE,
            0L,
            0L,
            MaxmemoryPolicy.NOEVICTION,
            OnOom.THROW,
            true,
            false,
            false);
    assertThat(lifeOfAPut(cache)).isEqualTo(minutes(1));
  }

  @Test
  void createCache_ownExpiryPolicy_isNotReplacedByTheSettings() {
    var policy = CreatedExpiryPolicy.factoryOf(jcache(30));
    var plain = new MutableConfiguration<>().setExpiryPolicyFactory(policy);
    var eternal = new EbbConfiguration<>().setExpiryPolicyFactory(EternalExpiryPolicy.factoryOf());

    assertThat(lifeOfAPut(managers.cache(plain, "cache.*.ttl = 1m"))).isEqualTo(minutes(30));
    assertThat(lifeOfAPut(managers.cache(eternal, "cache.*.tti = 1m"))).contains(EbbCache.FOREVER);
    assertThat(lifeOfAPut(managers.cache(eternal.setExpiryPolicyFactory(null), "cache.*.ttl = 1m")))
        .isEqualTo(minutes(1));
  }

  @Test
  void getConfiguration_ttlOrTti_showsTheNearestStandardPolicy() {
    assertThat(policyUnder("cache.*.ttl = 2m")).isEqualTo(new ModifiedExpiryPolicy(jcache(2)));
    assertThat(policyUnder("cache.*.tti = 3m")).isEqualTo(new TouchedExpiryPolicy(jcache(3)));
    assertThat(policyUnder("cache.*.ttl = none")).isEqualTo(new EternalExpiryPolicy());
  }

  private ExpiryPolicy policyUnder(String setting) {
    return configurationOf(managers.cache(setting)).getExpiryPolicyFactory().create();
  }

  @Test
  void createCache_namesWithOddCharacters_takeTheMostExactSettingForEachKey() {
    var manager =
        managers.open(
            "cache.*.ttl = 1m",
            "cache.*.maxentries = 9",
            "cache.com.*.ttl = 2m",
            "cache.com.acme.*.ttl = 3m",
            "cache.com.acme.Book.authors.ttl = 4m",
            "cache.Outer$Inner.ttl = 5m",
            "cache.a#b.ttl = 6m",
            "cache.default.ttl = 7m",
            "cache.a:b.ttl = 8m",
            "cache.bücher.ttl = 9m");
    var names =
        List.of(
            "x*?\"",
            "com.x",
            "com.acme.Book",
            "com.acme.Book.authors",
            "Outer$Inner",
            "a#b",
            "default",
            "a:b",
            "bücher");

    for (String name : names) {
      var cache = TestManagers.create(manager, name, new MutableConfiguration<>());
      assertThat(lifeOfAPut(cache)).as(name).isEqualTo(minutes(names.indexOf(name) + 1));
      assertThat(cache.info().maxentries()).isEqualTo(9);
    }
  }

  @Test
  void createCache_bareConfiguration_keepsItsTypesAndStorage() {
    var bare =
        new Configuration<String, Long>() {
          @Override
          public Class<String> getKeyType() {
            return String.class;
          }

          @Override
          public Class<Long> getValueType() {
            return Long.class;
          }

          @Override
          public boolean isStoreByValue() {
            return false;
          }
        };

    assertThat(configurationOf(managers.cache(bare)))
        .isEqualTo(
            new MutableConfiguration<String, Long>()
                .setTypes(String.class, Long.class)
                .setStoreByValue(false));
  }

  @Test
  void configuration_changedAfterCreationOrAfterBeingShown_leavesTheCacheAlone() {
    var given = new EbbConfiguration<>().setMaxentries(5);
    var cache = managers.cache(given);

    given.setMaxentries(1);
    configurationOf(cache).setMaxentries(2);
    cache.setMaxmemory(0);

    assertThat(configurationOf(cache).getMaxentries()).hasValue(5);
  }

  @Test
  void managersSetDefaultTtl_reachesOnlyCachesWithNoneOfTheirOwn_andOnlyLaterWrites() {
    var manager = managers.open("cache.*.ttl = 1m", "cache.named.ttl = 2m");
    EbbCache<Object, Object> plain = TestManagers.create(manager, "plain");
    EbbCache<Object, Object> named = TestManagers.create(manager, "named");
    plain.put("earlier", "v");

    manager.setDefaultTtl(Duration.ofMinutes(9));

    assertThat(manager.getDefaultTtl()).hasMinutes(9);
    assertThat(plain.getDefaultTtl()).hasMinutes(9);
    assertThat(plain.ttl("earlier")).isEqualTo(minutes(1));
    assertThat(lifeOfAPut(plain)).isEqualTo(minutes(9));
    assertThat(lifeOfAPut(named)).isEqualTo(minutes(2));
    assertThat(lifeOfAPut(TestManagers.create(manager, "later"))).isEqualTo(minutes(9));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> manager.setDefaultTtl(Duration.ofNanos(1)));
  }

  @Test
  void cachesSetDefaultTtl_overAnExpiryPolicy_takesItsPlace() {
    var cache =
        managers.cache(
            new MutableConfiguration<>()
                .setExpiryPolicyFactory(AccessedExpiryPolicy.factoryOf(jcache(30))));
    assertThat(cache.getDefaultTtl()).isEqualTo(EbbCache.FOREVER);

    cache.setDefaultTtl(Duration.ofMinutes(2));
    cache.put("k", "v");
    cache.get("k");
    assertThat(cache.ttl("k")).isEqualTo(minutes(2));

    cache.setDefaultTtl(EbbCache.FOREVER);
    assertThat(lifeOfAPut(cache)).contains(EbbCache.FOREVER);
    assertThat(configurationOf(cache).getExpiryPolicyFactory().create())
        .isInstanceOf(EternalExpiryPolicy.class);
  }

  @Test
  void managersSetMaxmemoryPolicy_cachesWithAndWithoutTheirOwn_changesOnlyTheLatter() {
    var manager = managers.open("cache.named.maxmemory-policy = volatile-ttl");
    var plain = TestManagers.create(manager, "plain");
    var named = TestManagers.create(manager, "named");
    var changed = TestManagers.create(manager, "changed");
    changed.setMaxmemoryPolicy(MaxmemoryPolicy.NOEVICTION);

    manager.setMaxmemoryPolicy(MaxmemoryPolicy.ALLKEYS_LRU);

    assertThat(List.<Tunable>of(manager, plain, named, changed))
        .map(target -> target.info().maxmemoryPolicy().toString())
        .containsExactly("allkeys-lru", "allkeys-lru", "volatile-ttl", "noeviction");
  }

  @Test
  void enableStatisticsAndManagement_offAgainstTheSettings_stayOffThroughOtherChanges() {
    var cache = managers.cache(EVERY_SETTING);
    var manager = cache.getCacheManager().unwrap(EbbCacheManager.class);

    manager.enableStatistics("test", false);
    manager.enableManagement("test", false);
    manager.enableStatistics("no such cache", true);
    manager.setMaxentries(100);

    assertThat(inEffect(cache)).endsWith(false, false);
    assertThat(manager.getCacheNames()).containsExactly("test");
  }

  @Test
  void putAndExpire_negativeTtl_isRefused() {
    EbbCache<Object, Object> cache = managers.cache();
    Duration negative = Duration.ofMillis(-1);

    assertThatIllegalArgumentException().isThrownBy(() -> cache.put("k", "v", negative));
    assertThatIllegalArgumentException().isThrownBy(() -> cache.expire("k", negative));
  }
}
