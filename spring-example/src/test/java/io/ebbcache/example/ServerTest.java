package io.ebbcache.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Drives the server over HTTP, and reads the result from real Prometheus scrapes. */
class ServerTest {
  private static final HttpClient http = HttpClient.newHttpClient();
  private static ConfigurableApplicationContext server;

  @BeforeAll
  static void start() {
    server =
        SpringApplication.run(
            BookshopApplication.class,
            "--spring.profiles.active=server",
            "--server.port=0",
            "--spring.cache.cache-names=users:byId",
            "--ebb.cache.quotes.ttl=100ms");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void scrape_coversPastTheLimit_countsEachEviction() throws Exception {
    assertThat(metric("ebb_evicted_keys_total", "covers")).isZero();
    getEach("/books/%d/cover", 150);
    double kept = metric("ebb_keys", "covers");

    assertThat(kept).isBetween(95.0, 102.0);
    assertThat(metric("ebb_evicted_keys_total", "covers")).isEqualTo(150 - kept);
    assertThat(metric("ebb_expired_keys_total", "covers")).isZero();
    assertThat(metric("ebb_memory_max_bytes", "covers")).isEqualTo(1 << 20);
    assertThat(metric("ebb_memory_used_bytes", "covers"))
        .isBetween(kept * Bookshop.COVER_BYTES, (double) (1 << 20));
  }

  @Test
  void scrape_quotesLeftAlone_countsEachExpiry() throws Exception {
    assertThat(metric("ebb_expired_keys_total", "quotes")).isZero();
    getEach("/books/%d/quote", 40);

    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              assertThat(metric("ebb_expired_keys_total", "quotes")).isEqualTo(40);
              assertThat(metric("ebb_keys", "quotes")).isZero();
              assertThat(metric("ebb_memory_used_bytes", "quotes")).isZero();
            });
    assertThat(metric("ebb_evicted_keys_total", "quotes")).isZero();
  }

  @Test
  void scrape_receiptPastTheLimit_countsTheRefusal() throws Exception {
    getEach("/receipts/%d", 100);

    HttpResponse<String> refused = get("/receipts/101");

    assertThat(refused.statusCode()).isEqualTo(507);
    assertThat(refused.body()).contains("OOM command not allowed");
    assertThat(metric("ebb_refused_writes_total", "receipts")).isOne();
  }

  @Test
  void scrape_cacheCreatedOnFirstUse_hasEbbsAndMicrometersMeters() throws Exception {
    assertThat(scrape()).doesNotContain("blurbs");
    getEach("/books/%d/blurb", 3);
    getEach("/books/%d/blurb", 2);

    assertThat(metric("ebb_keyspace_misses_total", "blurbs")).isEqualTo(3);
    assertThat(metric("ebb_keyspace_hits_total", "blurbs")).isEqualTo(2);
    assertThat(scrape()).containsPattern("cache_gets_total\\{cache=\"blurbs\".*\"hit\"} 2.0");
  }

  @Test
  void scrape_hibernatesRegion_isUnderTheSharedLimit() throws Exception {
    get("/books/999");
    double hits = metric("ebb_keyspace_hits_total", "books");

    assertThat(get("/books/999").body()).isEqualTo("Tide tables, volume 999");
    assertThat(metric("ebb_keyspace_hits_total", "books")).isEqualTo(hits + 1);
    assertThat(metric("ebb_memory_used_bytes", "books")).isPositive();
    assertThat(scrape()).contains("ebb_manager_memory_max_bytes " + (double) (64 << 20));
  }

  @Test
  void scrape_nameWithAColon_isATagLikeAnyOther() throws Exception {
    assertThat(metric("ebb_keys", "users:byId")).isZero();
  }

  @Test
  void scrape_itsNames_areThoseInTheManualAndCoverTheAlertRules() throws Exception {
    List<String> published = namesIn(scrape());

    assertThat(namesIn(Files.readString(Path.of("../docs/monitoring.md"))))
        .containsExactlyInAnyOrderElementsOf(published);
    assertThat(namesIn(Files.readString(Path.of("../monitoring/alerts.yml"))))
        .isNotEmpty()
        .isSubsetOf(published);
  }

  @Test
  void get_infoAndAMissingBook_answerPlainly() throws Exception {
    assertThat(get("/info").body()).contains("maxmemory_human:64.00M");
    assertThat(get("/books/0").statusCode()).isEqualTo(404);
  }

  private static List<String> namesIn(String text) {
    return Pattern.compile("ebb_\\w+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }

  private static double metric(String name, String cache) throws Exception {
    String series = "%s{cache=\"%s\"} ".formatted(name, cache);
    String line =
        scrape()
            .lines()
            .filter(candidate -> candidate.startsWith(series))
            .findFirst()
            .orElseThrow(() -> new AssertionError("No series " + series));
    return Double.parseDouble(line.substring(series.length()));
  }

  private static String scrape() throws Exception {
    return get("/actuator/prometheus").body();
  }

  private static void getEach(String path, int count) throws Exception {
    for (int id = 1; id <= count; id++) {
      assertThat(get(path.formatted(id)).statusCode()).isEqualTo(200);
    }
  }

  private static HttpResponse<String> get(String path) throws IOException, InterruptedException {
    String port = server.getEnvironment().getProperty("local.server.port");
    var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build();
    return http.send(request, BodyHandlers.ofString());
  }
}
