/** The store on the heap: table, expiry cycle, memory budget and eviction. */
@NullMarked
package io.ebbcache.store.heap;

import org.jspecify.annotations.NullMarked;
