/**
 * Spring Boot auto-configuration. One jar serves Boot 3.5 and 4, so a Boot type that moved between
 * them is only ever named in a string.
 */
@NullMarked
package io.ebbcache.spring;

import org.jspecify.annotations.NullMarked;
