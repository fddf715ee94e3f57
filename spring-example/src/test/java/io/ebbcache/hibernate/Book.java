package io.ebbcache.hibernate;

import static org.hibernate.annotations.CacheConcurrencyStrategy.READ_WRITE;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.HashSet;
import java.util.Set;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;

/** An entity with no version, with a region each for itself, its natural id and its collection. */
@Entity
@Cache(usage = READ_WRITE, region = "books")
@NaturalIdCache(region = "isbns")
class Book {
  @Id long id;

  @NaturalId(mutable = true)
  String isbn;

  int price;

  @ElementCollection
  @Cache(usage = READ_WRITE, region = "pastPrices")
  Set<Integer> pastPrices = new HashSet<>();

  Book() {}

  Book(long id, int price) {
    this.id = id;
    this.isbn = "isbn-" + id;
    this.price = price;
    pastPrices.add(price);
  }
}
