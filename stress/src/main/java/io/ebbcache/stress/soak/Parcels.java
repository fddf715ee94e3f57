package io.ebbcache.stress.soak;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Makes the values that flow through the caches, and checks each one that comes back.
 *
 * <p>A parcel's life has begun by the time that any operation returns it or has written it. So no
 * operation that starts a whole life after that time may return it.
 */
final class Parcels {
  static final int MEAN_BYTES = 1_000;

  private static final int REMEMBERED = 1 << 19;

  final LongAdder bytesMade = new LongAdder();
  final LongAdder checked = new LongAdder();

  private final Verdict verdict;
  private final long origin = System.nanoTime();
  private final AtomicLong serials = new AtomicLong();

  /** By when each recent parcel had been written, or its negated serial until that is known. */
  private final AtomicLongArray writtenBy = new AtomicLongArray(REMEMBERED);

  @SuppressWarnings("ArrayRecordComponent") // The serial alone tells parcels apart.
  record Parcel(long serial, int key, long lifeNanos, byte[] filling) implements Serializable {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Parcel parcel && parcel.serial == serial;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(serial);
    }
  }

  Parcels(Verdict verdict) {
    this.verdict = verdict;
  }

  long now() {
    return System.nanoTime() - origin;
  }

  Parcel make(int key, Duration life) {
    long serial = serials.incrementAndGet();
    int bytes = ThreadLocalRandom.current().nextInt(2 * MEAN_BYTES);
    writtenBy.set(slot(serial), -serial);
    bytesMade.add(bytes);
    return new Parcel(serial, key, life.toNanos(), new byte[bytes]);
  }

  /** Notes that the operation that wrote the parcel, if any did, is over. */
  void written(Parcel parcel) {
    writtenBy.compareAndSet(slot(parcel.serial), -parcel.serial, now());
  }

  /** Checks what an operation that began at {@code start} has returned. */
  void check(int key, @Nullable Parcel parcel, long start) {
    if (parcel == null) {
      return;
    }
    // A slot that a later parcel has taken holds a later time, which raises no false alarm.
    long written = writtenBy.get(slot(parcel.serial));
    long overdue = start - written - parcel.lifeNanos;
    verdict.require(written < 0 || overdue <= 0, () -> "served " + overdue + " ns after expiry");
    verdict.require(parcel.key == key, () -> "key " + key + " gave the value of " + parcel.key);
    written(parcel);
    checked.increment();
  }

  private static int slot(long serial) {
    return (int) (serial % REMEMBERED);
  }
}
