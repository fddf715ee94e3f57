package io.ebbcache.redis.codec;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.springframework.cache.interceptor.SimpleKey;

/**
 * Keys from a space so small that many are equal or nearly so. One seed decides what a key equals,
 * and another how it is built: its collection classes and their order.
 */
@SuppressWarnings("JdkObsolete")
final class RandomKeys {
  private static final String ALPHABET = "a#~(),=@?\ud83d\ude00";

  record Pair(Object left, Object right) {}

  private final Random meaning;
  private final Random form;

  RandomKeys(long meaning, long form) {
    this.meaning = new Random(meaning);
    this.form = new Random(form);
  }

  Object next() {
    return next(3);
  }

  private Object next(int depth) {
    return switch (meaning.nextInt(depth == 0 ? 10 : 16)) {
      case 0, 1 -> text();
      case 2 -> meaning.nextInt(3);
      case 3 -> (long) meaning.nextInt(3);
      case 4 -> List.of(0.0, -0.0, Double.NaN, 0.1, Double.MIN_VALUE).get(meaning.nextInt(5));
      case 5 -> BigDecimal.valueOf(meaning.nextInt(3) * 10L, meaning.nextInt(3) - 1);
      case 6 -> DayOfWeek.of(1 + meaning.nextInt(7));
      case 7 -> character();
      case 8 -> Instant.ofEpochSecond(meaning.nextInt(2), meaning.nextInt(2));
      case 9 -> Duration.ofNanos(meaning.nextInt(3) - 1);
      case 10 -> form.nextBoolean() ? parts(depth) : new LinkedList<>(parts(depth));
      case 11 -> set(parts(depth));
      case 12 -> map(parts(depth), depth);
      case 13 -> new Pair(part(depth), part(depth));
      case 14 -> Optional.ofNullable(part(depth));
      default -> new SimpleKey(parts(depth).toArray());
    };
  }

  private Object part(int depth) {
    return meaning.nextInt(10) == 0 ? null : next(depth - 1);
  }

  private List<Object> parts(int depth) {
    var parts = new ArrayList<>();
    for (int i = meaning.nextInt(4); i > 0; i--) {
      parts.add(part(depth));
    }
    return parts;
  }

  private Set<Object> set(List<Object> parts) {
    Collections.shuffle(parts, form);
    return form.nextBoolean() ? new LinkedHashSet<>(parts) : new HashSet<>(parts);
  }

  private Map<Object, Object> map(List<Object> keys, int depth) {
    var map = new HashMap<>();
    keys.forEach(key -> map.put(key, part(depth)));
    var shuffled = new LinkedHashMap<>();
    set(keys).forEach(key -> shuffled.put(key, map.get(key)));
    return form.nextBoolean() ? map : shuffled;
  }

  private String text() {
    var text = new StringBuilder();
    for (int i = meaning.nextInt(4); i > 0; i--) {
      text.append(character());
    }
    return text.toString();
  }

  private char character() {
    return ALPHABET.charAt(meaning.nextInt(ALPHABET.length()));
  }
}
