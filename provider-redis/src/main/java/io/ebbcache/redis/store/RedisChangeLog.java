package io.ebbcache.redis.store;

import static io.ebbcache.redis.client.Request.bytes;

import io.ebbcache.redis.client.Servers;
import io.ebbcache.store.ChangeLog;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.zip.CRC32;

/**
 * A change log in one hash, so that the server can lose it only as a whole. Each field holds a time
 * in microseconds, and is named "all" or by the CRC-32 of an entry's name. This is stored data.
 */
record RedisChangeLog<K>(Servers servers, Format<K, ?> format) implements ChangeLog<K> {
  private static final int FIELDS = 1024;
  private static final String ALL = "all";

  @Override
  public void open() {
    call(ALL, false);
  }

  @Override
  public void record(K key) {
    call(fieldOf(key), true);
  }

  @Override
  public void recordAll() {
    call(ALL, true);
  }

  @Override
  public Duration age(K key) {
    return Duration.of(call(fieldOf(key), false), ChronoUnit.MICROS);
  }

  private String fieldOf(K key) {
    var checksum = new CRC32();
    checksum.update(format.nameOf(key));
    return Long.toString(checksum.getValue() % FIELDS);
  }

  private long call(String field, boolean records) {
    byte[] log = format.names.changeLog;
    return servers.run(Scripts.CHANGES.call(1, log, bytes(field), Scripts.flag(records))).number();
  }
}
