/** Builds the same cache on Ebb and on each peer, and checks that it is the same. */
@NullMarked
package io.ebbcache.benchmarks.contestant;

import org.jspecify.annotations.NullMarked;
