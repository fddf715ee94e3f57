package io.ebbcache.value;

import org.jspecify.annotations.Nullable;

/** How the instances of one class are copied: a blank is made, remembered, and then filled. */
abstract class Shape {
  /** The blank of an object that cannot exist before its parts do. */
  static final Object PENDING = new Object();

  /** Instances are not copied. */
  static final Shape SHARED =
      new Shape() {
        @Override
        Object fill(Object original, Object blank, GraphCopy graph) {
          return original;
        }
      };

  /** Instances go through Java serialization. */
  static final Shape SERIALIZED =
      new Shape() {
        @Override
        @Nullable Object fill(Object original, Object blank, GraphCopy graph) {
          return graph.serialize(original);
        }
      };

  /** Instances cannot be copied. */
  static final Shape REFUSED =
      new Shape() {
        @Override
        Object fill(Object original, Object blank, GraphCopy graph) {
          throw Uncopyable.notSerializable(original);
        }
      };

  /** Makes, remembers and fills a blank; a shape may do that faster in one step. */
  Object copy(Object original, GraphCopy graph) {
    Object blank = graph.remember(original, blank(original));
    return graph.finish(original, blank, fill(original, blank, graph));
  }

  /** Returns the object that a cycle back to the original will lead to. */
  Object blank(Object original) {
    return PENDING;
  }

  /** Returns the finished copy, which need not be the blank, taking its parts from the graph. */
  abstract @Nullable Object fill(Object original, Object blank, GraphCopy graph);

  /** Returns the parts that {@link #fill} will ask for, in order; none if a hook decides. */
  @Nullable Object[] parts(Object original) {
    return new Object[0];
  }
}
