package io.ebbcache.manual;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The names that a Java snippet may use without declaring them. */
public abstract class Givens {
  public record Token(String secret) {}

  protected final CacheManager manager = Caching.getCachingProvider().getCacheManager();
  protected final CacheManager cacheManager = manager;
  protected final Cache<String, Token> cache =
      manager.createCache("given", new MutableConfiguration<>());
  protected final String id = "id";
  protected final Token token = new Token("secret");
  protected final MeterRegistry registry = new SimpleMeterRegistry();
  protected final Logger log = LoggerFactory.getLogger(Givens.class);
}
