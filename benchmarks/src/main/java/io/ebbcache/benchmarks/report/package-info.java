/** Output that the commands share. */
@NullMarked
package io.ebbcache.benchmarks.report;

import org.jspecify.annotations.NullMarked;
