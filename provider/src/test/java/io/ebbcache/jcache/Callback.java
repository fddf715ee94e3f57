package io.ebbcache.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.ebbcache.EbbCache;
import io.ebbcache.EbbCacheManager;
import io.ebbcache.EbbConfiguration;
import io.ebbcache.jcache.Threads.Gate;
import io.ebbcache.jcache.Threads.Task;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Each way in which the application's code comes to run while its key is being written. */
enum Callback {
  PROCESSOR,
  LOADER_OF_GET,
  LOADER_OF_INVOKE,
  LOADER_OF_GET_ALL,
  LOADER_OF_LOAD_ALL,
  WRITER_OF_PUT,
  WRITER_OF_PUT_ALL,
  WEIGHER;

  /** The value that the callback's operation writes. */
  static final String VALUE = "computed";

  Host open(EbbCacheManager manager, String name) {
    return new Host(this, manager, name);
  }

  Host open(TestManagers managers, String... settings) {
    return open(managers.open(settings), "test");
  }

  /** A cache in which a test can run its own code as the callback. */
  static final class Host {
    final EbbCache<String, String> cache;
    private final Callback callback;
    private final Database database = new Database();
    private final Map<String, Runnable> bodies = new ConcurrentHashMap<>();

    private Host(Callback callback, EbbCacheManager manager, String name) {
      this.callback = callback;
      this.cache = TestManagers.create(manager, name, configuration());
      database.onKey = this::runBody;
    }

    private EbbConfiguration<String, String> configuration() {
      return switch (callback) {
        case PROCESSOR -> new EbbConfiguration<>();
        case WRITER_OF_PUT, WRITER_OF_PUT_ALL -> database.writeThrough();
        case WEIGHER ->
            new EbbConfiguration<String, String>()
                .setMaxmemory(1_000_000)
                .setWeigher(
                    (key, value) -> {
                      runBody(key);
                      return 1;
                    });
        default -> database.readThrough();
      };
    }

    private void runBody(String key) {
      Runnable body = bodies.remove(key);
      if (body != null) {
        database.rows.remove(key); // Later reads see only what the cache kept.
        body.run();
      }
    }

    /** Writes {@link #VALUE} to a key that is absent, and runs the body in the callback. */
    void write(String key, Runnable body) {
      bodies.put(key, body);
      database.rows.put(key, VALUE);
      switch (callback) {
        case PROCESSOR ->
            cache.invoke(
                key,
                (entry, arguments) -> {
                  runBody(key);
                  entry.setValue(VALUE);
                  return null;
                });
        case LOADER_OF_GET -> assertThat(cache.get(key)).isEqualTo(VALUE);
        case LOADER_OF_INVOKE -> cache.invoke(key, (entry, arguments) -> entry.getValue());
        case LOADER_OF_GET_ALL -> assertThat(cache.getAll(Set.of(key))).containsValue(VALUE);
        case LOADER_OF_LOAD_ALL -> Threads.loadAll(cache, Set.of(key), true).join();
        case WRITER_OF_PUT, WEIGHER -> cache.put(key, VALUE);
        case WRITER_OF_PUT_ALL -> cache.putAll(Map.of(key, VALUE));
      }
    }

    /** Starts such a write on another thread, and returns once its callback is at the gate. */
    Task<Object> stall(String key, Gate gate) {
      Task<Object> task = Threads.run(() -> write(key, gate::pass));
      gate.awaitArrival();
      return task;
    }
  }
}
