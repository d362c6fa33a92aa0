package dev.keepsake.values;

import static dev.keepsake.values.Writer.SCRIPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.values.internal.Wire;
import dev.keepsake.values.net.Channel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplicationTest {
  private final Network network = new Network();
  private final Network.Peer host = network.join();
  private final Network.Peer guest = network.join();
  private final BuiltInEntities world = host.values.builtIn();
  private final Entity car = world.spawnSynced("car");

  private Entity copy() {
    return guest.values.entity(car.id());
  }

  @Test
  void sendsAtTheRateAndEndsOnTheNewest() {
    car.declare("rpm", Kind.NUMBER, null, 20.0, SCRIPT);
    for (int i = 1; i <= 60; i++) {
      car.set("rpm", i, SCRIPT);
      network.run(1);
    }
    assertThat(host.stats().sent()).isEqualTo(20);
    network.run(60);
    assertThat(host.stats().sent()).isEqualTo(21);
    assertThat(guest.stats().received()).isEqualTo(21);
    assertThat(copy().describe().get("rpm"))
        .isEqualTo(new Entity.Description(60.0, Kind.NUMBER, Writer.REMOTE, 21, 20.0));
  }

  @Test
  void carriesEveryKindExactly() {
    Map<String, Object> all =
        Map.of(
            "n",
            Double.NaN,
            "b",
            false,
            "empty",
            "",
            "long",
            "\u20ac".repeat(65_536),
            "bytes",
            "\udc80\ud83d\ude00",
            "v",
            new Vector(0.1, -2, 1e300));
    all.forEach((name, value) -> car.declare(name, null, value, 60.0, SCRIPT));
    network.run(1);
    assertThat(copy().list()).isEqualTo(all);
  }

  @Test
  void aValueWithNoRateNeverReachesTheWire() {
    car.set("secret", "a", SCRIPT);
    car.declare("rpm", null, "shown", 1.0, SCRIPT);
    network.run(1);
    car.remove("rpm");
    car.set("rpm", "hidden", SCRIPT);
    network.run(120);
    assertThat(network.log.stream().map(s -> s.update().getName() + "=" + s.update().getText()))
        .containsExactly("rpm=shown", "rpm=");
    assertThat(copy().describe()).isEmpty();
  }

  @Test
  void sendsWhatStandsWhenAnEntityIsSyncedAndToALateJoiner() {
    Entity wheel = world.spawn("wheel", car);
    wheel.declare("load", null, 4, 10.0, SCRIPT);
    network.run(5);
    assertThat(network.log).isEmpty();

    world.setSynced(wheel, true);
    world.takeOwnership(wheel);
    network.run(5);
    Network.Peer late = network.join();
    network.run(5);
    for (Network.Peer peer : List.of(guest, late)) {
      Entity seen = peer.values.find("wheel").orElseThrow();
      assertThat(seen.get("load")).isEqualTo(4.0);
      assertThat(seen.parent().id()).isEqualTo(car.id());
      assertThat(seen.owner()).isEqualTo(new Engine.Owner.Peer(host.id));
    }
  }

  @Test
  void aParentThatIsSyncedLaterIsLinked() {
    Entity garage = world.spawn("garage", null);
    world.setParent(car, garage);
    network.run(2);
    assertThat(copy().parent()).isNull();
    world.setSynced(garage, true);
    network.run(2);
    assertThat(copy().parent().id()).isEqualTo(garage.id());
  }

  @Test
  void aTakeoverKeepsTheRateAndAPeersLeavingFreesTheEntity() {
    car.declare("rpm", null, 1, 30.0, SCRIPT);
    network.run(2);
    guest.values.builtIn().takeOwnership(copy());
    copy().set("rpm", 2, SCRIPT);
    network.run(5);
    assertThat(car.get("rpm")).isEqualTo(2.0);
    assertThatThrownBy(() -> world.destroy(car))
        .hasMessage("Cannot destroy " + car + ": another peer owns it. Take ownership first.");

    guest.leave();
    network.run(1);
    assertThat(car.owner()).isEqualTo(Engine.Owner.NOBODY);
  }

  @Test
  void destroyingAndUnsyncingReachPeers() {
    network.run(1);
    BuiltInEntities.Component lamp = guest.values.builtIn().addComponent(copy(), "Lamp", Map.of());
    car.declare("rpm", null, 1, 60.0, SCRIPT);
    world.setSynced(car, false);
    network.run(2);
    assertThat(copy().valid()).isFalse();
    assertThat(lamp.valid()).isFalse();
    world.setSynced(car, true);
    network.run(3);
    assertThat(copy().get("rpm")).isEqualTo(1.0);
    world.destroy(car);
    network.run(2);
    assertThat(copy().valid()).isFalse();
  }

  @Test
  void aFollowersDefaultDoesNotOverwriteAWrite() {
    network.run(1);
    car.declare("rpm", null, 0, 60.0, SCRIPT);
    car.set("rpm", 900, SCRIPT);
    copy().declare("rpm", null, 0, 60.0, SCRIPT);
    guest.step();
    network.run(5);
    assertThat(List.of(car.get("rpm"), copy().get("rpm"))).containsExactly(900.0, 900.0);
  }

  @Test
  void dropsWhatANonOwnerSends() {
    world.takeOwnership(car);
    car.declare("rpm", null, 1, 60.0, SCRIPT);
    Entity local = world.spawn("local", null);
    network.run(2);
    copy().set("rpm", 99, SCRIPT);
    host.inject(guest, batch(update(car.id(), "rpm").setNumber(666)));
    host.inject(guest, batch(update(local.id(), "rpm").setNumber(666)));
    Wire.EntityState.Builder destroy =
        Wire.EntityState.newBuilder()
            .setId(local.id())
            .setGone(true)
            .setVersion(Wire.Version.newBuilder().setCount(99));
    host.inject(guest, Wire.Batch.newBuilder().addEntities(destroy).build().toByteArray());
    network.run(5);

    assertThat(List.of(car.get("rpm"), copy().get("rpm"))).containsExactly(1.0, 1.0);
    assertThat(local.valid()).isTrue();
    assertThat(local.list()).isEmpty();
    assertThat(host.stats().dropped()).isEqualTo(3);
    assertThat(guest.stats().sent()).isZero();
  }

  @Test
  void dropsAValueThatBreaksALocalDeclaration() {
    car.declare("rpm", null, 1, null, SCRIPT);
    host.inject(guest, batch(update(car.id(), "rpm").setText("fast")));
    network.run(1);
    assertThat(car.get("rpm")).isEqualTo(1.0);
    assertThat(host.stats().dropped()).isEqualTo(1);
  }

  @Test
  void disconnectsAPeerThatSendsGarbage() {
    List<byte[]> messages =
        List.of(
            new byte[] {(byte) 0xff, 1, 2},
            new byte[Channel.MAX_MESSAGE_BYTES + 1],
            batch(update(car.id(), "").setNumber(1)),
            batch(update(car.id(), "rpm").setNumber(1).setRate(1000)),
            batch(update(car.id(), "rpm").setText("x".repeat(65_537))));
    for (byte[] message : messages) {
      Network.Peer rogue = network.join();
      host.inject(rogue, message);
      host.inject(rogue, batch(update(car.id(), "after").setNumber(1)));
      assertThat(Logs.during(host::step))
          .containsExactly(
              "Dropped peer " + rogue.id + ": it sent a message that is malformed or too large.");
    }
    assertThat(host.disconnected).containsExactly(2L, 3L, 4L, 5L, 6L);
    assertThat(car.list()).isEmpty();
  }

  @Test
  void boundsWhatAPeerCanMakeTheStoreHold() {
    for (int i = 0; i < 600; i++) {
      host.inject(guest, batch(update(car.id(), "n" + i).setText("x".repeat(65_536))));
      host.step();
    }
    assertThat(car.list()).hasSize(510);
    car.set("mine", "x".repeat(65_536), SCRIPT);
    assertThat(car.list()).hasSize(511);
  }

  @Test
  void disconnectsAPeerThatAsksWithoutEndAndNeverReads() {
    guest.congested = true;
    for (int message = 0; message < 20; message++) {
      Wire.Batch.Builder asks = Wire.Batch.newBuilder();
      for (int i = 0; i < 5_000; i++) {
        asks.addAsks(Wire.Ask.newBuilder().setEntity(car.id()).setName(message + "." + i));
      }
      host.inject(guest, asks.build().toByteArray());
    }
    assertThat(Logs.during(host::step))
        .containsExactly("Dropped peer 1: it has fallen too far behind.");
  }

  @Test
  void aSlowPeerGetsOnlyTheNewestValue() {
    guest.congested = true;
    car.declare("rpm", Kind.NUMBER, null, 60.0, SCRIPT);
    for (int i = 1; i <= 1000; i++) {
      car.set("rpm", i, SCRIPT);
      network.run(1);
    }
    guest.congested = false;
    network.run(5);
    assertThat(copy().get("rpm")).isEqualTo(1000.0);
    assertThat(network.log).hasSize(1);
  }

  @Test
  void aLargeWorldReachesALateJoiner() {
    for (int i = 0; i < 20_000; i++) {
      world.spawnSynced("crate").declare("hp", null, i, 1.0, SCRIPT);
    }
    guest.leave();
    network.run(2);
    Network.Peer late = network.join();
    network.run(2);
    assertThat(late.values.stats().values()).isEqualTo(20_000);
  }

  @Test
  void theGamesEntityMayReachAPeerAfterItsValues() {
    Entity van = host.values.engine().add(5, "van");
    host.values.engine().setSynced(van, true);
    van.declare("fuel", null, 40, 60.0, SCRIPT);
    network.run(5);
    Entity there = guest.values.engine().add(5, "van");
    guest.values.engine().setSynced(there, true);
    network.run(3);
    assertThat(there.get("fuel")).isEqualTo(40.0);
  }

  @Test
  void aRemovalThatANewOwnerRefusedIsUndone() {
    Entity van = host.values.engine().add(5, "van");
    Entity there = guest.values.engine().add(5, "van");
    host.values.engine().setSynced(van, true);
    guest.values.engine().setSynced(there, true);
    van.declare("fuel", null, 40, 60.0, SCRIPT);
    network.run(3);
    there.remove("fuel");
    host.values.engine().setOwner(van, Engine.Owner.THIS_PEER);
    network.run(3);
    guest.values.engine().setOwner(there, new Engine.Owner.Peer(host.id));
    network.run(3);
    assertThat(there.get("fuel")).isEqualTo(40.0);
  }

  private static Wire.Update.Builder update(long entity, String name) {
    return Wire.Update.newBuilder()
        .setEntity(entity)
        .setName(name)
        .setRate(10)
        .setVersion(Wire.Version.newBuilder().setCount(1000));
  }

  private static byte[] batch(Wire.Update.Builder update) {
    return Wire.Batch.newBuilder().addUpdates(update).build().toByteArray();
  }
}
