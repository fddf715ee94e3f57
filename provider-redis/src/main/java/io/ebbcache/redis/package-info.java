/** The public API of the store on Redis or Valkey. */
@NullMarked
package io.ebbcache.redis;

import org.jspecify.annotations.NullMarked;
