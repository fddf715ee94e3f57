/** The benchmarks' command line. */
@NullMarked
package io.ebbcache.benchmarks;

import org.jspecify.annotations.NullMarked;
