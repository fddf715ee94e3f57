package io.ebbcache.value;

/** Counts what an object holds in fields that reflection cannot read. */
interface Contents {
  /** There is nothing to count. */
  Contents NONE = (owner, tally) -> {};

  /** There is something, and no way to see it. */
  Contents OPAQUE = (owner, tally) -> tally.add(Tally.OPAQUE_BYTES);

  void count(Object owner, Tally tally);
}
