package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCachingProvider;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import javax.cache.CacheManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One manager for each URI and class loader. */
final class ManagerRegistryTest {
  @RegisterExtension final Warnings warnings = new Warnings();
  private final EbbCachingProvider provider = new EbbCachingProvider();
  private final ClassLoader otherLoader = new ClassLoader(getClass().getClassLoader()) {};

  @AfterEach
  void closeManagers() {
    provider.close();
  }

  private static Properties maxentries(int limit) {
    var properties = new Properties();
    properties.put("maxentries", Integer.toString(limit));
    return properties;
  }

  @Test
  void getCacheManager_oneFileUnderTwoClassLoaders_givesTwoAndWarns(@TempDir Path folder)
      throws IOException {
    URI file = Files.writeString(folder.resolve("my cache.properties"), "maxmemory 1kb").toUri();
    URI another = Files.writeString(folder.resolve("other.properties"), "maxmemory 1kb").toUri();
    var first = provider.getCacheManager(file, null);
    provider.getCacheManager(another, null);
    assertThat(provider.getCacheManager(file, null)).isSameAs(first);
    assertThat(warnings.messages()).isEmpty();

    var second = provider.getCacheManager(file, otherLoader);

    assertThat(second).isNotSameAs(first);
    assertThat(second.info().maxmemory()).isEqualTo(1024);
    assertThat(warnings.messages())
        .singleElement()
        .asString()
        .contains("cache.properties", "doubled");
  }

  @Test
  void getCacheManager_noFile_doesNotWarn() {
    provider.getCacheManager();
    provider.getCacheManager(null, otherLoader);

    assertThat(warnings.messages()).isEmpty();
  }

  @Test
  void getCacheManager_otherProperties_countOnlyOnceTheFirstHasClosed() {
    var first = provider.getCacheManager(null, null, maxentries(1));
    assertThat(provider.getCacheManager(null, null, maxentries(2))).isSameAs(first);
    assertThat(first.getProperties()).isEqualTo(maxentries(1));
    assertThat(first.getCachingProvider()).isSameAs(provider);

    first.close();

    assertThat(provider.getCacheManager(null, null, maxentries(2)).info().maxentries())
        .isEqualTo(2);
  }

  @Test
  void getCacheManager_manyThreads_shareOne() {
    assertThat(Set.copyOf(Threads.race(8, number -> provider.getCacheManager()))).hasSize(1);
  }

  @Test
  void close_byUriOrByClassLoader_closesOnlyThoseThatMatch() {
    URI named = URI.create("urn:named");
    List<CacheManager> all =
        List.of(
            provider.getCacheManager(named, otherLoader),
            provider.getCacheManager(null, otherLoader),
            provider.getCacheManager(named, null));

    provider.close(named, otherLoader);
    assertThat(all).map(CacheManager::isClosed).containsExactly(true, false, false);
    provider.close(otherLoader);
    assertThat(all).map(CacheManager::isClosed).containsExactly(true, true, false);
  }
}
