/** What the soak, the scale runs and the races share. */
@NullMarked
package io.ebbcache.stress;

import org.jspecify.annotations.NullMarked;
