package io.ebbcache.value;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.lang.invoke.MethodHandle;

/**
 * Runs a {@code readObject} that has no {@code writeObject} to match.
 *
 * <p>Nearly all of these call {@code defaultReadObject} and then rebuild a transient field, so they
 * are given a stream that can do only that. A hook that asks for more fails on it, and its class is
 * left to Java serialization from then on.
 */
final class ReadHook {
  private final MethodHandle readObject;
  private final MethodHandle assignFields;
  private volatile boolean needsRealStream;

  ReadHook(MethodHandle readObject, MethodHandle assignFields) {
    this.readObject = readObject;
    this.assignFields = assignFields;
  }

  boolean needsRealStream() {
    return needsRealStream;
  }

  void run(Object copy, Object original, GraphCopy graph) throws Throwable {
    var stream = new FieldsOnly(copy, original, graph);
    try {
      readObject.invokeExact(copy, (Object) stream);
    } catch (NullPointerException e) {
      throw stream.unsupported(); // The inherited methods that read bytes have no buffer.
    }
  }

  private final class FieldsOnly extends ObjectInputStream {
    private final Object copy;
    private final Object original;
    private final GraphCopy graph;

    FieldsOnly(Object copy, Object original, GraphCopy graph) throws IOException {
      this.copy = copy;
      this.original = original;
      this.graph = graph;
    }

    @Override
    public void defaultReadObject() {
      try {
        assignFields.invokeExact(copy, original, graph);
      } catch (Throwable e) {
        throw Uncopyable.because(e);
      }
    }

    @Override
    public GetField readFields() {
      throw unsupported();
    }

    @Override
    public void registerValidation(ObjectInputValidation validation, int priority) {
      throw unsupported();
    }

    @Override
    protected Object readObjectOverride() {
      throw unsupported();
    }

    Uncopyable unsupported() {
      needsRealStream = true;
      return graph.startOver();
    }
  }
}
