package io.ebbcache.redis.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Stands on loopback between a client and a {@link Server}, to stall or drop what passes. */
public final class Proxy implements AutoCloseable {
  private final ServerSocket listener;
  private final List<Link> links = new CopyOnWriteArrayList<>();
  private final AtomicInteger flights = new AtomicInteger();
  private volatile boolean stalled;

  /** One client's connection. */
  public final class Link {
    private final Socket client;
    private final Socket server;
    private final Queue<String> sent = new ConcurrentLinkedQueue<>();
    private volatile boolean holdsReplies;
    private volatile boolean holding;

    private Link(Socket client, Socket server) {
      this.client = client;
      this.server = server;
    }

    /** Returns whether the client has sent this text. */
    public boolean hasSent(String text) {
      return String.join("", sent).contains(text);
    }

    /** Keeps the server's bytes back, or lets them through again. */
    public void holdReplies(boolean hold) {
      holdsReplies = hold;
    }

    /** Returns whether bytes from the server are being kept back just now. */
    public boolean isHoldingAReply() {
      return holding;
    }

    /** Closes both ends. What was kept back is lost. */
    public void drop() {
      links.remove(this);
      try (client;
          server) {
        holding = false;
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }

    private void pump(Socket from, Socket to, boolean replies) {
      byte[] buffer = new byte[1 << 16];
      try {
        from.setTcpNoDelay(true);
        for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
          if (!replies) {
            String text = new String(buffer, 0, count, ISO_8859_1);
            sent.add(text);
            flights.addAndGet(text.equals("*1\r\n$4\r\nPING\r\n") ? 0 : 1);
          }
          while ((stalled || (replies && holdsReplies)) && !client.isClosed()) {
            holding |= replies;
            LockSupport.parkNanos(1_000_000);
          }
          holding &= !replies;
          to.getOutputStream().write(buffer, 0, count);
        }
      } catch (IOException closed) {
        // The other end hears of it below.
      } finally {
        drop();
      }
    }
  }

  public Proxy(Server server) {
    try {
      listener = new ServerSocket(0, 50, InetAddress.getAllByName(Server.HOST)[0]);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    background(() -> serve(server.port()));
  }

  private void serve(int port) {
    while (!listener.isClosed()) {
      try {
        link(listener.accept(), port);
      } catch (IOException closedOrRefused) {
        // The client sees its connection close.
      }
    }
  }

  private void link(Socket client, int port) throws IOException {
    try {
      var link = new Link(client, new Socket(InetAddress.getAllByName(Server.HOST)[0], port));
      links.add(link);
      background(() -> link.pump(link.client, link.server, false));
      background(() -> link.pump(link.server, link.client, true));
    } catch (IOException refused) {
      client.close();
      throw refused;
    }
  }

  private static void background(Runnable task) {
    var thread = new Thread(task, "proxy");
    thread.setDaemon(true);
    thread.start();
  }

  public String uri() {
    return "redis://" + Server.HOST + ":" + listener.getLocalPort();
  }

  /** Returns the open connections, the oldest first. */
  public List<Link> links() {
    return List.copyOf(links);
  }

  /** Returns how many times clients have sent something other than a heartbeat. */
  public int flights() {
    return flights.get();
  }

  /** Stops all traffic, on new connections too, or lets it go on. */
  public void stall(boolean stall) {
    stalled = stall;
  }

  /** Closes every connection. New ones are still taken. */
  public void dropAll() {
    links.forEach(Link::drop);
  }

  @Override
  public void close() {
    try (listener) {
      dropAll();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
