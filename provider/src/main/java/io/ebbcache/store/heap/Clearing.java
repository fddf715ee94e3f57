package io.ebbcache.store.heap;

import java.util.ArrayList;
import java.util.List;

/**
 * Empties a whole store without waiting for anybody. It alone touches nodes that other threads
 * hold, and it marks them so that their holders' writes do not land.
 */
final class Clearing {
  private Clearing() {}

  /** Drops every entry, voids every write under way, and returns how many entries were live. */
  static <K, V> long clear(HeapStore<K, V> store) {
    long now = store.clock.now();
    long live = 0;
    var walk = store.table.walk();
    for (Node<K, V> node = walk.next(); node != null; node = walk.next()) {
      if (!store.expireIfDue(node, now, false) && discard(store, node, true)) {
        live++;
      }
    }
    return live;
  }

  /** Voids the writes under way to keys that are absent, and returns all other keys. */
  static <K, V> List<K> voidCreations(HeapStore<K, V> store) {
    List<K> others = new ArrayList<>();
    var walk = store.table.walk();
    for (Node<K, V> node = walk.next(); node != null; node = walk.next()) {
      discard(store, node, false);
      long state = node.state;
      boolean held = (state & Node.CALLBACK) != 0;
      if (held ? !Node.isEmpty(state) : store.settledValue(node, false) != null) {
        others.add(node.key);
      }
    }
    return others;
  }

  /** Empties a node whoever holds it, or only voids an empty one; true if an entry went. */
  private static <K, V> boolean discard(
      HeapStore<K, V> store, Node<K, V> node, boolean evenIfFull) {
    long state;
    do {
      state = node.state;
      if (state == Node.DEAD || !(evenIfFull || Node.isEmpty(state))) {
        return false;
      }
    } while (!node.casState(
        state, Node.isClaimed(state) ? Node.flags(state) | Node.VOIDED : Node.BRIEF));
    if (!Node.isEmpty(state)) {
      store.shields.lift(node);
      store.changed(node, state, Node.DEAD);
      store.budget.charge(-1, -Node.weight(state));
    }
    if (!Node.isClaimed(state)) {
      store.unclaim(node);
    }
    return !Node.isEmpty(state);
  }
}
