package io.ebbcache.store.heap;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Draws a cache to evict from, by how much each held when the tickets were dealt. */
final class Lottery {
  private final HeapStore<?, ?>[] stores;
  private final long[] lastTickets;
  private final long total;
  final boolean byBytes;

  Lottery(HeapStore<?, ?>[] stores, boolean byBytes) {
    this.stores = stores;
    this.byBytes = byBytes;
    this.lastTickets = new long[stores.length];
    long dealt = 0;
    for (int i = 0; i < stores.length; i++) {
      MemoryBudget budget = stores[i].budget;
      dealt += stores[i].mayEvict() ? (byBytes ? budget.bytes : budget.entries).used() : 0;
      // Doubled, so that an odd ticket never ties and a cache with none is never drawn.
      lastTickets[i] = 2 * dealt;
    }
    this.total = dealt;
  }

  /** Returns a cache, or null if none had anything to evict. */
  @Nullable HeapStore<?, ?> draw(int random) {
    if (total <= 0) {
      return null;
    }
    long ticket = (long) (Integer.toUnsignedLong(random) * 0x1p-32 * total);
    return stores[-Arrays.binarySearch(lastTickets, 2 * ticket + 1) - 1];
  }
}
