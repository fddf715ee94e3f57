/** Measurements of very large, very many and very unlucky caches. */
@NullMarked
package io.ebbcache.stress.scale;

import org.jspecify.annotations.NullMarked;
