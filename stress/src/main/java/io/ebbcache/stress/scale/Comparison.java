package io.ebbcache.stress.scale;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** A table of nanoseconds per operation, whose columns take turns so that drift hits them alike. */
final class Comparison {
  private static final int ROUNDS = 7;
  private static final long ROUND_NANOS = 100_000_000;
  private static final int BATCH = 1_000;

  private Comparison() {}

  static void head(List<?> columns) {
    System.out.printf("%-34s", "ns per operation");
    columns.forEach(column -> System.out.printf("%12s", column));
    System.out.println();
  }

  /** Prints the median round of an operation, which gets a running number, in each case. */
  static <T> void row(String name, List<T> cases, Function<T, IntConsumer> operation) {
    List<IntConsumer> columns = cases.stream().map(operation).toList();
    double[][] nanos = new double[columns.size()][ROUNDS];
    int[] done = new int[columns.size()];
    for (int round = 0; round < ROUNDS; round++) {
      for (int column = 0; column < columns.size(); column++) {
        int first = done[column];
        long start = System.nanoTime();
        for (; System.nanoTime() - start < ROUND_NANOS; done[column] += BATCH) {
          repeat(columns.get(column), done[column]);
        }
        nanos[column][round] = (double) (System.nanoTime() - start) / (done[column] - first);
      }
    }
    System.out.printf("%-34s", name);
    for (double[] rounds : nanos) {
      Arrays.sort(rounds);
      System.out.printf("%12.0f", rounds[ROUNDS / 2]);
    }
    System.out.println();
  }

  private static void repeat(IntConsumer operation, int first) {
    for (int i = first; i < first + BATCH; i++) {
      operation.accept(i);
    }
  }
}
