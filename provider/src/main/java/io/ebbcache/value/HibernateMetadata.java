package io.ebbcache.value;

import java.util.Arrays;
import java.util.Set;

/**
 * Recognizes, by name, the parts of Hibernate that cached values point at but do not own. Ebb's
 * other rules for Hibernate are in {@code jcache.HibernateRules}, which this package must not
 * depend on.
 */
final class HibernateMetadata {
  private static final Set<String> METADATA =
      Set.of(
          "org.hibernate.type.Type",
          "org.hibernate.type.descriptor.java.JavaType",
          "org.hibernate.type.descriptor.jdbc.JdbcType",
          "org.hibernate.type.spi.TypeConfiguration",
          "org.hibernate.metamodel.mapping.ModelPart",
          "org.hibernate.persister.entity.EntityPersister",
          "org.hibernate.persister.collection.CollectionPersister");
  private static final Set<String> SESSIONS =
      Set.of("org.hibernate.SharedSessionContract", "org.hibernate.SessionFactory");
  private static final String REFERENCE_ENTRY =
      "org.hibernate.cache.spi.entry.ReferenceCacheEntryImpl";

  private HibernateMetadata() {}

  /** Tells whether Hibernate needs the very same instance back from a cache. */
  static boolean isShared(Class<?> type) {
    return isAnyOf(METADATA, type) || type.getName().equals(REFERENCE_ENTRY);
  }

  /** Tells whether instances belong to a session factory, and so cost a cache nothing. */
  static boolean isWeightless(Class<?> type) {
    return isAnyOf(METADATA, type) || isAnyOf(SESSIONS, type);
  }

  private static boolean isAnyOf(Set<String> names, Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return names.contains(type.getName())
        || (parent != null && isAnyOf(names, parent))
        || Arrays.stream(type.getInterfaces()).anyMatch(face -> isAnyOf(names, face));
  }
}
