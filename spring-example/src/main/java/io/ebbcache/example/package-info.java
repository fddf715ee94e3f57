/** A small bookshop that caches through Ebb, with {@code @Cacheable} and through Hibernate. */
@NullMarked
package io.ebbcache.example;

import org.jspecify.annotations.NullMarked;
