package io.ebbcache.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.hibernate.cache.spi.access.AccessType;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Every kind of region, under every strategy, by value and by reference, in every layout. */
class RegionsTest {
  private enum Layout {
    DEFAULT(Wiring.DIRECT, false, ""),
    STRUCTURED_AND_PREFIXED(Wiring.DIRECT, true, "shop"),
    STRUCTURED_WITH_SIMPLE_KEYS(Wiring.SIMPLE_KEYS, true, "");

    final Wiring wiring;
    final boolean structured;
    final String prefix;

    Layout(Wiring wiring, boolean structured, String prefix) {
      this.wiring = wiring;
      this.structured = structured;
      this.prefix = prefix;
    }
  }

  @TestFactory
  Stream<DynamicNode> regions() {
    List<DynamicNode> setups = new ArrayList<>();
    for (AccessType strategy : AccessType.values()) {
      for (Layout layout : Layout.values()) {
        for (boolean byValue : List.of(true, false)) {
          setups.add(
              dynamicContainer(
                  strategy + ", " + layout + (byValue ? ", by value" : ", by reference"),
                  // Starts Hibernate only when the container runs.
                  Stream.of(layout).flatMap(each -> new Checks(strategy, each, byValue).all())));
        }
      }
    }
    return setups.stream();
  }

  /** The checks share one Hibernate, which is slow to start, and each has rows of its own. */
  private static final class Checks {
    private final Orm orm;
    private final Layout layout;
    private final boolean updatable;

    Checks(AccessType strategy, Layout layout, boolean byValue) {
      this.layout = layout;
      this.updatable = strategy != AccessType.READ_ONLY;
      this.orm =
          new Orm(
              layout.wiring,
              strategy,
              List.of(Book.class, Author.class, Edition.class),
              "hibernate.cache.use_query_cache = true",
              "hibernate.cache.use_structured_entries = " + layout.structured,
              "hibernate.cache.region_prefix = " + layout.prefix,
              "maxmemory = 1mb",
              "cache.*.store-by-value = " + byValue);
    }

    Stream<DynamicNode> all() {
      return Stream.<DynamicNode>of(
              dynamicTest("entity_read_hitsAndFollowsChanges", this::entity),
              dynamicTest("collection_read_hitsAndFollowsChanges", this::collection),
              dynamicTest("naturalId_read_hitsAndFollowsChanges", this::naturalId),
              dynamicTest("compositeId_read_hitsAndSharesNothing", this::compositeId),
              dynamicTest("query_paged_hitsAndFollowsChanges", this::pagedQuery),
              dynamicTest("bulkUpdate_committed_invalidates", this::bulkUpdate),
              dynamicTest("everything_noRoom_worksUncached", this::noRoom))
          .onClose(orm::close);
    }

    private void entity() {
      orm.persist(new Book(1, 10), new Author(1, 10));
      Function<Session, List<Integer>> both =
          session ->
              List.of(session.find(Book.class, 1L).price, session.find(Author.class, 1L).sales);
      assertThat(orm.readCached(both)).containsExactly(10, 10);
      var books = orm.region(layout.prefix.isEmpty() ? "books" : layout.prefix + ".books");
      assertThat(books.containsKey(1L)).isEqualTo(layout.wiring == Wiring.SIMPLE_KEYS);
      if (updatable) {
        orm.write(
            session -> {
              session.find(Book.class, 1L).price = 20;
              session.find(Author.class, 1L).sales = 30;
            });
        assertThat(orm.readCached(both)).containsExactly(20, 30);
      }
      remove(1);
      assertThat(orm.<Book>read(session -> session.find(Book.class, 1L))).isNull();
    }

    private void collection() {
      orm.persist(new Book(2, 10));
      assertThat(orm.<Set<Integer>>readCached(session -> pastPrices(session, 2)))
          .containsExactly(10);
      if (updatable) {
        orm.write(session -> session.find(Book.class, 2L).pastPrices.add(20));
        assertThat(orm.<Set<Integer>>readCached(session -> pastPrices(session, 2)))
            .containsOnly(10, 20);
      }
    }

