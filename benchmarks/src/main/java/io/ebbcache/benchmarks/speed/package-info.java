/** Times the contestants in turns with JMH, and reports the figures against Ebb's targets. */
@NullMarked
package io.ebbcache.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
