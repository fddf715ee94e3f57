package io.ebbcache.redis.store;

import static java.util.Objects.requireNonNull;

import io.ebbcache.redis.near.Primary.Fetched;
import io.ebbcache.store.Cursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a cache's entries a page at a time, and reads one again if its life has run out since. */
final class RedisCursor<K, V> implements Cursor<K, V> {
  private static final int PAGE = 100;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Row(byte[] name, Fetched entry, long askedAt) {
    boolean mayHaveExpired() {
      return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - askedAt) + 1 >= entry.millis();
    }
  }

  private final Scan scan;
  private final Entries<K, V> entries;
  private final Format<K, V> format;
  private final Deque<byte[]> unread = new ArrayDeque<>();
  private final Deque<Row> page = new ArrayDeque<>();
  private @Nullable Row here;

  RedisCursor(Scan scan, Entries<K, V> entries, Format<K, V> format) {
    this.scan = scan;
    this.entries = entries;
    this.format = format;
  }

  @Override
  public boolean advance() {
    while (!page.isEmpty() || !unread.isEmpty() || !scan.isOver()) {
      if (!page.isEmpty()) {
        Row row = page.element();
        here = row.mayHaveExpired() ? fetch(List.of(row.name())).poll() : row;
        page.remove();
        if (here != null) {
          return true;
        }
      } else if (!unread.isEmpty()) {
        List<byte[]> names = unread.stream().limit(PAGE).toList();
        page.addAll(fetch(names));
        names.forEach(name -> unread.remove());
      } else {
        unread.addAll(scan.nextDistinct());
      }
    }
    return false;
  }

  private Deque<Row> fetch(List<byte[]> names) {
    long now = System.nanoTime();
    var fetched = entries.fetch(names);
    Deque<Row> rows = new ArrayDeque<>();
    for (int i = 0; i < names.size(); i++) {
      Fetched entry = fetched.get(i);
      if (entry != null) {
        rows.add(new Row(names.get(i), entry, now));
      }
    }
    return rows;
  }

  @Override
  public K key() {
    return format.keyOf(requireNonNull(here).name());
  }

  @Override
  public V read() {
    Row row = requireNonNull(here);
    entries.access(row.name(), row.entry().stored());
    return format.valueOf(row.entry().stored());
  }
}
