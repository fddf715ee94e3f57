package io.ebbcache.plain;

import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;

@Entity
@Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
class Note {
  @Id long id = 1;
  String text;

  /** Saves the one note through a persistence unit. */
  static void save(EntityManagerFactory unit, String text) {
    try (var session = unit.createEntityManager()) {
      var note = new Note();
      note.text = text;
      session.getTransaction().begin();
      session.persist(note);
      session.getTransaction().commit();
    }
  }

  static String read(EntityManagerFactory unit) {
    try (var session = unit.createEntityManager()) {
      return session.find(Note.class, 1L).text;
    }
  }
}
