/** Gets commands to the right server and their replies back, and never sends one twice. */
@NullMarked
package io.ebbcache.redis.client;

import org.jspecify.annotations.NullMarked;
