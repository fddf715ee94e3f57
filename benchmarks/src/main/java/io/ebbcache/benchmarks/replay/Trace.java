package io.ebbcache.benchmarks.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * The public traces, read from the resources of Caffeine's simulator.
 *
 * <p>orm-busy and web07 are by Jens Wilke of headissue GmbH (CC BY 4.0). multi1, sprite and loop
 * come with Song Jiang and Xiaodong Zhang's LIRS. The last is from the Corda project.
 */
enum Trace {
  ORM_BUSY("cache2k/orm-busy.trace.xz", Format.INTS, 625, 2_500),
  WEB07("cache2k/web07.trace.xz", Format.INTS, 300, 3_000),
  MULTI1("lirs/multi1.trace.gz", Format.LINES, 800),
  SPRITE("lirs/sprite.trace.gz", Format.LINES, 500),
  LOOP("lirs/loop.trace.gz", Format.LINES, 500),
  CORDA("corda/trace_vaultservice.gz", Format.LONGS, 1_000);

  private static final String FOLDER = "/com/github/benmanes/caffeine/cache/simulator/parser/";
  private static final int MAX_REQUESTS = 2_000_000;

  /** How keys are written: big-endian binary, or in decimal. */
  private enum Format {
    INTS,
    LONGS,
    LINES
  }

  private final String resource;
  private final Format format;

  @SuppressWarnings("ImmutableEnumChecker") // Never written to.
  private final int[] capacities;

  Trace(String resource, Format format, int... capacities) {
    this.resource = resource;
    this.format = format;
    this.capacities = capacities;
  }

  /** Returns the cache sizes, in entries, at which the trace is replayed. */
  IntStream capacities() {
    return Arrays.stream(capacities);
  }

  /** Returns the keys requested, in order. */
  long[] requests() throws IOException {
    try (InputStream packed = Trace.class.getResourceAsStream(FOLDER + resource)) {
      if (packed == null) {
        throw new FileNotFoundException(
            resource + " is not on the class path; run this command without --no-build");
      }
      try (InputStream in =
          resource.endsWith(".xz") ? new XZInputStream(packed) : new GZIPInputStream(packed)) {
        return decode(in.readAllBytes()).limit(MAX_REQUESTS).toArray();
      }
    }
  }

  private LongStream decode(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return switch (format) {
      case INTS ->
          IntStream.range(0, bytes.length / Integer.BYTES).mapToLong(buffer.asIntBuffer()::get);
      case LONGS ->
          IntStream.range(0, bytes.length / Long.BYTES).mapToLong(buffer.asLongBuffer()::get);
      case LINES -> new String(bytes, US_ASCII).lines().mapToLong(Long::parseLong);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
