package io.ebbcache.redis.store;

import io.ebbcache.Info;
import io.ebbcache.MaxmemoryPolicy;
import io.ebbcache.redis.client.Request;
import io.ebbcache.redis.client.Servers;
import io.ebbcache.settings.RedisUri.Address;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import javax.cache.CacheException;
import redis.clients.jedis.Protocol.Command;

/** The primaries' INFO, summed. It never fails, since monitoring is needed most in an outage. */
final class ServerFigures {
  /** Long enough that one scrape of many meters, or a burst of refusals, asks the server once. */
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final Servers servers;
  private final String database;
  private final ReentrantLock lock = new ReentrantLock();
  private List<Map<String, String>> reports = List.of();
  private Info.Source source = Info.Source.SILENT_SERVER;
  private long askedAt = System.nanoTime() - FRESH_NANOS;

  ServerFigures(Servers servers, int database) {
    this.servers = servers;
    this.database = "db" + database;
  }

  Info info(long hits, long misses, long refusedWrites) {
    lock.lock();
    try {
      if (System.nanoTime() - askedAt >= FRESH_NANOS) {
        ask();
      }
      return new Info(
          (long) sum("used_memory"),
          (long) sum("maxmemory"),
          0,
          policy(),
          (long) sum("keys"),
          (long) sum("expires"),
          hits,
          misses,
          (long) sum("expired_keys"),
          (long) sum("evicted_keys"),
          refusedWrites,
          sum("expired_stale_perc") / Math.max(1, reports.size()),
          Duration.ofMillis((long) sum("expire_cycle_cpu_milliseconds")),
          source);
    } finally {
      lock.unlock();
    }
  }

  private void ask() {
    try {
      List<Map<String, String>> fresh = new ArrayList<>();
      for (Address primary : servers.primaries()) {
        fresh.add(parse(Request.text(servers.runOn(primary, Request.of(Command.INFO)).bulk())));
      }
      reports = fresh;
      source = Info.Source.SERVER;
    } catch (CacheException outage) {
      source = Info.Source.SILENT_SERVER;
    }
    askedAt = System.nanoTime();
  }

  /** Reads {@code name:value} lines, and {@code db0:keys=1,expires=0} as fields of their own. */
  private Map<String, String> parse(String info) {
    Map<String, String> fields = new HashMap<>();
    addPairs(info.lines().toList(), ':', fields);
    addPairs(Arrays.asList(fields.getOrDefault(database, "").split(",")), '=', fields);
    return fields;
  }

  private static void addPairs(List<String> pairs, char separator, Map<String, String> fields) {
    for (String pair : pairs) {
      int at = pair.indexOf(separator);
      if (at > 0) {
        fields.put(pair.substring(0, at), pair.substring(at + 1));
      }
    }
  }

  private double sum(String field) {
    return reports.stream()
        .mapToDouble(report -> Double.parseDouble(report.getOrDefault(field, "0")))
        .sum();
  }

  private MaxmemoryPolicy policy() {
    String name = reports.isEmpty() ? null : reports.get(0).get("maxmemory_policy");
    return Arrays.stream(MaxmemoryPolicy.values())
        .filter(policy -> policy.toString().equals(name))
        .findFirst()
        .orElse(MaxmemoryPolicy.NOEVICTION);
  }
}
