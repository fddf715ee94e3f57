package io.ebbcache.hibernate;

import static org.hibernate.annotations.CacheConcurrencyStrategy.READ_WRITE;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import org.hibernate.annotations.Cache;

/** An entity with a version, which Hibernate compares where it would otherwise compare times. */
@Entity
@Cache(usage = READ_WRITE, region = "authors")
class Author {
  @Id long id;
  @Version int version;
  int sales;

  Author() {}

  Author(long id, int sales) {
    this.id = id;
    this.sales = sales;
  }
}
