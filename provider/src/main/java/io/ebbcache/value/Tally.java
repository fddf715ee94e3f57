package io.ebbcache.value;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One measurement of one object graph, which counts each object once and does not recurse. */
final class Tally {
  /** The charge for whatever an object holds that cannot be looked into. */
  static final int OPAQUE_BYTES = 512;

  private static final int LEAST_UNSEEN_BYTES = 48;

  private final IdentityTable seen = new IdentityTable();
  private final Deque<Object> unopened = new ArrayDeque<>();
  private final boolean isCopy;
  private long bytes;
  private long structureBytes;
  private long objects;
  private long unseenObjects;

  private Tally(boolean isCopy) {
    this.isCopy = isCopy;
  }

  static long of(Object root, boolean isCopy) {
    Anatomy anatomy = Anatomy.of(root.getClass());
    if (anatomy.isFree(root)) {
      return 0;
    }
    return anatomy.isLeaf() ? anatomy.bytes() : new Tally(isCopy).walk(root);
  }

  boolean isCopy() {
    return isCopy;
  }

  /** Counts an object and all that it reaches, unless it is counted already. */
  void reach(@Nullable Object part) {
    if (part instanceof String text) {
      if (isNew(text)) {
        bytes += HeapModel.string(text);
      }
    } else if (part != null) {
      Anatomy anatomy = Anatomy.of(part.getClass());
      if (!anatomy.isFree(part) && isNew(part)) {
        bytes += anatomy.bytes();
        if (!anatomy.isLeaf()) {
          unopened.push(part);
          unopened.push(anatomy);
        }
      }
    }
  }

  /** Counts bytes that belong to the object being opened, such as its private array. */
  void add(long hiddenBytes) {
    bytes += hiddenBytes;
  }

  /** Counts a collection's table and nodes, which say nothing about the size of an element. */
  void addStructure(long hiddenBytes) {
    structureBytes += hiddenBytes;
  }

  /** Counts objects that are known to exist but cannot be reached, at the average of the others. */
  void addUnseen(long count) {
    unseenObjects += count;
  }

  private boolean isNew(Object part) {
    if (seen.get(part) != null) {
      return false;
    }
    seen.add(part, part);
    objects++;
    return true;
  }

  private long walk(Object root) {
    reach(root);
    while (!unopened.isEmpty()) {
      var anatomy = (Anatomy) unopened.pop();
      anatomy.open(unopened.pop(), this);
    }
    return bytes + structureBytes + (unseenObjects == 0 ? 0 : unseenObjects * averageObject());
  }

  private long averageObject() {
    return Math.min(OPAQUE_BYTES, Math.max(LEAST_UNSEEN_BYTES, bytes / objects));
  }
}
