package io.ebbcache.concurrency;

import javax.cache.processor.EntryProcessor;

/** The entry processors that these tests share. */
final class Processors {
  private Processors() {}

  static <K, V> EntryProcessor<K, V, Void> setting(V value) {
    return (entry, arguments) -> {
      entry.setValue(value);
      return null;
    };
  }

  /** Adds one to the value, which starts at 0, and returns the sum. */
  static <K> EntryProcessor<K, Integer, Integer> incrementing() {
    return (entry, arguments) -> {
      int sum = (entry.exists() ? entry.getValue() : 0) + 1;
      entry.setValue(sum);
      return sum;
    };
  }
}
