/** Replays public access traces, and reports each policy's hit ratio. */
@NullMarked
package io.ebbcache.benchmarks.replay;

import org.jspecify.annotations.NullMarked;
