package io.ebbcache.example;

import static org.springframework.http.MediaType.APPLICATION_OCTET_STREAM_VALUE;
import static org.springframework.http.MediaType.TEXT_PLAIN_VALUE;

import io.ebbcache.CacheOutOfMemoryException;
import io.ebbcache.EbbCacheManager;
import java.util.NoSuchElementException;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Profile;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The shop over HTTP, to try the caches by hand and watch the metrics move. */
@RestController
@Profile("server")
class BookshopController {
  private static final String ENDPOINTS =
      """
      GET    /books/{1..1000}        Hibernate's second-level cache
      PUT    /books/{1..1000}?title= renames the book, on every node
      GET    /books/{1..1000}/blurb  @Cacheable, in a cache created on first use
      GET    /books/{1..1000}/quote  expires after its ttl
      GET    /books/{1..1000}/cover  evicts other covers at its maxmemory
      GET    /receipts/{order}       is refused with 507 at its maxentries
      DELETE /receipts               makes room again
      GET    /info                   the figures, as Redis's INFO
      GET    /actuator/prometheus    the same, for Prometheus
      """;

  private final Bookshop shop;
  private final EbbCacheManager manager;

  BookshopController(Bookshop shop, EbbCacheManager manager) {
    this.shop = shop;
    this.manager = manager;
  }

  @EventListener
  void announce(ApplicationReadyEvent ready) {
    String port = ready.getApplicationContext().getEnvironment().getProperty("local.server.port");
    System.out.printf(
        "The bookshop is at http://127.0.0.1:%s (Ctrl-C stops it)%n%n%s", port, ENDPOINTS);
  }

  @GetMapping(path = "/", produces = TEXT_PLAIN_VALUE)
  String endpoints() {
    return ENDPOINTS;
  }

  @GetMapping(path = "/books/{id}", produces = TEXT_PLAIN_VALUE)
  String title(@PathVariable long id) {
    return shop.title(id);
  }

  @PutMapping("/books/{id}")
  void rename(@PathVariable long id, @RequestParam String title) {
    shop.rename(id, title);
  }

  @GetMapping(path = "/books/{id}/blurb", produces = TEXT_PLAIN_VALUE)
  String blurb(@PathVariable long id) {
    return shop.blurb(id);
  }

  @GetMapping("/books/{id}/quote")
  Bookshop.Quote quote(@PathVariable long id) {
    return shop.quote(id);
  }

  @GetMapping(path = "/books/{id}/cover", produces = APPLICATION_OCTET_STREAM_VALUE)
  byte[] cover(@PathVariable long id) {
    return shop.cover(id);
  }

  @GetMapping(path = "/receipts/{order}", produces = TEXT_PLAIN_VALUE)
  String receipt(@PathVariable long order) {
    return shop.receipt(order);
  }

  @DeleteMapping("/receipts")
  void forgetReceipts() {
    shop.forgetReceipts();
  }

  @GetMapping(path = "/info", produces = TEXT_PLAIN_VALUE)
  String info() {
    return manager.info().toString();
  }

  @ExceptionHandler
  ProblemDetail full(CacheOutOfMemoryException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.INSUFFICIENT_STORAGE, e.getMessage());
  }

  @ExceptionHandler
  ProblemDetail missing(NoSuchElementException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.NOT_FOUND, e.getMessage());
  }
}
