/** Every operation, from many threads, for minutes on end. */
@NullMarked
package io.ebbcache.stress.soak;

import org.jspecify.annotations.NullMarked;
