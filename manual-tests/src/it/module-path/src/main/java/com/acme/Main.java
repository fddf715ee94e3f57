package com.acme;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.Info;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;
import javax.cache.configuration.MutableConfiguration;
import javax.management.JMException;
import javax.management.ObjectName;

/** Plain JCache, from a module that opens nothing to Ebb. */
public final class Main {
  record Price(String currency, long cents) {}

  record Basket(List<String> items) implements Serializable {}

  public static void main(String[] args) throws JMException {
    check(EbbCacheManager.class.getModule().isNamed(), "Ebb is a named module");
    try (CacheManager manager = Caching.getCachingProvider().getCacheManager()) {
      Cache<Integer, Object> cache = manager.createCache("shop", new MutableConfiguration<>());

      var price = new Price("EUR", 250);
      cache.put(0, price);
      check(price.equals(cache.get(0)), "an immutable record need not be Serializable");

      var basket = new Basket(new ArrayList<>(List.of("tea")));
      cache.put(0, basket);
      basket.items().clear();
      check(new Basket(List.of("tea")).equals(cache.get(0)), "values are copied");

      for (int key = 0; key < 2_000; key++) {
        cache.put(key, new Basket(List.of("x".repeat(1_000))));
      }
      Info info = manager.unwrap(EbbCacheManager.class).info();
      check(info.keys() > 500 && info.keys() < 1_048, "maxmemory holds:\n" + info);
      check(info.expires() == info.keys(), "the ttl applies:\n" + info);

      manager.enableManagement("shop", true);
      var bean = new ObjectName("io.ebbcache:type=Cache,CacheManager=urn.ebb.default,Cache=shop");
      Object keys = ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "Keys");
      check(keys.equals(info.keys()), "JMX shows the figures");
    }
  }

  private static void check(boolean holds, String expectation) {
    if (!holds) {
      throw new AssertionError(expectation);
    }
  }
}
