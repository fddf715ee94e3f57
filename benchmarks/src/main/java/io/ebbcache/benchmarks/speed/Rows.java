package io.ebbcache.benchmarks.speed;

import static io.ebbcache.benchmarks.contestant.Payload.LARGE_ORDER;
import static io.ebbcache.benchmarks.contestant.Payload.SMALL_ORDER;
import static io.ebbcache.benchmarks.contestant.Payload.TEXT;
import static io.ebbcache.benchmarks.speed.Kind.BY_VALUE;
import static io.ebbcache.benchmarks.speed.Kind.CORE;
import static io.ebbcache.benchmarks.speed.Kind.MEMORY;
import static io.ebbcache.benchmarks.speed.Kind.OTHER;
import static io.ebbcache.benchmarks.speed.Kind.POLICY;
import static io.ebbcache.benchmarks.speed.Kind.STARTUP;
import static io.ebbcache.benchmarks.speed.Row.USUAL_KEYS;

import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.benchmarks.contestant.CacheSpec;
import io.ebbcache.benchmarks.contestant.CacheSpec.Expiry;
import io.ebbcache.benchmarks.contestant.CacheSpec.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The whole matrix, in the order in which it is run. */
final class Rows {
  private static final CacheSpec ROOMY = CacheSpec.entries(2 * USUAL_KEYS);
  private static final CacheSpec TIGHT = CacheSpec.entries(USUAL_KEYS / 10);
  private static final CacheSpec COPYING = ROOMY.with(Feature.BY_VALUE);

  private static final Row GET = Row.of(CORE, "get-ttl", "get", "get, with a TTL");
  private static final Row CHURN =
      Row.of(CORE, "churn", "getOrPut", "get, then put on a miss, evicting").on(TIGHT);

  static final List<Row> ALL =
      Stream.of(core(), policies(), byValue(), other(), oneOff())
          .flatMap(Function.identity())
          .toList();

  private Rows() {}

  static Row byId(String id) {
    return ALL.stream().filter(row -> row.id().equals(id)).findFirst().orElseThrow();
  }

  private static Stream<Row> core() {
    return Stream.of(
        Row.of(CORE, "get", "get", "get, eternal").on(ROOMY.with(Expiry.ETERNAL)),
        GET,
        Row.of(CORE, "put", "put", "put"),
        Row.of(CORE, "mixed", "mixed", "75% get, 25% put"),
        Row.of(CORE, "invoke", "invoke", "invoke that only reads"),
        CHURN);
  }

  private static Stream<Row> policies() {
    return Stream.concat(
        Arrays.stream(MaxmemoryPolicy.values())
            .filter(policy -> policy != TIGHT.policy())
            .map(policy -> under(policy, CHURN, "get or put")),
        Stream.of(MaxmemoryPolicy.ALLKEYS_LFU, MaxmemoryPolicy.ALLKEYS_ADAPTIVE)
            .map(policy -> under(policy, GET, "get")));
  }

  private static Row under(MaxmemoryPolicy policy, Row row, String work) {
    return row.variant(
        POLICY, row.id() + "-" + policy, work + ", " + policy, row.spec().with(policy));
  }

  private static Stream<Row> byValue() {
    return Stream.of(
            Row.of(BY_VALUE, "value-get", "get", "get of a small order, by value")
                .holding(USUAL_KEYS, SMALL_ORDER),
            Row.of(BY_VALUE, "value-put", "put", "put of a small order, by value")
                .holding(USUAL_KEYS, SMALL_ORDER),
            Row.of(BY_VALUE, "value-get-large", "get", "get of a large order, by value")
                .holding(1_000, LARGE_ORDER),
            Row.of(BY_VALUE, "value-put-large", "put", "put of a large order, by value")
                .holding(1_000, LARGE_ORDER))
        .map(row -> row.on(COPYING));
  }

  private static Stream<Row> other() {
    return Stream.of(
        Row.of(OTHER, "miss", "miss", "get of an absent key"),
        Row.of(OTHER, "remove", "removeAndPut", "remove, then put"),
        Row.of(OTHER, "get-all", "getAll", "getAll of 16 keys"),
        Row.of(OTHER, "put-all", "putAll", "putAll of 16 entries"),
        Row.of(OTHER, "iterate", "iterate", "one step of an iterator"),
        Row.of(OTHER, "read-through", "get", "read-through get, evicting")
            .on(TIGHT.with(Feature.READ_THROUGH)),
        Row.of(OTHER, "listener", "put", "put, with a synchronous listener")
            .on(ROOMY.with(Feature.LISTENER)),
        Row.of(OTHER, "statistics", "mixed", "75% get, 25% put, with statistics")
            .on(ROOMY.with(Feature.STATISTICS)),
        Row.of(OTHER, "get-tti", "get", "get, with access-based expiry")
            .on(ROOMY.with(Expiry.AFTER_ACCESS)),
        Row.of(OTHER, "bytes", "getOrPut", "get or put of a string, byte limit")
            .on(CacheSpec.bytes(5_000_000)),
        Row.of(OTHER, "bytes-order", "getOrPut", "get or put of a small order, byte limit")
            .on(CacheSpec.bytes(3_000_000))
            .holding(USUAL_KEYS, SMALL_ORDER),
        Row.of(OTHER, "get-1k", "get", "get, 1,000 entries")
            .on(CacheSpec.entries(2_000))
            .holding(1_000, TEXT),
        Row.of(OTHER, "get-5m", "get", "get, 5M entries")
            .on(CacheSpec.entries(6_000_000))
            .holding(5_000_000, TEXT),
        Row.of(OTHER, "spring", "cacheable", "Spring @Cacheable hit").slower(2),
        Row.of(OTHER, "hibernate", "find", "Hibernate find in a new session")
            .holding(1_000, TEXT)
            .slower(5));
  }

  private static Stream<Row> oneOff() {
    Row memory =
        Row.of(MEMORY, "memory", "footprint", "1M entries, TTL, count limit")
            .on(CacheSpec.entries(1_000_000))
            .holding(1_000_000, TEXT);
    return Stream.of(
        Row.of(STARTUP, "startup", "startup", "provider, manager, cache, put and get"),
        memory,
        memory.variant(
            MEMORY, "memory-bytes", "1M entries, TTL, byte limit", CacheSpec.bytes(2_000_000_000)));
  }
}
