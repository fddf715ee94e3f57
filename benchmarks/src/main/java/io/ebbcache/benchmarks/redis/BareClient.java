package io.ebbcache.benchmarks.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.util.SerializationUtils;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.resps.ScanResult;

/** The plainest commands for each operation, on ready bytes and a connection per thread. */
final class BareClient implements Client {
  private static final SetParams EXPIRING = SetParams.setParams().px(TTL.toMillis());
  private static final int KEYS_PER_SCAN = 1000;

  private final Queue<Jedis> opened = new ConcurrentLinkedQueue<>();

  @SuppressWarnings("ThreadLocalUsage") // The connections are this client's.
  private final ThreadLocal<Jedis> connection;

  BareClient(LocalServer server) {
    connection =
        ThreadLocal.withInitial(
            () -> {
              Jedis jedis = server.connect();
              opened.add(jedis);
              return jedis;
            });
  }

  @Override
  public Operations open(String name) {
    return new Commands("bare:" + name + ":");
  }

  @Override
  public Object prepare(Object value) {
    return value instanceof String text
        ? text.getBytes(UTF_8)
        : Objects.requireNonNull(SerializationUtils.serialize(value));
  }

  @Override
  public void close() {
    opened.forEach(Jedis::close);
  }

  private final class Commands implements Operations {
    private final String prefix;

    Commands(String prefix) {
      this.prefix = prefix;
    }

    @Override
    public @Nullable Object get(String key) {
      return connection.get().get(name(key));
    }

    @Override
    public void put(String key, Object value) {
      connection.get().set(name(key), (byte[]) value, EXPIRING);
    }

    @Override
    public void invoke(String key) {
      put(key, Objects.requireNonNull(get(key)));
    }

    @Override
    public int getAll(Set<String> keys) {
      return (int) connection.get().mget(names(keys)).stream().filter(Objects::nonNull).count();
    }

    @Override
    public void putAll(Map<String, Object> entries) {
      try (Pipeline pipeline = connection.get().pipelined()) {
        entries.forEach((key, value) -> pipeline.set(name(key), (byte[]) value, EXPIRING));
      }
    }

    @Override
    public void removeAll(Set<String> keys) {
      connection.get().unlink(names(keys));
    }

    @Override
    public void removeAll() {
      clear();
    }

    @Override
    public void clear() {
      Jedis jedis = connection.get();
      ScanParams own = new ScanParams().match(prefix + "*").count(KEYS_PER_SCAN);
      byte[] cursor = ScanParams.SCAN_POINTER_START_BINARY;
      ScanResult<byte[]> page;
      do {
        page = jedis.scan(cursor, own);
        if (!page.getResult().isEmpty()) {
          jedis.unlink(page.getResult().toArray(byte[][]::new));
        }
        cursor = page.getCursorAsBytes();
      } while (!page.isCompleteIteration());
    }

    private byte[] name(String key) {
      return (prefix + key).getBytes(UTF_8);
    }

    private byte[][] names(Set<String> keys) {
      return keys.stream().map(this::name).toArray(byte[][]::new);
    }
  }
}
