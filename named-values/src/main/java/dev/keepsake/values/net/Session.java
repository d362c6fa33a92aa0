package dev.keepsake.values.net;

import dev.keepsake.values.NamedValueException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * An authenticated, encrypted stream of packets on a socket. Each end sends a random challenge; the
 * guest proves itself first, so a stranger gets nothing from a host to test guesses against. One
 * thread may read while another writes.
 */
final class Session {
  static final int HANDSHAKE_MILLIS = 5_000;
  private static final int SILENCE_MILLIS = 30_000;
  private static final byte[] GREETING = "keepsake values 1\n".getBytes(StandardCharsets.US_ASCII);
  private static final int TOKEN_BYTES = 32;
  private static final int TAG_BYTES = 16;
  private static final int HEADER_BYTES = 1 + Long.BYTES;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;
  private final long deadline = System.nanoTime() + HANDSHAKE_MILLIS * 1_000_000L;
  private final Direction incoming;
  private final Direction outgoing;

  /** Shakes hands, as the host or as the guest. */
  Session(Socket socket, SecretKeySpec secret, boolean host) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    byte[] ours = new byte[TOKEN_BYTES];
    RANDOM.nextBytes(ours);
    out.write(GREETING);
    out.write(ours);
    out.flush();
    expect(GREETING, "it is full, or does not speak this protocol");
    byte[] theirs = readInTime(TOKEN_BYTES, "it hung up");
    byte[] challenges =
        ByteBuffer.allocate(2 * TOKEN_BYTES)
            .put(host ? ours : theirs)
            .put(host ? theirs : ours)
            .array();
    String self = host ? "host" : "guest";
    String other = host ? "guest" : "host";
    try {
      byte[] theirProof = derive(secret, other + " proof", challenges);
      if (host) {
        expect(theirProof, "its secret differs");
      }
      out.write(derive(secret, self + " proof", challenges));
      out.flush();
      if (!host) {
        expect(theirProof, "its secret differs");
      }
      incoming = new Direction(Cipher.DECRYPT_MODE, derive(secret, other + " key", challenges));
      outgoing = new Direction(Cipher.ENCRYPT_MODE, derive(secret, self + " key", challenges));
    } catch (GeneralSecurityException e) {
      throw new IOException("this Java runtime lacks HMAC-SHA256 or AES-GCM", e);
    }
    socket.setSoTimeout(SILENCE_MILLIS);
  }

  static SecretKeySpec key(String secret) {
    if (secret.isBlank()) {
      throw new NamedValueException(
          "Cannot open a TCP channel without a shared secret. Give every peer the same long one.");
    }
    return new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), "HmacSHA256");
  }

  Packet read() throws IOException {
    int length = in.readInt();
    int payload = length - HEADER_BYTES - TAG_BYTES;
    if (payload < 0 || payload > Channel.MAX_MESSAGE_BYTES) {
      throw new ProtocolException("it announced a packet of " + length + " bytes");
    }
    byte[] sealed = new byte[length];
    in.readFully(sealed);
    ByteBuffer plain = ByteBuffer.wrap(incoming.apply(sealed));
    int type = Byte.toUnsignedInt(plain.get());
    long peer = plain.getLong();
    byte[] message = new byte[payload];
    plain.get(message);
    return new Packet(type, peer, message);
  }

  void write(Packet packet) throws IOException {
    ByteBuffer plain = ByteBuffer.allocate(HEADER_BYTES + packet.message().length);
    plain.put((byte) packet.type()).putLong(packet.peer()).put(packet.message());
    byte[] sealed = outgoing.apply(plain.array());
    out.writeInt(sealed.length);
    out.write(sealed);
    out.flush();
  }

  private void expect(byte[] expected, String otherwise) throws IOException {
    if (!MessageDigest.isEqual(expected, readInTime(expected.length, otherwise))) {
      throw new ProtocolException(otherwise);
    }
  }

  /** Reads under one deadline for the whole handshake, which a trickle of bytes cannot put off. */
  private byte[] readInTime(int count, String atEnd) throws IOException {
    byte[] bytes = new byte[count];
    for (int filled = 0; filled < count; ) {
      socket.setSoTimeout((int) Math.max(1, (deadline - System.nanoTime()) / 1_000_000));
      int read = in.read(bytes, filled, count - filled);
      if (read < 0) {
        throw new ProtocolException(atEnd);
      }
      filled += read;
    }
    return bytes;
  }

  private static byte[] derive(SecretKeySpec secret, String purpose, byte[] challenges)
      throws GeneralSecurityException {
    Mac mac = Mac.getInstance(secret.getAlgorithm());
    mac.init(secret);
    mac.update(challenges);
    return mac.doFinal(purpose.getBytes(StandardCharsets.US_ASCII));
  }

  /** One way of the stream. The nonce counts packets, so none can be replayed or left out. */
  private static final class Direction {
    private final Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    private final int mode;
    private final SecretKeySpec key;
    private long count;

    Direction(int mode, byte[] key) throws GeneralSecurityException {
      this.mode = mode;
      this.key = new SecretKeySpec(key, "AES");
    }

    byte[] apply(byte[] bytes) throws ProtocolException {
      byte[] nonce = ByteBuffer.allocate(12).putLong(count++).array();
      try {
        cipher.init(mode, key, new GCMParameterSpec(8 * TAG_BYTES, nonce));
        return cipher.doFinal(bytes);
      } catch (GeneralSecurityException e) {
        throw new ProtocolException("a packet was damaged or forged");
      }
    }
  }
}
