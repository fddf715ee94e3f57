package io.ebbcache.value;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.NotActiveException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pair of object streams, back to back, for what only Java serialization can copy.
 *
 * <p>Only objects that need the streams become bytes. Every other part is copied by the graph at
 * the moment it is written, under whatever lock its owner's {@code writeObject} holds, and travels
 * as a {@link Ticket}. Classes travel beside the bytes too, so none is looked up by name.
 *
 * <p>A pipe copies one object at a time and is then reused for the next. A part that needs
 * serialization in the meantime gets another pipe.
 */
final class SerialPipe {
  /** The next idle pipe of the same graph. */
  @Nullable SerialPipe inner;

  private final GraphCopy graph;
  private final boolean wholeGraph;
  private final Bytes bytes = new Bytes();
  private final Queue<ObjectStreamClass> descriptors = new ArrayDeque<>();
  private final Queue<Class<?>> proxyClasses = new ArrayDeque<>();
  private final List<@Nullable Object> ticketed = new ArrayList<>();
  private final List<Object> claimed = new ArrayList<>();
  private final List<Object> suspects = new ArrayList<>();
  private final Writer out;
  private final Reader in;
  private @Nullable Object unwrittenRoot;

  private SerialPipe(GraphCopy graph, boolean wholeGraph) {
    this.graph = graph;
    this.wholeGraph = wholeGraph;
    try {
      out = new Writer();
      in = new Reader();
    } catch (IOException e) {
      throw Uncopyable.because(e);
    }
  }

  static SerialPipe forParts(GraphCopy graph) {
    return new SerialPipe(graph, false);
  }

  /** Serializes everything under the root that is serializable and not shared. */
  static @Nullable Object copyWholeGraph(Object root) {
    return new SerialPipe(new GraphCopy(), true).copy(root);
  }

  @Nullable Object copy(Object root) {
    try {
      unwrittenRoot = root;
      out.writeObject(root);
      checkSuspects(root);
      // Written again, these are back references, which tell the graph what became of them.
      for (Object part : claimed) {
        out.writeObject(part);
      }
      out.flush();
      Object copy = in.readObject();
      for (Object part : claimed) {
        graph.settle(part, in.readObject());
      }
      claimed.clear();
      bytes.rewind();
      return copy;
    } catch (IOException | ClassNotFoundException e) {
      throw Uncopyable.because(e);
    }
  }

  /** Decides whether an object that the stream has met becomes bytes. */
  private boolean takes(Object part) {
    if (wholeGraph) {
      return part instanceof Serializable && !Shapes.isShared(part);
    }
    Object root = unwrittenRoot;
    unwrittenRoot = null;
    if (part == root) {
      return true;
    } else if (Shapes.isShared(part)) {
      return false;
    } else if (root != null) {
      graph.replacements().known(part.getClass().getName());
    } else if (graph.replacements().isSuspect(part, this)) {
      suspects.add(part);
    }
    return Shapes.of(part.getClass()) == Shape.SERIALIZED && graph.claim(part) && claimed.add(part);
  }

  /** A suspect that is met again when its owner is written again was not made by a hook. */
  private void checkSuspects(Object root) {
    if (suspects.isEmpty()) {
      return;
    }
    Set<Object> metAgain = Collections.newSetFromMap(new IdentityHashMap<>());
    metAgain.addAll(SerialView.of(root).parts());
    claimed.forEach(owner -> metAgain.addAll(SerialView.of(owner).parts()));
    if (!metAgain.containsAll(suspects)) {
      throw graph.startOver();
    }
    suspects.clear();
  }

  private void requireWholeGraph() {
    if (!wholeGraph) {
      throw graph.startOver();
    }
  }

  /** Stands in the stream for a part that is already copied. */
  private static final class Ticket implements Serializable {
    private static final long serialVersionUID = 1;
    final int number;

    Ticket(int number) {
      this.number = number;
    }
  }

  private final class Writer extends ObjectOutputStream {
    Writer() throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object part) {
      if (part == null || takes(part)) {
        return part;
      }
      Object copy = graph.copy(part);
      ticketed.add(copy);
      return new Ticket(ticketed.size() - 1);
    }

    @Override
    public void writeUnshared(Object part) throws IOException {
      requireWholeGraph();
      super.writeUnshared(part);
    }

    @Override
    protected void writeStreamHeader() {}

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) {
      for (ObjectStreamField field : descriptor.getFields()) {
        if (field.isUnshared()) {
          requireWholeGraph();
        }
      }
      descriptors.add(descriptor);
    }

    @Override
    protected void annotateProxyClass(Class<?> type) {
      proxyClasses.add(type);
    }
  }

  private final class Reader extends ObjectInputStream {
    Reader() throws IOException {
      super(bytes.source());
      enableResolveObject(true);
      if (getObjectInputFilter() != null) {
        // The JVM's filter is for foreign bytes; these were just written from live objects.
        setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
      }
    }

    @Override
    protected @Nullable Object resolveObject(Object part) {
      return part instanceof Ticket ticket ? ticketed.get(ticket.number) : part;
    }

    @Override
    public void registerValidation(ObjectInputValidation validation, int priority)
        throws NotActiveException, InvalidObjectException {
      requireWholeGraph();
      super.registerValidation(validation, priority);
    }

    @Override
    protected void readStreamHeader() {}

    @Override
    protected ObjectStreamClass readClassDescriptor() {
      return descriptors.remove();
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return descriptor.forClass();
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) {
      return proxyClasses.remove();
    }
  }

  /** A buffer that can be read while it is still open for writing. */
  private static final class Bytes extends ByteArrayOutputStream {
    private int position;

    void rewind() {
      count = 0;
      position = 0;
    }

    InputStream source() {
      return new InputStream() {
        @Override
        public int read() {
          return position < count ? buf[position++] & 0xff : -1;
        }

        @Override
        public int read(byte[] target, int offset, int wanted) {
          int length = Math.min(wanted, available());
          System.arraycopy(buf, position, target, offset, length);
          position += length;
          return length == 0 && wanted > 0 ? -1 : length;
        }

        @Override
        public int available() {
          return count - position;
        }
      };
    }
  }
}
