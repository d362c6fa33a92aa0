package dev.keepsake.values.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * A channel over TCP. One peer listens, and up to 64 others connect to it. The listener numbers the
 * peers, itself as 0, and passes messages between the others, so they must trust it.
 *
 * <p>Both ends prove that they hold the shared secret without sending it, and all that follows is
 * encrypted. Choose a long random secret: whoever records a connection can test guesses against it.
 *
 * <p>Threads of its own do the waiting, so no peer can hold up a frame. A peer is dropped if it
 * sends garbage, is silent for 30 seconds, or stops reading what other peers send it. At most 8 MiB
 * wait for or from each peer. A lost connection is not made again: connect anew.
 */
public interface TcpChannel extends Channel, AutoCloseable {
  /** Listens on the loopback interface. Port 0 takes any free port. */
  static TcpChannel listen(int port, String secret) throws IOException {
    return listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), secret);
  }

  /** Listens on a given address, for peers on other machines. */
  static TcpChannel listen(InetSocketAddress address, String secret) throws IOException {
    return TcpHost.listen(address, secret);
  }

  /**
   * Connects to a listening peer, and waits up to ten seconds for it.
   *
   * @throws IOException also if the secrets differ
   */
  static TcpChannel connect(InetSocketAddress address, String secret) throws IOException {
    return TcpGuest.connect(address, secret);
  }

  /** Where the listening peer is. */
  InetSocketAddress address();

  /** Closes every connection, and discards what has not been sent. */
  @Override
  void close();
}
