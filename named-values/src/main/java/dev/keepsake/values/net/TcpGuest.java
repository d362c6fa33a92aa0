package dev.keepsake.values.net;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.crypto.spec.SecretKeySpec;

/** The connecting end, which reaches every peer through the host. */
final class TcpGuest implements TcpChannel {
  private final InetSocketAddress address;
  private final Link link;
  private final Set<Long> peers = new LinkedHashSet<>();
  private boolean started;

  private TcpGuest(InetSocketAddress address, Link link) {
    this.address = address;
    this.link = link;
  }

  static TcpGuest connect(InetSocketAddress address, String secret) throws IOException {
    SecretKeySpec key = Session.key(secret);
    Socket socket = new Socket();
    try {
      socket.connect(address, Session.HANDSHAKE_MILLIS);
      Link link = new Link(socket, new Session(socket, key, false));
      Link.daemon("reader", () -> link.run(link::keep)).start();
      return new TcpGuest(address, link);
    } catch (IOException e) {
      socket.close();
      throw new IOException("Cannot join " + address + ": " + e.getMessage() + ".", e);
    }
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public void poll(Receiver receiver) {
    if (!started) {
      started = true;
      report(Packet.notice(Packet.JOINED, Packet.HOST), receiver);
    }
    if (!link.drain(packet -> report(packet, receiver))) {
      peers.forEach(receiver::left);
      peers.clear();
    }
  }

  @Override
  public boolean send(long peer, byte[] message) {
    return link.offer(peer, message);
  }

  /** Only the host can end another guest's connection, so this peer just stops hearing it. */
  @Override
  public void disconnect(long peer) {
    if (peer == Packet.HOST) {
      close();
    } else {
      peers.remove(peer);
    }
  }

  @Override
  public void close() {
    link.close();
  }

  private void report(Packet packet, Receiver receiver) {
    long peer = packet.peer();
    if (packet.type() == Packet.JOINED && peers.size() <= TcpHost.MAX_GUESTS && peers.add(peer)) {
      receiver.joined(peer);
    } else if (packet.type() == Packet.LEFT && peers.remove(peer)) {
      receiver.left(peer);
    } else if (packet.type() == Packet.MESSAGE && peers.contains(peer)) {
      receiver.received(peer, packet.message());
    }
  }
}
