package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Contestant;
import javax.cache.Cache;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The row and the contestant that a fork was started for. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Entrant {
  @Param("get")
  String rowId;

  @Param("EBB")
  Contestant contestant;

  Row row;
  private Cache<Object, Object> cache;

  @Setup
  public void findRow() {
    row = Rows.byId(rowId);
  }

  /** Creates the fork's one cache. */
  Cache<Object, Object> createCache() {
    cache = contestant.create(row.spec());
    return cache;
  }

  /** Ends the provider's threads, which would keep the fork alive. */
  @TearDown
  public void close() {
    cache.getCacheManager().close();
  }
}
