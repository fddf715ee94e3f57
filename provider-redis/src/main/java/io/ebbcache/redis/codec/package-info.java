/** The default codecs. What they write is stored data, which later releases must read. */
@NullMarked
package io.ebbcache.redis.codec;

import org.jspecify.annotations.NullMarked;
