package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.TunableMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.management.CacheMXBean;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The beans' names and lives, and changing settings through them. */
final class JmxTest {
  @RegisterExtension final TestManagers managers = new TestManagers();
  @RegisterExtension final Warnings warnings = new Warnings();
  private final EbbCacheManager manager =
      managers.open("cache.*.statistics = true", "cache.*.management = true");

  private static List<String> types(CacheManager manager) {
    return Beans.all(manager).stream().map(name -> name.getKeyProperty("type")).sorted().toList();
  }

  @Test
  void beans_switchedOnAndOff_comeAndGo() {
    var quiet = managers.open();
    TestManagers.create(quiet, "test");
    assertThat(types(quiet)).isEmpty();

    quiet.enableStatistics("test", true);
    assertThat(types(quiet)).containsExactly("CacheStatistics");
    quiet.enableManagement("test", true);
    quiet.enableManagement("test", true);
    assertThat(types(quiet))
        .containsExactly("Cache", "CacheConfiguration", "CacheManager", "CacheStatistics");
    quiet.enableStatistics("test", false);
    quiet.enableManagement("test", false);
    assertThat(types(quiet)).containsExactly("CacheManager");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "com.acme.Book.authors",
        "Outer$Inner",
        "a#b",
        "default",
        "a:b",
        "x*?\"",
        "*",
        "",
        " ",
        "a,type=Other",
        "line\nbreak",
        "back\\slash",
        "bücher"
      })
  void beans_anyCacheName_areRegisteredAndHarmNoOther(String name) {
    TestManagers.create(manager, "neighbour");
    Set<ObjectName> before = Beans.all(manager);

    var cache = TestManagers.create(manager, name);
    assertThat(Beans.all(manager)).hasSize(before.size() + 3).containsAll(before);
    cache.close();

    assertThat(Beans.all(manager)).isEqualTo(before);
    assertThat(warnings.messages()).isEmpty();
  }

  @Test
  void beans_namesThatCollide_getNumbersAndKeepTheirOwners() {
    var owner = TestManagers.create(manager, "a.b");
    owner.put("k", "v");

    var second = TestManagers.create(manager, "a:b");
    TestManagers.create(manager, "a=b");
    second.close();

    assertThat(Beans.statistics(owner).getCachePuts()).isOne();
    assertThat(Beans.all(manager))
        .map(name -> name.getKeyProperty("Instance"))
        .containsOnly(null, "3");
    assertThat(warnings.messages()).hasSize(6).allMatch(line -> line.contains("is taken"));
  }

  @Test
  void close_beanWasUnregisteredByAnother_logsItAndGoesOn() throws Exception {
    var cache = TestManagers.create(manager, "test");
    Beans.SERVER.unregisterMBean(Beans.all(manager).iterator().next());

    manager.close();

    assertThat(cache.isClosed()).isTrue();
    assertThat(Beans.all(manager)).isEmpty();
    assertThat(warnings.messages()).singleElement().asString().startsWith("Could not unregister");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void configurationBean_showsWhatIsInEffect(boolean on) {
    var configuration =
        new EbbConfiguration<String, Long>()
            .setTypes(String.class, Long.class)
            .setStoreByValue(on)
            .setStatisticsEnabled(!on)
            .setReadThrough(on)
            .setWriteThrough(!on);

    CacheMXBean bean = Beans.configuration(manager.createCache("test", configuration));

    assertThat(bean.getKeyType()).isEqualTo("java.lang.String");
    assertThat(bean.getValueType()).isEqualTo("java.lang.Long");
    assertThat(List.of(bean.isStoreByValue(), bean.isReadThrough())).containsOnly(on);
    assertThat(List.of(bean.isStatisticsEnabled(), bean.isWriteThrough())).containsOnly(!on);
    assertThat(bean.isManagementEnabled()).isTrue();
  }

  private TunableMXBean beanOf(Cache<?, ?> cache, boolean ofTheManager) {
    return ofTheManager ? Beans.tunable(manager) : Beans.tunable(cache);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tunableBean_settingsWrittenAsInTheFile_takeEffectAndShowInTheFigures(boolean ofTheManager) {
    EbbCache<Integer, Integer> cache = TestManagers.create(manager, "test");
    TunableMXBean bean = beanOf(cache, ofTheManager);
    IntStream.range(0, 100).forEach(key -> cache.put(key, key));

    bean.setMaxentries(90);
    assertThatThrownBy(() -> cache.put(-1, -1)).isInstanceOf(CacheOutOfMemoryException.class);
    bean.setMaxmemoryPolicy("ALLKEYS-LRU");
    bean.setMaxmemory("64mb");
    bean.setDefaultTtl("1s");
    IntStream.range(100, 160).forEach(key -> cache.put(key, key));
    List.of(159, 159, -1, -1, -1).forEach(cache::get);
    assertThat(cache.ttl(159)).contains(Duration.ofSeconds(1));
    managers.time.advance(Duration.ofSeconds(1));
    managers.time.spendPerRead(Duration.ofMillis(30));
    managers.time.runCycle();

    Info info = ofTheManager ? manager.info() : cache.info();
    assertThat(info.evictedKeys()).isEqualTo(70);
    assertThat(
            new Info(
                bean.getUsedMemory(),
                Long.parseLong(bean.getMaxmemory()),
                bean.getMaxentries(),
                MaxmemoryPolicy.ALLKEYS_LRU,
                bean.getKeys(),
                bean.getExpires(),
                bean.getHits(),
                bean.getMisses(),
                bean.getExpiredKeys(),
                bean.getEvictedKeys(),
                bean.getRefusedWrites(),
                bean.getExpiredStalePercent(),
                Duration.ofMillis(bean.getExpireCycleMillis()),
                Info.Source.HEAP))
        .isEqualTo(info);
    assertThat(bean.getInfo()).isEqualTo(info.toString()).contains("maxmemory:67108864");
    assertThat(bean.getMaxmemoryPolicy()).isEqualTo("allkeys-lru");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tunableBean_whatItShows_canBeWrittenBack(boolean ofTheManager) {
    TunableMXBean bean = beanOf(TestManagers.create(manager, "test"), ofTheManager);

    for (String ttl : List.of("none", "PT10M", "PT0.2S", "PT240H")) {
      bean.setDefaultTtl(ttl);
      assertThat(bean.getDefaultTtl()).isEqualTo(ttl);
    }
    for (String size : List.of("1048576", "0")) {
      bean.setMaxmemory(size);
      assertThat(bean.getMaxmemory()).isEqualTo(size);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tunableBean_badValue_isRefusedWithAnExceptionThatAnyConsoleKnows(boolean ofTheManager) {
    TunableMXBean bean = beanOf(TestManagers.create(manager, "test"), ofTheManager);
    String before = bean.getInfo();

    for (Runnable change :
        List.<Runnable>of(
            () -> bean.setMaxmemory("lots"),
            () -> bean.setMaxentries(-1),
            () -> bean.setMaxmemoryPolicy("lru"),
            () -> bean.setDefaultTtl("10"))) {
      assertThatThrownBy(change::run).isExactlyInstanceOf(IllegalArgumentException.class);
    }

    assertThat(bean.getInfo()).isEqualTo(before);
    assertThat(bean.getDefaultTtl()).isEqualTo("none");
  }
}
