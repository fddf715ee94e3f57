package io.ebbcache.benchmarks.contestant;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;

/** A mutable business object, which a by-value cache has to copy line by line. */
@SuppressWarnings("UnusedVariable") // The fields are there to be copied and weighed.
final class Order implements Serializable {
  private static final long serialVersionUID = 1;

  // Heap bytes with compressed references, as a user's own weigher would estimate them.
  private static final int ORDER_BYTES = 160;
  private static final int LINE_BYTES = 120;

  private long id;
  private String customer;
  private Instant placed;
  private Status status = Status.OPEN;
  private ArrayList<Line> lines = new ArrayList<>();

  Order(int id, int lineCount) {
    this.id = id;
    this.customer = "customer-" + id;
    this.placed = Instant.ofEpochSecond(1_700_000_000L + id);
    for (int i = 0; i < lineCount; i++) {
      lines.add(new Line("sku-" + i, 1 + i % 3, BigDecimal.valueOf(995 + 100L * i, 2)));
    }
  }

  int bytes() {
    return ORDER_BYTES + LINE_BYTES * lines.size();
  }

  /** Changes the innermost mutable part, which a shallow copy would share. */
  void addItem() {
    lines.get(0).quantity++;
  }

  int items() {
    return lines.stream().mapToInt(line -> line.quantity).sum();
  }

  private enum Status {
    OPEN,
    SHIPPED
  }

  private static final class Line implements Serializable {
    private static final long serialVersionUID = 1;

    private String sku;
    private int quantity;
    private BigDecimal price;

    Line(String sku, int quantity, BigDecimal price) {
      this.sku = sku;
      this.quantity = quantity;
      this.price = price;
    }
  }
}
