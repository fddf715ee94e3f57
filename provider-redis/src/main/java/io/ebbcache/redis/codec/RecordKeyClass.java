package io.ebbcache.redis.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record: its components in their order, rebuilt through the canonical constructor. */
final class RecordKeyClass extends KeyClass {
  private final List<Field> fields = new ArrayList<>();
  private final Constructor<?> constructor;
  private final boolean ownEquals;

  RecordKeyClass(Class<?> type) throws ReflectiveOperationException {
    for (RecordComponent component : type.getRecordComponents()) {
      fields.add(opened(type.getDeclaredField(component.getName()), type));
    }
    Class<?>[] parameters = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
    this.constructor = opened(type.getDeclaredConstructor(parameters), type);
    this.ownEquals = !Modifier.isFinal(equalsOf(type).getModifiers()); // The compiler's is final.
  }

  @Override
  List<Field> fields() {
    return fields;
  }

  @Override
  Object build(List<@Nullable Object> values) throws ReflectiveOperationException {
    return constructor.newInstance(values.toArray());
  }

  @Override
  void requireFieldsDecideEquality(Object key) {
    if (ownEquals) {
      requireEveryFieldCounts(key);
    }
  }

  @Override
  Object variant(Object key, Field field, @Nullable Object value)
      throws ReflectiveOperationException {
    List<@Nullable Object> values = values(key);
    values.set(fields.indexOf(field), value);
    return build(values);
  }
}
