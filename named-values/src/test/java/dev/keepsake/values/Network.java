package dev.keepsake.values;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.keepsake.values.internal.Wire;
import dev.keepsake.values.net.Channel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Peers on a simulated clock, whose links can be held up or refuse messages. */
final class Network {
  static final double FRAME = 1 / 60.0;

  /** A value that went on the wire. */
  record Sent(int from, long to, Wire.Update update, double time) {}

  final List<Peer> peers = new ArrayList<>();
  final List<Sent> log = new ArrayList<>();

  Peer join() {
    Peer peer = new Peer(peers.size());
    for (Peer other : peers) {
      if (other.present) {
        other.from(peer.id).add(receiver -> receiver.joined(peer.id));
        peer.from(other.id).add(receiver -> receiver.joined(other.id));
      }
    }
    peers.add(peer);
    return peer;
  }

  void run(int frames) {
    for (int i = 0; i < frames; i++) {
      peers.stream().filter(peer -> peer.present).forEach(Peer::step);
    }
  }

  final class Peer implements Channel {
    final int id;
    final NamedValues values = new NamedValues();
    final Set<Integer> heldUp = new HashSet<>();
    final List<Long> disconnected = new ArrayList<>();
    boolean congested;
    boolean present = true;
    private final Map<Integer, Queue<Consumer<Receiver>>> links = new TreeMap<>();
    private double time;

    Peer(int id) {
      this.id = id;
      values.replicate(this);
    }

    void step() {
      time += FRAME;
      values.engine().endFrame(FRAME);
    }

    void leave() {
      present = false;
      peers.forEach(other -> other.from(id).add(receiver -> receiver.left(id)));
    }

    void inject(Peer sender, byte[] message) {
      from(sender.id).add(receiver -> receiver.received(sender.id, message));
    }

    NamedValues.Stats.Replication stats() {
      return values.stats().replication();
    }

    @Override
    public void poll(Receiver receiver) {
      links.forEach(
          (sender, link) -> {
            while (!heldUp.contains(sender) && !link.isEmpty()) {
              link.remove().accept(receiver);
            }
          });
    }

    @Override
    public boolean send(long peer, byte[] message) {
      Peer target = peers.get((int) peer);
      if (target.congested) {
        return false;
      }
      assertThat(message.length).isLessThanOrEqualTo(MAX_MESSAGE_BYTES);
      try {
        for (Wire.Update update : Wire.Batch.parseFrom(message).getUpdatesList()) {
          log.add(new Sent(id, peer, update, time));
        }
      } catch (InvalidProtocolBufferException e) {
        throw new AssertionError(e);
      }
      target.inject(this, message);
      return true;
    }

    @Override
    public void disconnect(long peer) {
      disconnected.add(peer);
    }

    private Queue<Consumer<Receiver>> from(int sender) {
      return links.computeIfAbsent(sender, s -> new ArrayDeque<>());
    }
  }
}
