package io.ebbcache.value;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary serializable class, copied field by field.
 *
 * <p>The assignments are composed into one method handle, {@code (copy, original, graph)}, which
 * the JIT compiles as if it were a copy constructor. Fields that can only hold immutable values are
 * assigned first, so that an object which a cycle puts into a hash table already has its id.
 */
final class FieldShape extends Shape {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
  private static final MethodType STEP =
      methodType(void.class, Object.class, Object.class, GraphCopy.class);

  private final Constructor<?> constructor;
  private final MethodHandle assign;
  private final @Nullable MethodHandle copyInOneStep;
  private final Field[] parts;
  private final boolean unmodifiable;
  private final List<ReadHook> readHooks = new ArrayList<>();
  private final @Nullable MethodHandle readResolve;

  FieldShape(Class<?> type, Constructor<?> constructor) throws ReflectiveOperationException {
    List<Field> fields =
        Layout.of(type).fields().stream().filter(Immutables::isSerialized).toList();
    List<MethodHandle> steps = new ArrayList<>();
    List<Field> unassigned = new ArrayList<>();
    for (Class<?> level : Layout.lineage(type)) {
      List<Field> own = fields.stream().filter(f -> f.getDeclaringClass() == level).toList();
      MethodHandle readObject = Hooks.readObject(level);
      if (readObject == null) {
        unassigned.addAll(own);
      } else {
        var hook = new ReadHook(readObject, assignAll(own));
        readHooks.add(hook);
        steps.add(assignAll(unassigned));
        steps.add(LOOKUP.bind(hook, "run", STEP));
        unassigned.clear();
      }
    }
    steps.add(assignAll(unassigned));
    this.constructor = constructor;
    this.assign = inOrder(steps);
    this.parts = fields.stream().filter(FieldShape::needsCopy).toArray(Field[]::new);
    this.unmodifiable = Immutables.shallowly(type);
    this.readResolve = Hooks.readResolve(type);
    boolean plain = readHooks.isEmpty() && readResolve == null && !unmodifiable;
    this.copyInOneStep = plain ? inOneStep(constructor, assign) : null;
  }

  @Override
  Object copy(Object original, GraphCopy graph) {
    try {
      return copyInOneStep == null
          ? super.copy(original, graph)
          : (Object) copyInOneStep.invokeExact(original, graph);
    } catch (Throwable e) {
      throw Uncopyable.because(e);
    }
  }

  @Override
  Object blank(Object original) {
    if (!readHooks.isEmpty() && needsRealStream()) {
      return PENDING;
    }
    try {
      return constructor.newInstance((Object[]) null);
    } catch (ReflectiveOperationException e) {
      throw Uncopyable.because(e);
    }
  }

  @Override
  @Nullable Object fill(Object original, Object blank, GraphCopy graph) {
    if (blank == PENDING) {
      return graph.serialize(original);
    }
    try {
      int changes = graph.changes();
      assign.invokeExact(blank, original, graph);
      if (unmodifiable && graph.changes() == changes) {
        return original;
      }
      return readResolve == null ? blank : (Object) readResolve.invokeExact(blank);
    } catch (Throwable e) {
      throw Uncopyable.because(e);
    }
  }

  @Override
  @Nullable Object[] parts(Object original) {
    return readHooks.isEmpty() ? Layout.read(parts, original) : super.parts(original);
  }

  private boolean needsRealStream() {
    for (ReadHook hook : readHooks) {
      if (hook.needsRealStream()) {
        return true;
      }
    }
    return false;
  }

  /** Composes {@code (original, graph) -> copy}: construct, remember, assign. */
  private static MethodHandle inOneStep(Constructor<?> constructor, MethodHandle assign)
      throws ReflectiveOperationException {
    MethodHandle construct =
        LOOKUP.findVirtual(
            Constructor.class, "newInstance", methodType(Object.class, Object[].class));
    MethodHandle remember =
        LOOKUP.findVirtual(GraphCopy.class, "remember", MethodType.genericMethodType(2));
    MethodType returningCopy = STEP.changeReturnType(Object.class);
    MethodHandle copy =
        MethodHandles.dropArgumentsToMatch(
            MethodHandles.identity(Object.class), 0, STEP.parameterList(), 0);
    MethodHandle first =
        MethodHandles.dropReturn(MethodHandles.permuteArguments(remember, returningCopy, 2, 1, 0));
    return MethodHandles.foldArguments(
        MethodHandles.foldArguments(copy, inOrder(List.of(first, assign))),
        MethodHandles.insertArguments(construct, 0, constructor, null));
  }

  private static boolean needsCopy(Field field) {
    return !Immutables.alwaysIn(field.getType());
  }

  private static MethodHandle assignAll(List<Field> fields) throws ReflectiveOperationException {
    List<MethodHandle> shared = new ArrayList<>();
    List<MethodHandle> copied = new ArrayList<>();
    for (Field field : fields) {
      MethodHandle get = erase(LOOKUP.unreflectGetter(field));
      MethodHandle set = erase(LOOKUP.unreflectSetter(field));
      if (needsCopy(field)) {
        MethodHandle copy =
            LOOKUP.findVirtual(GraphCopy.class, "copy", methodType(Object.class, Object.class));
        MethodHandle getCopy = MethodHandles.filterArguments(copy, 1, get);
        MethodHandle step = MethodHandles.collectArguments(set, 1, getCopy);
        copied.add(MethodHandles.permuteArguments(step, STEP, 0, 2, 1));
      } else {
        MethodHandle step = MethodHandles.filterArguments(set, 1, get);
        shared.add(MethodHandles.dropArguments(step, 2, GraphCopy.class));
      }
    }
    shared.addAll(copied);
    return inOrder(shared);
  }

  /** Joins steps as a balanced tree, which keeps a wide class within the JIT's inlining depth. */
  private static MethodHandle inOrder(List<MethodHandle> steps) {
    if (steps.size() <= 1) {
      return steps.isEmpty() ? MethodHandles.empty(STEP) : steps.get(0);
    }
    int half = steps.size() / 2;
    return MethodHandles.foldArguments(
        inOrder(steps.subList(half, steps.size())), inOrder(steps.subList(0, half)));
  }

  private static MethodHandle erase(MethodHandle handle) {
    return handle.asType(handle.type().erase());
  }
}
