/** Ebb's public API: what it offers beyond JCache. The packages below this one are internal. */
@NullMarked
package io.ebbcache;

import org.jspecify.annotations.NullMarked;
