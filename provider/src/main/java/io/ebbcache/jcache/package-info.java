/** JCache on top of a store: manager, cache, write pipeline, listeners, loading and JMX. */
@NullMarked
package io.ebbcache.jcache;

import org.jspecify.annotations.NullMarked;
