package io.ebbcache.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.Caching;
import org.junit.jupiter.api.Test;
import org.springframework.cache.jcache.JCacheCacheManager;
import org.springframework.context.annotation.Bean;

/** The annotations on spring-context alone, through Spring's own JCache adapter. */
class PlainSpringCachingTest extends CachingContract {
  static class Wiring {
    @Bean
    CacheManager jcache() {
      var settings = new Properties();
      settings.setProperty("auto-create", "true");
      return Caching.getCachingProvider().getCacheManager(URI.create("urn:plain"), null, settings);
    }

    @Bean
    JCacheCacheManager cacheManager(CacheManager jcache) {
      return new JCacheCacheManager(jcache);
    }
  }

  @Override
  Class<?> wiring() {
    return Wiring.class;
  }

  @Test
  void oom_forgivingHandlerUnderSync_makesSpringRunTheMethodAgain() throws Exception {
    fill();
    errors.forgiving = true;

    assertThat(getSync("a")).isEqualTo(2);
    assertThat(errors.seen).containsExactly("get CacheOutOfMemoryException");
  }
}
