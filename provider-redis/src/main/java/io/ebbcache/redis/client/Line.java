package io.ebbcache.redis.client;

import java.io.InputStream;
import java.io.OutputStream;

/**
 * A connection that one thread may read while another writes.
 *
 * @param hangUp closes it without waiting, from any thread
 */
public record Line(InputStream in, OutputStream out, Runnable hangUp) {}
