package dev.keepsake.values.net;

import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One connection, with a bounded queue each way. */
final class Link {
  static final System.Logger LOG = System.getLogger(TcpChannel.class.getName());

  /** How much of a connection one frame takes in. Beyond it the reader waits, and so its peer. */
  private static final int INBOX_BYTES = 1 << 20;

  private static final int OWN_BYTES = 1 << 20;
  private static final int RELAY_BYTES = 4 << 20;
  private static final long RELAY_WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long HEARTBEAT_SECONDS = 5;

  /** Hears a connection's packets on its reader's thread. */
  interface Handler {
    void handle(Packet packet) throws IOException, InterruptedException;
  }

  /** A packet to write, and the allowance that gets its weight back afterwards. */
  private record Queued(Packet packet, Semaphore allowance) {}

  private final Socket socket;
  private final Session session;
  private final BlockingQueue<Packet> inbox = new LinkedBlockingQueue<>();
  private final BlockingQueue<Queued> outbox = new LinkedBlockingQueue<>();
  private final Semaphore inboxRoom = new Semaphore(INBOX_BYTES);

  // Each kind of packet has its own allowance, so a guest who floods another cannot crowd out the
  // host's packets.
  private final Semaphore ownRoom = new Semaphore(OWN_BYTES);
  private final Semaphore noticeRoom = new Semaphore(OWN_BYTES);
  private final Semaphore relayRoom = new Semaphore(RELAY_BYTES, true);

  private final Thread writer = daemon("writer", this::writeAll);
  private volatile boolean finished;

  Link(Socket socket, Session session) {
    this.socket = socket;
    this.session = session;
  }

  static Thread daemon(String job, Runnable task) {
    Thread thread = new Thread(task, "keepsake-values-" + job);
    thread.setDaemon(true);
    return thread;
  }

  static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "Cannot close a socket.", e);
    }
  }

  /** Runs the connection on this thread until it ends. */
  void run(Handler handler) {
    writer.start();
    try {
      while (!socket.isClosed()) {
        Packet packet = session.read();
        if (packet.type() != Packet.HEARTBEAT) {
          handler.handle(packet);
        }
      }
    } catch (IOException e) {
      Level level = e instanceof ProtocolException ? Level.WARNING : Level.DEBUG;
      LOG.log(level, "Dropped " + socket.getRemoteSocketAddress() + ": " + e.getMessage() + ".");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      close();
      finished = true;
    }
  }

  /** Keeps a packet for the next poll, and waits while too many are kept. */
  void keep(Packet packet) throws InterruptedException {
    while (!socket.isClosed()) {
      if (inboxRoom.tryAcquire(packet.weight(), 100, TimeUnit.MILLISECONDS)) {
        inbox.add(packet);
        return;
      }
    }
  }

  /** Hands over the kept packets, and returns whether more can come. */
  boolean drain(Consumer<Packet> consumer) {
    boolean last = finished;
    List<Packet> packets = new ArrayList<>();
    inbox.drainTo(packets);
    inboxRoom.release(packets.stream().mapToInt(Packet::weight).sum());
    packets.forEach(consumer);
    return !last;
  }

  /** Queues a message of this peer's own, unless too many wait. */
  boolean offer(long peer, byte[] message) {
    return enqueue(new Packet(Packet.MESSAGE, peer, message), ownRoom);
  }

  /** Queues news of a guest. It must not be skipped, so a full queue ends the connection. */
  void announce(int type, long peer) {
    if (!enqueue(Packet.notice(type, peer), noticeRoom)) {
      close();
    }
  }

  /** Queues another guest's message, or ends the connection if no room comes in time. */
  void relay(Packet packet) throws InterruptedException {
    if (relayRoom.tryAcquire(packet.weight(), RELAY_WAIT_NANOS, TimeUnit.NANOSECONDS)) {
      outbox.add(new Queued(packet, relayRoom));
    } else {
      LOG.log(Level.WARNING, "Dropped " + socket.getRemoteSocketAddress() + ": it does not read.");
      close();
    }
  }

  void close() {
    closeQuietly(socket);
    writer.interrupt();
  }

  private boolean enqueue(Packet packet, Semaphore allowance) {
    return !socket.isClosed()
        && allowance.tryAcquire(packet.weight())
        && outbox.add(new Queued(packet, allowance));
  }

  private void writeAll() {
    try {
      while (!socket.isClosed()) {
        Queued next = outbox.poll(HEARTBEAT_SECONDS, TimeUnit.SECONDS);
        if (next == null) {
          session.write(Packet.notice(Packet.HEARTBEAT, Packet.HOST));
        } else {
          session.write(next.packet);
          next.allowance.release(next.packet.weight());
        }
      }
    } catch (IOException | InterruptedException e) {
      closeQuietly(socket);
    }
  }
}
