package io.ebbcache.example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;

/** Runs the {@link Demo} and ends, or under the profile {@code server} serves the shop. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableCaching
public final class BookshopApplication {
  private BookshopApplication() {}

  public static void main(String[] args) {
    System.setProperty("h2.bindAddress", "127.0.0.1"); // Where nodes reach a shared database.
    SpringApplication.run(BookshopApplication.class, args);
  }
}
