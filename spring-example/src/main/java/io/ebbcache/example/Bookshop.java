package io.ebbcache.example;

import jakarta.persistence.EntityManager;
import java.io.Serializable;
import java.util.NoSuchElementException;
import java.util.Random;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** The shop's work. Nothing here names Ebb: the limits are in the settings. */
@Service
class Bookshop {
  static final int COVER_BYTES = 10 * 1024;

  record Quote(long book, int cents) implements Serializable {}

  private final EntityManager database;
  private final TransactionTemplate transactions;

  Bookshop(EntityManager database, TransactionTemplate transactions) {
    this.database = database;
    this.transactions = transactions;
  }

  /** Hibernate caches the row itself. */
  public String title(long id) {
    return find(id).title();
  }

  /** Hibernate sees to the cached row. The blurb is evicted once the change is committed. */
  @CacheEvict(cacheNames = "blurbs", key = "#id")
  public void rename(long id, String title) {
    transactions.executeWithoutResult(transaction -> find(id).rename(title));
  }

  @Cacheable("blurbs")
  public String blurb(long id) {
    return "You will not put down " + title(id) + ".";
  }

  @Cacheable(cacheNames = "quotes", sync = true)
  public Quote quote(long id) {
    return new Quote(id, find(id).cents());
  }

  @Cacheable("covers")
  public byte[] cover(long id) {
    byte[] pixels = new byte[COVER_BYTES];
    new Random(find(id).id()).nextBytes(pixels);
    return pixels;
  }

  @Cacheable("receipts")
  public String receipt(long order) {
    return "Thank you for order " + order + ".";
  }

  @CacheEvict(cacheNames = "receipts", allEntries = true)
  public void forgetReceipts() {}

  private Book find(long id) {
    Book book = database.find(Book.class, id);
    if (book == null) {
      throw new NoSuchElementException("There is no book " + id + ".");
    }
    return book;
  }
}
