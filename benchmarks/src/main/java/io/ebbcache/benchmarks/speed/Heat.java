package io.ebbcache.benchmarks.speed;

import io.ebbcache.benchmarks.contestant.Contestant;

/** One contestant's turn at one row, which takes one fork. */
record Heat(Row row, int threads, int round, Contestant contestant) {}
