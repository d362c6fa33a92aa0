package dev.keepsake.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class ReplicationPropertyTest {
  private static final Map<String, Double> RATES = Map.of("fast", 60.0, "mid", 25.0, "slow", 4.0);

  private Network network;
  private boolean builtIn;
  private long id;
  private int written;

  /** With the game's own entities: each owner in turn (-1 for none), and how many a peer knows. */
  private final List<Integer> owners = new ArrayList<>();

  private final Map<Integer, Integer> ownersKnown = new HashMap<>();

  enum Action {
    WRITE,
    REMOVE,
    SWITCH_MODE,
    TAKE_OVER,
    RELEASE,
    LEARN_OWNER,
    JOIN,
    LEAVE,
    HOLD_UP,
    CONGEST,
    STEP,
    STEP_ALL
  }

  record Step(Action action, int peer, int other, String name) {}

  @Provide
  Arbitrary<List<Step>> histories() {
    Arbitrary<Action> often = Arbitraries.of(Action.WRITE, Action.STEP, Action.STEP_ALL);
    Arbitrary<Integer> peers = Arbitraries.of(0, 1, 2, 3);
    return Combinators.combine(
            Arbitraries.oneOf(often, Arbitraries.of(Action.class)),
            peers,
            peers,
            Arbitraries.of("fast", "mid", "slow"))
        .as(Step::new)
        .list()
        .ofMinSize(10)
        .ofMaxSize(120)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  @Property(seed = "3", tries = 2000)
  void peersEndOnTheWritersValuesWithinTheRates(
      @ForAll("histories") List<Step> history, @ForAll boolean builtInEntities) {
    start(builtInEntities);
    history.forEach(this::play);
    List<Network.Peer> present = network.peers.stream().filter(peer -> peer.present).toList();
    for (Network.Peer peer : present) {
      peer.congested = false;
      peer.heldUp.clear();
      owners.forEach(owner -> learnOwner(peer));
    }
    // One last write by a lasting owner must be the one that every peer ends on.
    Network.Peer owner = soleOwner(present);
    if (owner != null) {
      write(owner.values.entity(id), "slow");
    }
    network.run(90);

    Map<String, Object> agreed = present.get(0).values.entity(id).list();
    for (Network.Peer peer : present) {
      assertThat(peer.values.entity(id).list()).as("peer %s", peer.id).isEqualTo(agreed);
    }
    if (owner != null) {
      assertThat(agreed).containsEntry("slow", (double) written);
    }
    int sent = network.log.size();
    network.run(30);
    assertThat(network.log).as("the wire falls silent").hasSize(sent);
    assertRatesHold();
  }

  /** The owner, unless another may still take its place. */
  private Network.Peer soleOwner(List<Network.Peer> present) {
    if (builtIn) {
      network.run(3);
    }
    List<Network.Peer> claimants =
        present.stream()
            .filter(peer -> peer.values.entity(id).owner().equals(Engine.Owner.THIS_PEER))
            .toList();
    assertThat(claimants).hasSizeLessThan(2);
    return claimants.isEmpty() ? null : claimants.get(0);
  }

  private void assertRatesHold() {
    Map<String, Double> last = new HashMap<>();
    for (Network.Sent sent : network.log) {
      String name = sent.update().getName();
      if (!sent.update().hasNumber() && !sent.update().getFreed()) {
        continue; // Says only that a name holds nothing, perhaps one that has no rate.
      }
      Double before = last.put(sent.from() + ">" + sent.to() + name, sent.time());
      if (before != null) {
        assertThat(sent.time() - before).as(name).isGreaterThan(1 / RATES.get(name) - 1e-6);
      }
    }
  }

  private void start(boolean builtInEntities) {
    builtIn = builtInEntities;
    network = new Network();
    owners.clear();
    ownersKnown.clear();
    owners.add(-1);
    Network.Peer first = network.join();
    id = builtIn ? first.values.builtIn().spawnSynced("car").id() : 1;
    learnOwner(first);
    learnOwner(network.join());
  }

  private void play(Step step) {
    Network.Peer peer = network.peers.get(step.peer % network.peers.size());
    Entity car = peer.values.entity(id);
    Engine engine = peer.values.engine();
    if (!peer.present) {
      return;
    }
    switch (step.action) {
      case WRITE -> ifValid(car, () -> write(car, step.name));
      case REMOVE -> ifValid(car, () -> car.remove(step.name));
      case SWITCH_MODE ->
          engine.setMode(engine.mode() == Engine.Mode.PLAY ? Engine.Mode.EDIT : Engine.Mode.PLAY);
      case TAKE_OVER -> {
        if (builtIn) {
          ifValid(car, () -> peer.values.builtIn().takeOwnership(car));
        } else {
          owners.add(peer.id);
        }
      }
      case RELEASE -> owners.add(-1);
      case LEARN_OWNER -> learnOwner(peer);
      case JOIN -> {
        if (network.peers.size() < 4) {
          network.join();
        }
      }
      case LEAVE -> {
        if (peer.id > 1) {
          peer.leave();
          owners.add(-1);
        }
      }
      case HOLD_UP -> {
        if (!peer.heldUp.remove(step.other)) {
          peer.heldUp.add(step.other);
        }
      }
      case CONGEST -> peer.congested = !peer.congested;
      case STEP -> peer.step();
      case STEP_ALL -> network.run(1 + step.other * step.other);
    }
  }

  private void write(Entity car, String name) {
    car.declare(name, Kind.NUMBER, null, RATES.get(name), Writer.SCRIPT);
    car.set(name, ++written, Writer.SCRIPT);
  }

  private void learnOwner(Network.Peer peer) {
    if (builtIn) {
      return;
    }
    Engine engine = peer.values.engine();
    if (!peer.values.entity(id).valid()) {
      engine.setSynced(engine.add(id, "car"), true);
    }
    int known = ownersKnown.merge(peer.id, 1, (old, one) -> Math.min(old + 1, owners.size()));
    int owner = owners.get(known - 1);
    Engine.Owner other = owner < 0 ? Engine.Owner.NOBODY : new Engine.Owner.Peer(owner);
    engine.setOwner(peer.values.entity(id), owner == peer.id ? Engine.Owner.THIS_PEER : other);
  }

  private static void ifValid(Entity car, Runnable action) {
    if (car.valid()) {
      action.run();
    }
  }
}