    private void naturalId() {
      orm.persist(new Book(3, 10));
      assertThat(orm.readCached(session -> byIsbn(session, "isbn-3")).id).isEqualTo(3);
      if (updatable) {
        orm.write(session -> session.find(Book.class, 3L).isbn = "reissued");
        assertThat(orm.readCached(session -> byIsbn(session, "reissued")).id).isEqualTo(3);
      } else {
        remove(3);
      }
      assertThat(orm.<Book>read(session -> byIsbn(session, "isbn-3"))).isNull();
    }

    private void compositeId() {
      orm.persist(
          new Edition(new Edition.Key(4, "uk"), "cloth"),
          new Edition(new Edition.Key(4, "us"), "paper"));
      Edition changedByItsReader = edition("uk");
      changedByItsReader.cover[0] = 9;
      changedByItsReader.binding.material = "glue";

      Edition edition = edition("uk");

      assertThat(edition.cover).containsExactly(1, 2, 3);
      assertThat(edition.published).isEqualTo(Edition.PUBLISHED);
      assertThat(edition.binding.material).isEqualTo("cloth");
      assertThat(edition("us").binding.material).isEqualTo("paper");
    }

    private void pagedQuery() {
      orm.persist(new Book(50, 5), new Book(51, 5), new Book(52, 5), new Book(53, 5));
      assertThat(orm.<List<Long>>readCached(session -> page(session, 5, 0)))
          .containsExactly(50L, 51L);
      assertThat(orm.<List<Long>>readCached(session -> page(session, 5, 2)))
          .containsExactly(52L, 53L);
      remove(50);
      assertThat(orm.<List<Long>>readCached(session -> page(session, 5, 0)))
          .containsExactly(51L, 52L);
      assertThat(orm.<List<Long>>readCached(session -> page(session, 5, 2))).containsExactly(53L);
    }

    private void bulkUpdate() {
      orm.persist(new Book(6, 10));
      assertThat(orm.readCached(session -> session.find(Book.class, 6L)).price).isEqualTo(10);
      orm.write(
          session ->
              session
                  .createMutationQuery("update Book set price = 20 where id = 6")
                  .executeUpdate());
      assertThat(orm.readCached(session -> session.find(Book.class, 6L)).price).isEqualTo(20);
    }

    private void noRoom() {
      orm.factory.getCache().evictAllRegions();
      orm.fill();

      orm.persist(new Book(7, 7));
      assertThat(orm.<Set<Integer>>read(session -> pastPrices(session, 7))).containsExactly(7);
      assertThat(orm.read(session -> byIsbn(session, "isbn-7")).id).isEqualTo(7);
      assertThat(orm.<List<Long>>read(session -> page(session, 7, 0))).containsExactly(7L);
      if (updatable) {
        orm.write(session -> session.find(Book.class, 7L).price = 8);
        assertThat(orm.read(session -> session.find(Book.class, 7L)).price).isEqualTo(8);
      }
      remove(7);

      assertThat(orm.<List<Long>>read(session -> page(session, 7, 0))).isEmpty();
      assertThat(orm.manager.info().refusedWrites()).isPositive();
    }

    private void remove(long id) {
      orm.write(session -> session.remove(session.find(Book.class, id)));
    }

    private Edition edition(String market) {
      return orm.readCached(session -> session.find(Edition.class, new Edition.Key(4, market)));
    }

    private static Set<Integer> pastPrices(Session session, long id) {
      return Set.copyOf(session.find(Book.class, id).pastPrices);
    }

    private static Book byIsbn(Session session, String isbn) {
      return session.bySimpleNaturalId(Book.class).load(isbn);
    }

    private static List<Long> page(Session session, int price, int first) {
      return session
          .createQuery("from Book where price = :price order by id", Book.class)
          .setParameter("price", price)
          .setFirstResult(first)
          .setMaxResults(2)
          .setCacheable(true)
          .list()
          .stream()
          .map(book -> book.id)
          .toList();
    }
  }
}
