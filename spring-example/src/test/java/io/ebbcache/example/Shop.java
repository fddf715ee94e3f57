package io.ebbcache.example;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A running server of the shop, as a client sees it. */
final class Shop implements AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final ConfigurableApplicationContext server;

  Shop(String... arguments) {
    Stream<String> asServer = Stream.of("--spring.profiles.active=server", "--server.port=0");
    server =
        SpringApplication.run(
            BookshopApplication.class,
            Stream.concat(asServer, Stream.of(arguments)).toArray(String[]::new));
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return send("GET", path);
  }

  HttpResponse<String> send(String method, String path) throws IOException, InterruptedException {
    String port = server.getEnvironment().getProperty("local.server.port");
    var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    return HTTP.send(
        request.method(method, BodyPublishers.noBody()).build(), BodyHandlers.ofString());
  }

  String scrape() throws IOException, InterruptedException {
    return get("/actuator/prometheus").body();
  }

  double metric(String name, String cache) throws IOException, InterruptedException {
    String series = "%s{cache=\"%s\"} ".formatted(name, cache);
    String line =
        scrape()
            .lines()
            .filter(candidate -> candidate.startsWith(series))
            .findFirst()
            .orElseThrow(() -> new AssertionError("No series " + series));
    return Double.parseDouble(line.substring(series.length()));
  }

  @Override
  public void close() {
    server.close();
  }
}
