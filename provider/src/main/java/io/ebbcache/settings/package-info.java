/** Turns text into validated, immutable settings. */
@NullMarked
package io.ebbcache.settings;

import org.jspecify.annotations.NullMarked;
