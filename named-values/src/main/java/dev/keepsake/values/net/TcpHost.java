package dev.keepsake.values.net;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.crypto.spec.SecretKeySpec;

/** The listening end. It knows a guest by its connection, and tells the other guests so. */
final class TcpHost implements TcpChannel {
  static final int MAX_GUESTS = 64;
  private static final int MAX_HANDSHAKES = 64;

  private final ServerSocket server;
  private final SecretKeySpec secret;
  private final Set<Socket> handshakes = new LinkedHashSet<>();
  private final Map<Long, Link> connected = new ConcurrentHashMap<>();

  /** The guests whose leaving has not been polled, which holds their places until then. */
  private final Map<Long, Link> guests = new ConcurrentHashMap<>();

  private final Set<Long> reported = new HashSet<>();
  private long lastId;

  private TcpHost(ServerSocket server, SecretKeySpec secret) {
    this.server = server;
    this.secret = secret;
  }

  static TcpHost listen(InetSocketAddress address, String secret) throws IOException {
    SecretKeySpec key = Session.key(secret);
    ServerSocket server = new ServerSocket();
    try {
      server.bind(address);
    } catch (IOException e) {
      server.close();
      throw new IOException("Cannot listen on " + address + ": " + e.getMessage() + ".", e);
    }
    TcpHost host = new TcpHost(server, key);
    Link.daemon("listener", host::acceptAll).start();
    return host;
  }

  @Override
  public InetSocketAddress address() {
    return new InetSocketAddress(server.getInetAddress(), server.getLocalPort());
  }

  @Override
  public void poll(Receiver receiver) {
    guests.forEach(
        (id, link) -> {
          if (reported.add(id)) {
            receiver.joined(id);
          }
          if (!link.drain(packet -> receiver.received(id, packet.message()))) {
            guests.remove(id);
            reported.remove(id);
            receiver.left(id);
          }
        });
  }

  @Override
  public boolean send(long peer, byte[] message) {
    Link link = connected.get(peer);
    return link != null && link.offer(Packet.HOST, message);
  }

  @Override
  public void disconnect(long peer) {
    Link link = connected.get(peer);
    if (link != null) {
      link.close();
    }
  }

  @Override
  public synchronized void close() {
    Link.closeQuietly(server);
    handshakes.forEach(Link::closeQuietly);
    connected.values().forEach(Link::close);
  }

  private void acceptAll() {
    while (!server.isClosed()) {
      try {
        greet(server.accept());
      } catch (IOException e) {
        Link.LOG.log(Level.DEBUG, "Cannot accept a connection.", e);
        // The cause, such as a lack of file handles, may last.
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      }
    }
  }

  /** The oldest handshake makes way, so that idle strangers cannot keep a real guest out. */
  private synchronized void greet(Socket socket) {
    if (handshakes.size() >= MAX_HANDSHAKES) {
      Socket oldest = handshakes.iterator().next();
      handshakes.remove(oldest);
      Link.closeQuietly(oldest);
    }
    handshakes.add(socket);
    Link.daemon("reader", () -> serve(socket)).start();
  }

  private void serve(Socket socket) {
    try (socket) {
      if (guests.size() >= MAX_GUESTS) {
        throw new ProtocolException("there is no room");
      }
      Link link = new Link(socket, new Session(socket, secret, true));
      long id = admit(socket, link);
      try {
        link.run(packet -> route(id, link, packet));
      } finally {
        dismiss(id);
      }
    } catch (IOException e) {
      Link.LOG.log(
          Level.DEBUG, "Refused " + socket.getRemoteSocketAddress() + ": " + e.getMessage());
    } finally {
      forget(socket);
    }
  }

  private synchronized long admit(Socket socket, Link link) throws ProtocolException {
    forget(socket);
    if (server.isClosed() || guests.size() >= MAX_GUESTS) {
      throw new ProtocolException("there is no room");
    }
    long id = ++lastId;
    connected.keySet().forEach(other -> link.announce(Packet.JOINED, other));
    List<Link> others = List.copyOf(connected.values());
    // In this order, a message for the newcomer finds it, and comes after the news of its sender.
    connected.put(id, link);
    others.forEach(other -> other.announce(Packet.JOINED, id));
    guests.put(id, link);
    return id;
  }

  private synchronized void dismiss(long id) {
    connected.remove(id);
    connected.values().forEach(other -> other.announce(Packet.LEFT, id));
  }

  private synchronized void forget(Socket socket) {
    handshakes.remove(socket);
  }

  private void route(long from, Link link, Packet packet) throws IOException, InterruptedException {
    if (packet.type() != Packet.MESSAGE) {
      throw new ProtocolException("it sent a packet that only the host may send");
    }
    if (packet.peer() == Packet.HOST) {
      link.keep(packet);
      return;
    }
    Link target = connected.get(packet.peer());
    if (target != null && target != link) {
      target.relay(new Packet(Packet.MESSAGE, from, packet.message()));
    }
  }
}
