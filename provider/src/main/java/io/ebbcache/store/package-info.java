/** The narrow interface between the JCache layer and a store. It names no JCache type. */
@NullMarked
package io.ebbcache.store;

import org.jspecify.annotations.NullMarked;
