package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.CacheSpec;
import io.ebbcache.benchmarks.contestant.Contestant;
import io.ebbcache.benchmarks.contestant.Payload;
import org.jspecify.annotations.Nullable;

/**
 * One line of the report: a piece of work on one configuration.
 *
 * @param method the name of the JMH method that does the work
 * @param keys how many distinct keys are in play
 * @param slowness how many times longer than usual the work needs to warm up
 * @param peersFrom for work that only Ebb can do, the row whose peers it is compared with
 */
record Row(
    String id,
    String label,
    Kind kind,
    String method,
    CacheSpec spec,
    int keys,
    Payload payload,
    int slowness,
    @Nullable Row peersFrom) {
  static final int USUAL_KEYS = 50_000;

  /** Returns a row whose keys all fit, with room to spare. */
  static Row of(Kind kind, String id, String method, String label) {
    return new Row(
        id,
        label,
        kind,
        method,
        CacheSpec.entries(2 * USUAL_KEYS),
        USUAL_KEYS,
        Payload.TEXT,
        1,
        null);
  }

  Row on(CacheSpec other) {
    return new Row(id, label, kind, method, other, keys, payload, slowness, peersFrom);
  }

  Row holding(int count, Payload values) {
    return new Row(id, label, kind, method, spec, count, values, slowness, peersFrom);
  }

  Row slower(int factor) {
    return new Row(id, label, kind, method, spec, keys, payload, factor, peersFrom);
  }

  /** Returns the same work on a configuration that only Ebb has. */
  Row variant(Kind section, String name, String description, CacheSpec other) {
    return new Row(name, description, section, method, other, keys, payload, slowness, this);
  }

  boolean isOpenTo(Contestant contestant) {
    return peersFrom == null || contestant == Contestant.EBB;
  }

  /** Returns whether the row is among those that are run in most rounds, and charted. */
  boolean isHeadline() {
    return kind == Kind.CORE || (kind == Kind.BY_VALUE && payload == Payload.SMALL_ORDER);
  }
}
