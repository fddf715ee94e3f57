package io.ebbcache.store.heap;

import io.ebbcache.store.Limits;
import org.jspecify.annotations.Nullable;

/**
 * The bytes and entries that a cache, or a whole manager, may hold. What a cache is charged its
 * manager is charged too. Room is charged before it is filled, so no limit is passed even briefly.
 */
final class MemoryBudget {
  final Meter entries = new Meter();
  final Meter bytes = new Meter();
  private final @Nullable MemoryBudget parent;

  MemoryBudget(@Nullable MemoryBudget parent) {
    this.parent = parent;
  }

  /**
   * Charges both amounts and returns null, or charges nothing and returns the meter that is full.
   */
  @Nullable Meter tryCharge(long moreEntries, long moreBytes) {
    // Looking first spares a full cache's writers from charging shared meters only to undo it.
    Meter full = firstFull(moreEntries, moreBytes);
    return full != null ? full : chargeEach(moreEntries, moreBytes);
  }

  private @Nullable Meter firstFull(long moreEntries, long moreBytes) {
    if (!entries.hasRoomFor(moreEntries)) {
      return entries;
    }
    if (!bytes.hasRoomFor(moreBytes)) {
      return bytes;
    }
    return parent == null ? null : parent.firstFull(moreEntries, moreBytes);
  }

  private @Nullable Meter chargeEach(long moreEntries, long moreBytes) {
    if (!entries.tryAdd(moreEntries)) {
      return entries;
    }
    if (!bytes.tryAdd(moreBytes)) {
      entries.add(-moreEntries);
      return bytes;
    }
    Meter full = parent == null ? null : parent.chargeEach(moreEntries, moreBytes);
    if (full != null) {
      entries.add(-moreEntries);
      bytes.add(-moreBytes);
    }
    return full;
  }

  /** Charges both amounts, which are negative for a refund, whatever the limits. */
  void charge(long moreEntries, long moreBytes) {
    entries.add(moreEntries);
    bytes.add(moreBytes);
    if (parent != null) {
      parent.charge(moreEntries, moreBytes);
    }
  }

  boolean owns(Meter meter) {
    return meter == entries || meter == bytes;
  }

  boolean isOver() {
    return entries.isOver() || bytes.isOver() || (parent != null && parent.isOver());
  }

  boolean isLimited() {
    return entries.isLimited() || bytes.isLimited() || (parent != null && parent.isLimited());
  }

  boolean limitsBytes() {
    return bytes.isLimited() || (parent != null && parent.limitsBytes());
  }

  /** Returns whether an entry of this weight is larger than a whole limit. */
  boolean dwarfedBy(long weight) {
    return bytes.dwarfedBy(weight) || (parent != null && parent.dwarfedBy(weight));
  }

  /** Returns whether at most {@code few} entries fill most of a limit. */
  boolean isTight(long few) {
    return (entries.used() <= few && (entries.isHalfFull() || bytes.isHalfFull()))
        || (parent != null && parent.isTight(few));
  }

  void aimFor(Limits limits) {
    entries.aimFor(limits.maxentries());
    bytes.aimFor(limits.maxmemory());
  }
}
