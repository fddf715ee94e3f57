package io.ebbcache.value;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * One copy of one object graph, made depth first in the order of Java serialization.
 *
 * <p>Each object's blank is remembered before its parts are copied, which preserves cycles and
 * shared references. The first levels recurse. Deeper ones keep the same order on a stack in the
 * heap: an object is filled once all its parts are remembered, so filling it recurses no further.
 * Only serialization hooks, which ask for their parts themselves, go on using the thread's stack.
 *
 * <p>A few graphs cannot be copied piece by piece, such as a cycle back to an object that has no
 * blank. Whoever finds that out calls {@link #startOver}, and the whole graph is serialized.
 */
final class GraphCopy {
  /** The most objects with hooks that may lie inside one another. */
  static final int MAX_DEPTH = 1_000;

  private static final int RECURSION_DEPTH = 32;
  private static final Object RESOLVED_TO_NULL = new Object();

  private final IdentityTable copies = new IdentityTable();
  private int depth;
  private int changes;
  private boolean startedOver;
  private @Nullable SerialPipe idlePipe;
  private @Nullable Replacements replacements;

  /** Returns the copy of a part of the graph, making it if this is the first visit. */
  @Nullable Object copy(@Nullable Object original) {
    return original == null || Immutables.isCommon(original)
        ? original
        : copy(original, Shapes.of(original.getClass()));
  }

  @Nullable Object copy(Object original, Shape shape) {
    if (shape == Shape.SHARED) {
      return original;
    }
    Object copy = copies.get(original);
    if (copy == null) {
      copy = depth++ < RECURSION_DEPTH ? shape.copy(original, this) : descend(original, shape);
      depth--;
    } else if (copy == Shape.PENDING) {
      // Serialization would close this cycle with the collection's serial proxy.
      throw original.getClass().getName().startsWith("java.util.ImmutableCollections")
          ? Uncopyable.insideItself(original)
          : startOver();
    }
    if (copy != original) {
      changes++;
    }
    return copy == RESOLVED_TO_NULL ? null : copy;
  }

  void copyInto(@Nullable Object[] target, @Nullable Object[] originals) {
    for (int i = 0; i < originals.length; i++) {
      target[i] = copy(originals[i]);
    }
  }

  /** Returns a count that stands still for as long as every part asked for is shared. */
  int changes() {
    return changes;
  }

  /** Copies one object by Java serialization; the parts that do not need it come back here. */
  @Nullable Object serialize(Object original) {
    SerialPipe pipe = idlePipe == null ? SerialPipe.forParts(this) : idlePipe;
    idlePipe = pipe.inner;
    Object copy = pipe.copy(original);
    pipe.inner = idlePipe;
    idlePipe = pipe;
    return copy;
  }

  /** Takes an object that is not yet copied for a stream, which must then {@link #settle} it. */
  boolean claim(Object original) {
    boolean unseen = copies.get(original) == null;
    if (unseen) {
      copies.add(original, Shape.PENDING);
    }
    return unseen;
  }

  Object settle(Object original, @Nullable Object copy) {
    Object settled = copy == null ? RESOLVED_TO_NULL : copy;
    copies.replace(original, settled);
    return settled;
  }

  Replacements replacements() {
    if (replacements == null) {
      replacements = new Replacements(this);
    }
    return replacements;
  }

  /**
   * Gives this copy up for one serialization of the whole graph, even if a hook catches the result.
   */
  Uncopyable startOver() {
    startedOver = true;
    return new Uncopyable("a part that is not Serializable lies on a cycle");
  }

  boolean startedOver() {
    return startedOver;
  }

  Object remember(Object original, Object blank) {
    copies.add(original, blank);
    return blank;
  }

  Object finish(Object original, Object blank, @Nullable Object copy) {
    return copy == blank ? blank : settle(original, copy);
  }

  private Object descend(Object root, Shape rootShape) {
    if (depth > RECURSION_DEPTH + MAX_DEPTH) {
      throw new Uncopyable(
          "it nests more than " + MAX_DEPTH + " objects that need serialization or its hooks");
    }
    Deque<Frame> stack = new ArrayDeque<>();
    Frame frame = open(root, rootShape);
    while (true) {
      if (frame.parts.hasNext()) {
        Object part = frame.parts.next();
        if (part != null && !Shapes.isShared(part) && copies.get(part) == null) {
          stack.push(frame);
          frame = open(part, Shapes.of(part.getClass()));
        }
      } else {
        Object copy =
            finish(
                frame.original, frame.blank, frame.shape.fill(frame.original, frame.blank, this));
        if (stack.isEmpty()) {
          return copy;
        }
        frame = stack.pop();
      }
    }
  }

  private Frame open(Object original, Shape shape) {
    Object blank = remember(original, shape.blank(original));
    return new Frame(original, shape, blank, Arrays.asList(shape.parts(original)).iterator());
  }

  private record Frame(Object original, Shape shape, Object blank, Iterator<?> parts) {}
}
