package dev.keepsake.values.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TcpChannelTest {
  private static final String SECRET = "only the peers know this";

  private final List<AutoCloseable> opened = new ArrayList<>();
  private final TcpChannel host;
  private final Events atHost = new Events();

  TcpChannelTest() throws IOException {
    host = track(TcpChannel.listen(0, SECRET));
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  @Test
  void guestsReachEachOtherAndAreKnownByTheirConnections() throws Exception {
    assertThat(host.address().getAddress().isLoopbackAddress()).isTrue();
    TcpChannel first = join(1);
    TcpChannel second = join(2);
    second.send(1, bytes("hello"));
    second.send(0, bytes("host"));
    host.send(2, bytes("welcome"));
    Events atFirst = new Events().await(first, "2: hello");
    new Events().await(second, "0: welcome");
    atHost.await(host, "2: host");
    second.close();
    atFirst.await(first, "left 2");
    host.close();
    atFirst.await(first, "left 0");
    assertThat(atFirst.seen)
        .containsExactly("joined 0", "joined 2", "2: hello", "left 2", "left 0");
  }

  @Test
  void refusesAWrongOrEmptySecret() throws Exception {
    assertThatThrownBy(() -> TcpChannel.connect(host.address(), "a guess"))
        .hasMessage("Cannot join " + host.address() + ": its secret differs.");
    assertThatThrownBy(() -> TcpChannel.listen(0, " "))
        .hasMessage(
            "Cannot open a TCP channel without a shared secret. Give every peer the same long one.");
    join(1);
    assertThat(atHost.seen).containsExactly("joined 1");
  }

  @Test
  void neitherTheSecretNorAMessageIsSentInTheClear() throws Exception {
    ByteArrayOutputStream wire = new ByteArrayOutputStream();
    Socket socket =
        new Socket(host.address().getAddress(), host.address().getPort()) {
          @Override
          public OutputStream getOutputStream() throws IOException {
            OutputStream real = super.getOutputStream();
            return new OutputStream() {
              @Override
              public void write(int b) throws IOException {
                wire.write(b);
                real.write(b);
              }
            };
          }
        };
    Session session = new Session(track(socket), Session.key(SECRET), false);
    int handshake = wire.size();
    session.write(new Packet(Packet.MESSAGE, 0, bytes("plain words")));
    atHost.await(host, "1: plain words");
    assertThat(wire.toString(StandardCharsets.ISO_8859_1)).doesNotContain(SECRET, "plain words");

    byte[] recorded = wire.toByteArray();
    socket.getOutputStream().write(recorded, handshake, recorded.length - handshake);
    atHost.await(host, "left 1");
    assertThat(atHost.seen).containsExactly("joined 1", "1: plain words", "left 1");
  }

  @Test
  void strangersGetNoPlaceAndKeepNobodyOut() throws Exception {
    dial().getOutputStream().write(bytes("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"));
    for (int i = 0; i < 70; i++) {
      assertThat(dial().getInputStream().read()).isEqualTo('k');
    }
    join(1);
    assertThat(atHost.seen).containsExactly("joined 1");
  }

  @Test
  void dropsAGuestThatAnnouncesTooMuchOrPosesAsTheHost() throws Exception {
    Socket big = dial();
    shakeHands(big);
    new DataOutputStream(big.getOutputStream()).writeInt(Integer.MAX_VALUE);
    atHost.await(host, "left 1");
    shakeHands(dial()).write(Packet.notice(Packet.LEFT, 1));
    atHost.await(host, "left 2");
    assertThat(atHost.seen).containsExactly("joined 1", "left 1", "joined 2", "left 2");
  }

  @Test
  void refusesToQueueWithoutBoundForAGuestThatDoesNotRead() throws Exception {
    shakeHands(dial());
    atHost.await(host, "joined 1");
    int accepted = 0;
    for (int i = 0; i < 5_000; i++) {
      accepted += host.send(1, new byte[100_000]) ? 1 : 0;
    }
    assertThat(accepted).isBetween(1, 500);
  }

  @Test
  void dropsAGuestThatDoesNotReadWhatOthersSend() throws Exception {
    shakeHands(dial());
    atHost.await(host, "joined 1");
    TcpChannel sender = join(2);
    byte[] message = new byte[200_000];
    while (!atHost.seen.contains("left 1")) {
      sender.send(1, message);
      host.poll(atHost);
      Thread.sleep(1);
    }
    assertThat(atHost.seen).doesNotContain("left 2");
  }

  @Test
  void aFloodIsTakenInALittleAtEachFrame() throws Exception {
    TcpChannel guest = join(1);
    byte[] message = bytes("x".repeat(100_000));
    for (int sent = 0; sent < 20; Thread.sleep(1)) {
      sent += guest.send(0, message) ? 1 : 0;
    }
    for (int heard = 0; heard < 20; Thread.sleep(20)) {
      Events frame = new Events();
      host.poll(frame);
      assertThat(frame.seen.size()).isLessThanOrEqualTo(10);
      heard += frame.seen.size();
    }
  }

  private TcpChannel join(int id) throws Exception {
    TcpChannel guest = track(TcpChannel.connect(host.address(), SECRET));
    atHost.await(host, "joined " + id);
    return guest;
  }

  private Socket dial() throws IOException {
    return track(new Socket(host.address().getAddress(), host.address().getPort()));
  }

  private static Session shakeHands(Socket socket) throws IOException {
    return new Session(socket, Session.key(SECRET), false);
  }

  private <T extends AutoCloseable> T track(T resource) {
    opened.add(resource);
    return resource;
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static final class Events implements Channel.Receiver {
    final List<String> seen = new ArrayList<>();

    Events await(Channel channel, String event) throws InterruptedException {
      while (!seen.contains(event)) {
        Thread.sleep(2);
        channel.poll(this);
      }
      return this;
    }

    @Override
    public void joined(long peer) {
      seen.add("joined " + peer);
    }

    @Override
    public void received(long peer, byte[] message) {
      seen.add(peer + ": " + new String(message, StandardCharsets.UTF_8));
    }

    @Override
    public void left(long peer) {
      seen.add("left " + peer);
    }
  }
}
