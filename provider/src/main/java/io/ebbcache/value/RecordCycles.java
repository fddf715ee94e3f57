package io.ebbcache.value;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a reference from inside a record back to it, which Java serialization turns into null.
 *
 * <p>A stream does not tell when it meets an object again. So in this dry run each record's parts
 * go to a stream of their own, to which the record is new.
 */
final class RecordCycles {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable Object found;

  private RecordCycles() {}

  static void requireNone(Object root) {
    var search = new RecordCycles();
    search.walk(List.of(root));
    if (search.found != null) {
      throw Uncopyable.insideItself(search.found);
    }
  }

  private void walk(List<Object> parts) {
    try (var out = new DryRun()) {
      for (Object part : parts) {
        out.writeObject(part);
      }
    } catch (IOException e) {
      throw Uncopyable.because(e);
    }
  }

  private final class DryRun extends ObjectOutputStream {
    DryRun() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object part) {
      if (open.contains(part)) {
        found = part;
      }
      if (!(part instanceof Serializable) || Shapes.isShared(part) || !seen.add(part)) {
        return null;
      }
      if (!(part instanceof Record)) {
        return part;
      }
      open.add(part);
      walk(SerialView.of(part).parts());
      open.remove(part);
      return null;
    }
  }
}
