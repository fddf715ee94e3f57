/** Copies and weighs the application's objects. */
@NullMarked
package io.ebbcache.value;

import org.jspecify.annotations.NullMarked;
