/** The lock-free read under jcstress. */
@NullMarked
package io.ebbcache.stress.races;

import org.jspecify.annotations.NullMarked;
