package io.ebbcache.redis.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one key as {@link KeyWriter} wrote it. */
final class KeyReader {
  private static final Map<String, Class<?>> PRIMITIVE_ARRAYS =
      Map.of(
          "booleans", boolean.class,
          "chars", char.class,
          "shorts", short.class,
          "ints", int.class,
          "longs", long.class,
          "floats", float.class,
          "doubles", double.class);

  private final AllowList allowList;
  private final String text;
  private int position;
  private int depth = -1;

  KeyReader(AllowList allowList, String text) {
    this.allowList = allowList;
    this.text = text;
  }

  @Nullable Object read() throws ReflectiveOperationException {
    check(text.length() <= CanonicalCodec.MAX_CHARS, "a shorter key");
    Object key = item(Object.class);
    check(position == text.length(), "the end");
    return key;
  }

  private @Nullable Object item(Class<?> slot) throws ReflectiveOperationException {
    String tag = upTo('(');
    expect("(");
    check(++depth <= CanonicalCodec.MAX_DEPTH || tag.equals("null"), "less nesting");
    Object part = content(tag, slot);
    depth--;
    expect(")");
    return part;
  }

  private @Nullable Object content(String tag, Class<?> slot) throws ReflectiveOperationException {
    Scalar<?> scalar = Scalar.tagged(tag);
    if (scalar != null) {
      return scalar.value(upTo(')'), slot);
    }
    Class<?> primitive = PRIMITIVE_ARRAYS.get(tag);
    if (primitive != null) {
      return array(primitive);
    }
    return switch (tag) {
      case "null" -> null;
      case "class" -> allowList.load(upTo(')'));
      case "optional" -> Optional.ofNullable(item(Object.class));
      case "array" -> array(slot.isArray() ? slot.getComponentType() : Object.class);
      case "list" -> items(Object.class);
      case "set" -> new LinkedHashSet<>(items(Object.class));
      case "map" -> map();
      default -> {
        check(tag.startsWith("@"), "a known tag");
        Class<?> type = allowList.load(tag.substring(1));
        allowList.require(type);
        yield type.isEnum() ? constant(type) : object(KeyClass.of(type));
      }
    };
  }

  private List<@Nullable Object> items(Class<?> slot) throws ReflectiveOperationException {
    List<@Nullable Object> items = new ArrayList<>();
    while (hasNext(items.isEmpty())) {
      items.add(item(slot));
    }
    return items;
  }

  private Object array(Class<?> component) throws ReflectiveOperationException {
    List<@Nullable Object> items = items(component);
    Object array = Array.newInstance(component, items.size());
    for (int i = 0; i < items.size(); i++) {
      Array.set(array, i, items.get(i));
    }
    return array;
  }

  private Object map() throws ReflectiveOperationException {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    while (hasNext(map.isEmpty())) {
      Object key = item(Object.class);
      expect("=");
      map.put(key, item(Object.class));
    }
    return map;
  }

  private Object constant(Class<?> type) {
    String name = upTo(')');
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> ((Enum<?>) constant).name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(type.getName() + " has no " + name));
  }

  private Object object(KeyClass keyClass) throws ReflectiveOperationException {
    List<@Nullable Object> values = new ArrayList<>();
    for (Field field : keyClass.fields()) {
      expect((values.isEmpty() ? "" : ",") + field.getName() + '=');
      values.add(item(field.getType()));
    }
    return keyClass.build(values);
  }

  private boolean hasNext(boolean first) {
    if (text.startsWith(")", position)) {
      return false;
    }
    expect(first ? "" : ",");
    return true;
  }

  private String upTo(char end) {
    int from = position;
    int to = text.indexOf(end, from);
    check(to >= 0, "a parenthesis");
    position = to;
    return text.substring(from, to);
  }

  private void expect(String expected) {
    check(text.startsWith(expected, position), expected);
    position += expected.length();
  }

  private void check(boolean holds, String expected) {
    if (!holds) {
      throw new IllegalArgumentException("expected " + expected + " at character " + position);
    }
  }
}
