package io.ebbcache.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Drives the server over HTTP, and reads the result from real Prometheus scrapes. */
class ServerTest {
  private static Shop shop;

  @BeforeAll
  static void start() {
    shop = new Shop("--spring.cache.cache-names=users:byId", "--ebb.cache.quotes.ttl=100ms");
  }

  @AfterAll
  static void stop() {
    shop.close();
  }

  @Test
  void scrape_coversPastTheLimit_countsEachEviction() throws Exception {
    assertThat(shop.metric("ebb_evicted_keys_total", "covers")).isZero();
    getEach("/books/%d/cover", 150);
    double kept = shop.metric("ebb_keys", "covers");

    assertThat(kept).isBetween(95.0, 102.0);
    assertThat(shop.metric("ebb_evicted_keys_total", "covers")).isEqualTo(150 - kept);
    assertThat(shop.metric("ebb_expired_keys_total", "covers")).isZero();
    assertThat(shop.metric("ebb_memory_max_bytes", "covers")).isEqualTo(1 << 20);
    assertThat(shop.metric("ebb_memory_used_bytes", "covers"))
        .isBetween(kept * Bookshop.COVER_BYTES, (double) (1 << 20));
  }

  @Test
  void scrape_quotesLeftAlone_countsEachExpiry() throws Exception {
    assertThat(shop.metric("ebb_expired_keys_total", "quotes")).isZero();
    getEach("/books/%d/quote", 40);

    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              assertThat(shop.metric("ebb_expired_keys_total", "quotes")).isEqualTo(40);
              assertThat(shop.metric("ebb_keys", "quotes")).isZero();
              assertThat(shop.metric("ebb_memory_used_bytes", "quotes")).isZero();
            });
    assertThat(shop.metric("ebb_evicted_keys_total", "quotes")).isZero();
  }

  @Test
  void scrape_receiptPastTheLimit_countsTheRefusal() throws Exception {
    getEach("/receipts/%d", 100);

    HttpResponse<String> refused = shop.get("/receipts/101");

    assertThat(refused.statusCode()).isEqualTo(507);
    assertThat(refused.body()).contains("OOM command not allowed");
    assertThat(shop.metric("ebb_refused_writes_total", "receipts")).isOne();
  }

  @Test
  void scrape_cacheCreatedOnFirstUse_hasEbbsAndMicrometersMeters() throws Exception {
    assertThat(shop.scrape()).doesNotContain("blurbs");
    getEach("/books/%d/blurb", 3);
    getEach("/books/%d/blurb", 2);

    assertThat(shop.metric("ebb_keyspace_misses_total", "blurbs")).isEqualTo(3);
    assertThat(shop.metric("ebb_keyspace_hits_total", "blurbs")).isEqualTo(2);
    assertThat(shop.scrape()).containsPattern("cache_gets_total\\{cache=\"blurbs\".*\"hit\"} 2.0");
  }

  @Test
  void scrape_hibernatesRegion_isUnderTheSharedLimit() throws Exception {
    shop.get("/books/999");
    double hits = shop.metric("ebb_keyspace_hits_total", "books");

    assertThat(shop.get("/books/999").body()).isEqualTo("Tide tables, volume 999");
    assertThat(shop.metric("ebb_keyspace_hits_total", "books")).isEqualTo(hits + 1);
    assertThat(shop.metric("ebb_memory_used_bytes", "books")).isPositive();
    assertThat(shop.scrape()).contains("ebb_manager_memory_max_bytes " + (double) (64 << 20));
  }

  @Test
  void scrape_nameWithAColon_isATagLikeAnyOther() throws Exception {
    assertThat(shop.metric("ebb_keys", "users:byId")).isZero();
  }

  @Test
  void scrape_itsNames_areThoseInTheManualAndCoverTheAlertRules() throws Exception {
    List<String> published = namesIn(shop.scrape());

    assertThat(namesIn(Files.readString(Path.of("../docs/monitoring.md"))))
        .containsExactlyInAnyOrderElementsOf(published);
    assertThat(namesIn(Files.readString(Path.of("../monitoring/alerts.yml"))))
        .isNotEmpty()
        .isSubsetOf(published);
  }

  @Test
  void get_infoAndAMissingBook_answerPlainly() throws Exception {
    assertThat(shop.get("/info").body()).contains("maxmemory_human:64.00M");
    assertThat(shop.get("/books/0").statusCode()).isEqualTo(404);
  }

  private static List<String> namesIn(String text) {
    return Pattern.compile("ebb_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }

  private static void getEach(String path, int count) throws Exception {
    for (int id = 1; id <= count; id++) {
      assertThat(shop.get(path.formatted(id)).statusCode()).isEqualTo(200);
    }
  }
}
