package io.ebbcache.benchmarks.redis;

import io.ebbcache.benchmarks.contestant.Payload;

/** The rows of the report. */
enum Work {
  GET("get, text"),
  GET_ORDER("get, order"),
  PUT("put, text"),
  PUT_ORDER("put, order"),
  INVOKE("invoke"),
  GET_ALL("getAll, 100 keys"),
  PUT_ALL("putAll, 100 keys"),
  REMOVE_KEYS("removeAll, 100 keys"),
  REMOVE_ALL("removeAll, whole cache"),
  CLEAR("clear");

  final String label;

  Work(String label) {
    this.label = label;
  }

  Object value(int id) {
    return this == GET_ORDER || this == PUT_ORDER
        ? Payload.SMALL_ORDER.create(id)
        : "%0100d".formatted(id);
  }

  boolean isGet() {
    return this == GET || this == GET_ORDER;
  }

  boolean isPut() {
    return this == PUT || this == PUT_ORDER;
  }

  /** Returns whether a turn lasts until the entries are gone, and not for a set time. */
  boolean removes() {
    return this == REMOVE_KEYS || emptiesACache();
  }

  boolean emptiesACache() {
    return this == REMOVE_ALL || this == CLEAR;
  }
}
