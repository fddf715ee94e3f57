package io.ebbcache.example;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.Info;
import jakarta.persistence.EntityManagerFactory;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.springframework.boot.CommandLineRunner;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/** Puts the shop through a short workload, and tells what the caches did. */
@Component
@Profile("!server")
class Demo implements CommandLineRunner {
  private static final int BOOKS = 1000;
  private static final int BESTSELLERS = 100;
  private static final int ROUNDS = 10;
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Bookshop shop;
  private final EbbCacheManager manager;
  private final Statistics hibernate;

  Demo(Bookshop shop, EbbCacheManager manager, EntityManagerFactory database) {
    this.shop = shop;
    this.manager = manager;
    this.hibernate = database.unwrap(SessionFactory.class).getStatistics();
  }

  @Override
  public void run(String... args) throws InterruptedException {
    say("A bookshop on Spring Boot, Hibernate and H2, with all its caches in Ebb.");
    say("The limits come from spring-example/src/main/resources/store-heap.yml.");
    hits();
    expiry();
    eviction();
    refusal();
    say("%n5. All the caches together, as Redis's INFO would show them%n");
    System.out.print(manager.info().toString().indent(3));
  }

  private void hits() {
    say("%n1. Hits: %d books, each asked for %d times", BESTSELLERS, ROUNDS);
    hibernate.setStatisticsEnabled(true);
    askRepeatedly(shop::title);
    say(
        "   Hibernate:  %d misses went to the database, %d hits did not",
        hibernate.getPrepareStatementCount(), info("books").hits());
    askRepeatedly(shop::blurb);
    Info blurbs = info("blurbs");
    say("   @Cacheable: %d misses ran the method, %d hits did not", blurbs.misses(), blurbs.hits());
  }

  private void expiry() throws InterruptedException {
    Duration ttl = cache("quotes").getDefaultTtl();
    say("%n2. Expiry: \"quotes\" has ttl = %ds, and nobody reads it", ttl.toSeconds());
    ask(BESTSELLERS, shop::quote);
    Info full = info("quotes");
    say("   Now:       %d keys in %,d bytes", full.keys(), full.usedMemory());
    Duration wait = ttl.plus(GRACE);
    Thread.sleep(wait.toMillis());
    Info later = info("quotes");
    say(
        "   After %ds:  %d keys in %,d bytes; %d expired in the background",
        wait.toSeconds(), later.keys(), later.usedMemory(), later.expiredKeys());
  }

  private void eviction() {
    Info limits = info("covers");
    say(
        "%n3. Eviction: \"covers\" has maxmemory = %,d bytes and the policy %s",
        limits.maxmemory(), limits.maxmemoryPolicy());
    ask(BOOKS, shop::cover);
    Info covers = info("covers");
    say("   Wrote %,d covers of %,d bytes each", BOOKS, Bookshop.COVER_BYTES);
    say(
        "   Kept %d in %,d bytes; evicted %d to make room",
        covers.keys(), covers.usedMemory(), covers.evictedKeys());
  }

  private void refusal() {
    Info limits = info("receipts");
    say(
        "%n4. Refusal: \"receipts\" has maxentries = %d and the policy %s",
        limits.maxentries(), limits.maxmemoryPolicy());
    try {
      ask(limits.maxentries() + 1, shop::receipt);
    } catch (CacheOutOfMemoryException e) {
      say("   Kept %d receipts; the next write threw:", info("receipts").keys());
      System.out.print(String.valueOf(e.getMessage()).replaceAll("([.;]) ", "$1\n").indent(5));
    }
  }

  private static void askRepeatedly(LongConsumer question) {
    for (int round = 0; round < ROUNDS; round++) {
      ask(BESTSELLERS, question);
    }
  }

  private static void ask(long count, LongConsumer question) {
    LongStream.rangeClosed(1, count).forEach(question);
  }

  private Info info(String name) {
    return cache(name).info();
  }

  private EbbCache<?, ?> cache(String name) {
    return manager.getCache(name).unwrap(EbbCache.class);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void say(String format, Object... figures) {
    System.out.println(String.format(Locale.ROOT, format, figures));
  }
}
