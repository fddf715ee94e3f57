/** The near cache: copies on this node's heap, dropped when the server says that they changed. */
@NullMarked
package io.ebbcache.redis.near;

import org.jspecify.annotations.NullMarked;
