package dev.keepsake.persistence.internal.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Relays one loopback connection, and dies as a cable does: neither end is told. */
final class Link implements AutoCloseable {
  private static final int PACKET = 4096;

  final CompletableFuture<Void> died = new CompletableFuture<>();
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final CompletableFuture<Void> closed = new CompletableFuture<>();

  /** The first of the client's packets that passes {@code fatal} is lost, with all after it. */
  Link(int serverPort, Predicate<String> fatal) throws IOException {
    new Thread(() -> serve(serverPort, fatal)).start();
  }

  int port() {
    return listener.getLocalPort();
  }

  private void serve(int serverPort, Predicate<String> fatal) {
    try (Socket client = listener.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      new Thread(() -> relay(server, client, packet -> false)).start();
      relay(client, server, fatal);
      closed.join();
    } catch (IOException e) {
      died.completeExceptionally(e);
    }
  }

  private void relay(Socket from, Socket to, Predicate<String> fatal) {
    byte[] packet = new byte[PACKET];
    try {
      to.setTcpNoDelay(true);
      for (int size; (size = from.getInputStream().read(packet)) > 0 && !died.isDone(); ) {
        if (fatal.test(new String(packet, 0, size, ISO_8859_1))) {
          died.complete(null);
          return;
        }
        to.getOutputStream().write(packet, 0, size);
      }
    } catch (IOException endClosed) {
      // The other end is not told of this either.
    }
  }

  @Override
  public void close() throws IOException {
    closed.complete(null);
    listener.close();
  }
}
