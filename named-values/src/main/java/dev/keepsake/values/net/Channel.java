package dev.keepsake.values.net;

/**
 * Carries messages between this peer and every other. Between two peers, messages must arrive whole
 * and in order for as long as they are connected. Keepsake calls a channel only while it ends a
 * frame, so no method may block.
 */
public interface Channel {
  /** The size of the largest message that Keepsake sends or accepts. */
  int MAX_MESSAGE_BYTES = 256 * 1024;

  /** Reports what has happened since the last call, or as much of it as suits one frame. */
  void poll(Receiver receiver);

  /**
   * Sends a message, which the channel may keep.
   *
   * @return false if the peer has too much waiting, in which case Keepsake offers the newest values
   *     in a later frame
   */
  boolean send(long peer, byte[] message);

  /** Ends the connection to a peer that misbehaved. Keepsake ignores it until it joins again. */
  void disconnect(long peer);

  /** What {@link #poll} reports to. */
  interface Receiver {
    /** Comes before any message from the peer, also for one that was there before this one. */
    void joined(long peer);

    /** The peer must be known from the connection: ownership rests on it. */
    void received(long peer, byte[] message);

    /** The peer has gone. Nothing more comes from it unless it joins again. */
    void left(long peer);
  }
}
