/** A cache's entries as keys on a server: their format, their commands and their leases. */
@NullMarked
package io.ebbcache.redis.store;

import org.jspecify.annotations.NullMarked;
