package io.ebbcache.store;

/**
 * What a store holds, and what it takes to keep it clean.
 *
 * @param expires the entries that have a deadline
 * @param staleShare the estimated share of those, from 0 to 1, that is past it
 * @param cycleNanos the time spent on active expiry
 */
public record Usage(long bytes, long entries, long expires, double staleShare, long cycleNanos) {}
