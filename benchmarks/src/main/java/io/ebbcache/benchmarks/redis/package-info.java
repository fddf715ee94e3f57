/** Times the store on Redis beside Redisson and the bare commands, on a server of its own. */
@NullMarked
package io.ebbcache.benchmarks.redis;

import org.jspecify.annotations.NullMarked;
