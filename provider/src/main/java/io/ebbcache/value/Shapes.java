package io.ebbcache.value;

import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Chooses the shape of each class. */
final class Shapes {
  private static final PerClass<Shape> SHAPES = new PerClass<>(Shapes::choose);

  private Shapes() {}

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  /** Tells whether the value's class alone shows that it needs no copy. */
  static boolean isShared(@Nullable Object value) {
    return value == null || Immutables.isCommon(value) || of(value.getClass()) == Shape.SHARED;
  }

  private static Shape choose(Class<?> type) {
    if (HibernateMetadata.isShared(type) || Immutables.always(type)) {
      return Shape.SHARED;
    }
    Shape known = Layout.isJdk(type) || type.isArray() ? JdkShapes.find(type) : null;
    if (known != null) {
      return known;
    }
    Layout layout = Layout.of(type);
    if (!Serializable.class.isAssignableFrom(type)) {
      return layout.closed().isEmpty() && Immutables.shallowly(type)
          ? RebuiltShape.sharedOnly(layout.fields().toArray(Field[]::new))
          : Shape.REFUSED;
    }
    if (Hooks.customizeWriting(type)
        || layout.closed().stream().anyMatch(Immutables::isSerialized)) {
      return Shape.SERIALIZED;
    }
    try {
      if (type.isRecord()) {
        return Hooks.customizeReading(type) ? Shape.SERIALIZED : RebuiltShape.ofRecord(type);
      }
      Constructor<?> constructor = Hooks.constructor(type);
      return constructor == null ? Shape.SERIALIZED : new FieldShape(type, constructor);
    } catch (ReflectiveOperationException e) {
      return Shape.SERIALIZED;
    }
  }
}
