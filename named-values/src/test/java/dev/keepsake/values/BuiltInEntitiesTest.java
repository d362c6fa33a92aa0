package dev.keepsake.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.values.internal.Numbers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BuiltInEntitiesTest {
  private final NamedValues values = new NamedValues();
  private final BuiltInEntities world = values.builtIn();

  @Test
  void idsDifferBetweenStoresAndPrintExactlyInLua() {
    long first = world.spawn("car", null).id();
    long second = new NamedValues().builtIn().spawn("car", null).id();
    assertThat(second).isGreaterThan(first);
    assertThat(Numbers.plain((double) second)).isEqualTo(Long.toString(second));
  }

  @Test
  void findsTheOldestLivingEntityOfAName() {
    Entity first = world.spawn("car", null);
    Entity second = world.spawn("car", null);
    assertThat(values.find("car")).contains(first);
    world.destroy(first);
    world.destroy(first);
    assertThat(values.find("car")).contains(second);
    world.destroy(second);
    assertThat(values.find("car")).isEmpty();
  }

  @Test
  void destroysDescendantsOfAnyDepth() {
    Entity root = world.spawn("root", null);
    root.set("brake", true, Writer.SCRIPT);
    Entity leaf = root;
    for (int i = 0; i < 50_000; i++) {
      Entity next = world.spawn("link", null);
      world.setParent(next, leaf);
      leaf = next;
    }
    BuiltInEntities.Component lamp = world.addComponent(leaf, "Lamp", Map.of("watts", 5));
    assertThat(leaf.inherited("brake")).isEqualTo(true);
    assertThat(world.components(leaf)).containsExactly(lamp);

    world.destroy(root);
    assertThat(leaf.valid()).isFalse();
    assertThat(lamp.valid()).isFalse();
  }

  @Test
  void leavesTheGamesOwnEntitiesToTheGame() {
    Entity car = values.engine().add(1, "car");
    assertThatThrownBy(() -> world.destroy(car))
        .hasMessage("Cannot destroy car (entity 1): it belongs to the game's own entity system.");
  }

  @Test
  void aVoiceFollowsTheNearestValues() {
    Entity car = world.spawn("car", null);
    Entity motor = world.spawn("motor", car);
    Map<String, ?> fields =
        Map.of(
            "clip", "idle", "looping", true, "pitch", 2, "pitchValue", "revs", "volumeValue", "on");
    Voice voice = world.addComponent(motor, "Audio", fields).voice();
    assertThat(List.of(voice.clip(), voice.looping(), voice.pitch(), voice.volume()))
        .isEqualTo(List.of("idle", true, 2.0, 1.0));

    car.set("revs", 1.5, Writer.SCRIPT);
    car.set("on", false, Writer.SCRIPT);
    assertThat(List.of(voice.pitch(), voice.volume())).containsExactly(3.0, 0.0);
    motor.set("revs", 4, Writer.SCRIPT);
    assertThat(voice.pitch()).isEqualTo(8);
  }

  @Test
  void refusesBadAudioFields() {
    Entity car = values.engine().add(1, "car");
    assertThatThrownBy(() -> world.addComponent(car, "Audio", Map.of("pitch", "high")))
        .hasMessage(
            "Cannot add Audio to car (entity 1): pitch must be a finite number, but is \"high\".");
    assertThat(world.components(car)).isEmpty();
  }
}
