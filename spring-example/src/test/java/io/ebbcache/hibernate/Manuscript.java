package io.ebbcache.hibernate;

import static org.hibernate.annotations.CacheConcurrencyStrategy.READ_WRITE;

import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import java.util.function.Supplier;
import org.hibernate.annotations.Cache;

/** An entity with a lazy attribute, which takes effect once its class has been enhanced. */
@Entity
@Cache(usage = READ_WRITE, region = "manuscripts")
public class Manuscript implements Supplier<String> {
  @Id long id;
  String title;

  @Basic(fetch = FetchType.LAZY)
  String contents;

  public Manuscript() {}

  @Override
  public String get() {
    return contents;
  }
}
