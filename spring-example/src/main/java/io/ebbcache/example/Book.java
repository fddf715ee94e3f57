package io.ebbcache.example;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

/** A row that Hibernate keeps in its second-level cache. */
@Entity
@Cache(region = "books", usage = CacheConcurrencyStrategy.READ_WRITE)
class Book {
  @Id private long id;
  private String title = "";
  private int cents;

  protected Book() {}

  long id() {
    return id;
  }

  String title() {
    return title;
  }

  void rename(String newTitle) {
    title = newTitle;
  }

  int cents() {
    return cents;
  }
}
