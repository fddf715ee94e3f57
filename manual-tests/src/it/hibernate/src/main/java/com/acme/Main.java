package com.acme;

import io.ebbcache.EbbCacheManager;
import io.ebbcache.Info;
import javax.cache.Caching;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;

/** Hibernate's second-level cache, without Spring. */
public final class Main {
  public static void main(String[] args) {
    try (SessionFactory database =
        new Configuration().addAnnotatedClass(Book.class).buildSessionFactory()) {
      database.inTransaction(session -> session.persist(new Book()));
      database.inTransaction(session -> session.find(Book.class, 0L).title = "Tides");

      database.getStatistics().clear();
      String title = database.fromSession(session -> session.find(Book.class, 0L).title);
      check(title.equals("Tides"), "the update is seen");
      check(database.getStatistics().getPrepareStatementCount() == 0, "the row is cached");

      Info info =
          Caching.getCachingProvider().getCacheManager().unwrap(EbbCacheManager.class).info();
      check(info.usedMemory() > 0 && info.expires() == 1, "the settings apply:\n" + info);
    }
  }

  private static void check(boolean holds, String expectation) {
    if (!holds) {
      throw new AssertionError(expectation);
    }
  }
}
