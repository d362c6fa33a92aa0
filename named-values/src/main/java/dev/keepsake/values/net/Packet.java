package dev.keepsake.values.net;

/**
 * What travels on a TCP connection.
 *
 * @param peer from a guest, whom a message is for; from the host, whom the packet is from or about
 */
record Packet(int type, long peer, byte[] message) {
  static final int HEARTBEAT = 0;
  static final int MESSAGE = 1;
  static final int JOINED = 2;
  static final int LEFT = 3;

  /** The host's id as a peer. */
  static final long HOST = 0;

  static Packet notice(int type, long peer) {
    return new Packet(type, peer, new byte[0]);
  }

  /** About what it takes in memory, so that a flood of empty packets counts too. */
  int weight() {
    return 128 + message.length;
  }
}
