package io.ebbcache.store.heap;

import io.ebbcache.store.WaitCycleException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Where threads wait for a key that another thread's callback holds.
 *
 * <p>A node has no room for its holder, and needs none: only a thread that is itself waiting can be
 * part of a cycle, and it declares what it holds when it starts to wait. The thread that would
 * close a cycle throws instead. There is one room for the JVM, as a cycle may span managers. Like a
 * monitor, the wait ignores interrupts: a removal that gave up would leave a stale value.
 */
final class ClaimWaits {
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final Map<Node<?, ?>, Condition> RELEASES = new HashMap<>();
  private static final Map<Node<?, ?>, Waiter> HOLDERS = new HashMap<>();

  private record Waiter(Thread thread, Node<?, ?> wanted) {}

  private ClaimWaits() {}

  /** Waits until the callback's claim on the node ends, or returns early if its state changes. */
  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  static void await(Node<?, ?> node, @Nullable CallbackClaim<?, ?> innermost) {
    LOCK.lock();
    try {
      long state = node.state;
      if ((state & Node.CALLBACK) == 0 || !node.casState(state, state | Node.WAITERS)) {
        return;
      }
      Waiter self = new Waiter(Thread.currentThread(), node);
      try {
        for (var held = innermost; held != null; held = held.previous) {
          HOLDERS.put(held.node, self);
        }
        refuseCycle(self);
        RELEASES.computeIfAbsent(node, unused -> LOCK.newCondition()).awaitUninterruptibly();
      } finally {
        for (var held = innermost; held != null; held = held.previous) {
          HOLDERS.remove(held.node);
        }
      }
    } finally {
      LOCK.unlock();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static void refuseCycle(Waiter self) {
    Waiter holder = HOLDERS.get(self.wanted());
    Waiter link = holder;
    // A waiter that was woken stays listed until it runs, so the links can loop without this one.
    for (int steps = HOLDERS.size(); holder != null && link != null && steps > 0; steps--) {
      if (link == self) {
        throw new WaitCycleException(holder.thread().getName());
      }
      link = HOLDERS.get(link.wanted());
    }
  }

  /** Wakes the waiters, if any, of a node whose claim ended in this state. */
  static void wake(Node<?, ?> node, long lastState) {
    if ((lastState & Node.WAITERS) == 0) {
      return;
    }
    LOCK.lock();
    try {
      Condition release = RELEASES.remove(node);
      if (release != null) {
        release.signalAll();
      }
    } finally {
      LOCK.unlock();
    }
  }
}
