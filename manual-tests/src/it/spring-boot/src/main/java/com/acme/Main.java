package com.acme;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.Info;
import java.util.UUID;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.stereotype.Service;

/** Spring Boot with the starter and none of its optional dependencies. */
@SpringBootApplication
@EnableCaching
public class Main {
  record Page(UUID rendering, String html) {}

  @Service
  static class Pages {
    @Cacheable("pages")
    public Page render(int number) {
      return new Page(UUID.randomUUID(), "x".repeat(1_000));
    }
  }

  public static void main(String[] args) {
    try (var context = SpringApplication.run(Main.class, args)) {
      Pages pages = context.getBean(Pages.class);
      check(pages.render(0).equals(pages.render(0)), "the second call is a hit");

      for (int number = 0; number < 2_000; number++) {
        pages.render(number);
      }
      Info info = context.getBean(EbbCacheManager.class).info();
      check(info.keys() > 500 && info.keys() < 1_048, "maxmemory holds:\n" + info);
      check(info.expires() == info.keys(), "the ttl applies:\n" + info);
    }
  }

  private static void check(boolean holds, String expectation) {
    if (!holds) {
      throw new AssertionError(expectation);
    }
  }
}
