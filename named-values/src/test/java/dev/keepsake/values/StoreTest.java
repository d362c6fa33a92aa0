package dev.keepsake.values;

import static dev.keepsake.values.Writer.SCRIPT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreTest {
  private final NamedValues values = new NamedValues();
  private final Engine engine = values.engine();
  private final Entity car = engine.add(7, "car");

  @Test
  void storesEachKind() {
    car.set("rpm", 3200, SCRIPT);
    car.set("brake", true, SCRIPT);
    car.set("gear", "N", SCRIPT);
    car.set("spin", new Vector(-0.0, 12.5, 0), SCRIPT);

    assertThat(car.list())
        .containsExactly(
            entry("rpm", 3200.0),
            entry("brake", true),
            entry("gear", "N"),
            entry("spin", new Vector(0, 12.5, 0)));
    assertThat(values.entities()).containsExactly(car);
    assertThat(values.stats().values()).isEqualTo(4);
    assertThat(values.stats().entities()).isEqualTo(1);
  }

  @Test
  void aNameKeepsItsKindUntilItIsRemoved() {
    car.declare("rpm", null, 800, 20.0, SCRIPT);
    assertThatThrownBy(() -> car.set("rpm", "12", SCRIPT))
        .hasMessage(
            "Cannot set \"rpm\" on car (entity 7): it is a number, not a string. Remove it first"
                + " to change its kind.");
    assertThat(car.describe())
        .containsOnly(entry("rpm", new Entity.Description(800.0, Kind.NUMBER, SCRIPT, 1, 20.0)));

    car.set("rpm", null, SCRIPT);
    assertThat(values.entities()).isEmpty();
    car.set("rpm", "12", SCRIPT);
    assertThat(car.describe())
        .containsOnly(entry("rpm", new Entity.Description("12", Kind.STRING, SCRIPT, 1, null)));
  }

  @Test
  void writingWhatStandsIsNoChange() {
    for (double value : new double[] {0, -0.0, Double.NaN, Double.NaN}) {
      car.set("rpm", value, SCRIPT);
    }
    car.numberHandle("rpm").set(Double.NaN);
    assertThat(car.describe().get("rpm").revision()).isEqualTo(2);
    assertThat(car.describe().get("rpm").writer()).isEqualTo(SCRIPT);
  }

  @Test
  void aDefaultYieldsToAStandingValue() {
    car.set("rpm", 5, SCRIPT);
    car.declare("rpm", null, 800, null, SCRIPT);
    car.declare("rpm", null, null, 60.0, SCRIPT);
    assertThat(car.describe().get("rpm"))
        .isEqualTo(new Entity.Description(5.0, Kind.NUMBER, SCRIPT, 1, 60.0));
  }

  @ParameterizedTest
  @CsvSource({"0,0", "-1,-1", "60.5,60.5", "NaN,nan", "Infinity,inf"})
  void refusesABadRate(double rate, String shown) {
    assertThatThrownBy(() -> car.declare("rpm", Kind.NUMBER, 1, rate, SCRIPT))
        .hasMessage(
            "Cannot declare \"rpm\" on car (entity 7): replicate must be a rate above 0 and up to"
                + " 60 Hz, not "
                + shown
                + ".");
    assertThat(car.describe()).isEmpty();
  }

  @Test
  void refusesADeclarationWithoutOneKind() {
    assertThatThrownBy(() -> car.declare("on", Kind.BOOLEAN, 1, null, SCRIPT))
        .hasMessage(
            "Cannot declare \"on\" on car (entity 7): its type is boolean, but its default is a"
                + " number.");
    assertThatThrownBy(() -> car.declare("on", null, null, 5.0, SCRIPT))
        .hasMessage(
            "Cannot declare \"on\" on car (entity 7): its kind is unknown. Give it a type or a"
                + " default.");
    assertThat(car.describe()).isEmpty();
    assertThat(Kind.named("vector")).contains(Kind.VECTOR);
    assertThat(Kind.named("table")).isEmpty();
  }

  @Test
  void namesTheLimitThatWasBroken() {
    assertThatThrownBy(() -> car.set("note", "x".repeat(65_537), SCRIPT))
        .hasMessage(
            "Cannot set \"note\" on car (entity 7): the string has 65537 characters, and the limit"
                + " is 65536.");
    assertThatThrownBy(() -> car.set("n".repeat(257), 1, SCRIPT))
        .hasMessageEndingWith("the name has 257 characters, and the limit is 256.");
    assertThatThrownBy(() -> car.set("", 1, SCRIPT))
        .hasMessage("Cannot set \"\" on car (entity 7): a name cannot be empty.");
    assertThatThrownBy(() -> car.set("t", Map.of(), SCRIPT))
        .hasMessage(
            "Cannot set \"t\" on car (entity 7): expected a number, boolean, string or vector, but"
                + " found a table.");
    assertThat(car.describe()).isEmpty();
  }

  @Test
  void refusesValuesPastTheStoresLimit() {
    for (int i = 0; i < NamedValues.MAX_VALUES; i++) {
      car.set(Integer.toString(i), i, SCRIPT);
    }
    assertThatThrownBy(() -> car.set("more", 1, SCRIPT))
        .hasMessage(
            "Cannot set \"more\" on car (entity 7): the store is at its limit of 1000000 values."
                + " Remove some first.");
    car.remove("0");
    car.set("more", 1, SCRIPT);
    assertThat(car.get("more")).isEqualTo(1.0);
  }

  @Test
  void aDeadEntityReadsNothingAndRefusesWrites() {
    Handle.OfNumber rpm = car.numberHandle("rpm");
    rpm.set(1);
    engine.remove(car);

    assertThat(car.valid()).isFalse();
    assertThat(car.get("rpm")).isNull();
    assertThat(rpm.orElse(-1)).isEqualTo(-1);
    assertThatThrownBy(() -> rpm.set(1))
        .hasMessage(
            "Cannot set \"rpm\" on car (entity 7): the entity is dead. Check that it is valid"
                + " first.");
    assertThatThrownBy(() -> values.entity(7).remove("rpm"))
        .hasMessage(
            "Cannot remove \"rpm\" on entity 7: the entity is dead. Check that it is valid first.");
    assertThat(values.stats().values()).isZero();
  }

  @Test
  void aModeChangeKeepsOnlyDeclarations() {
    car.declare("rpm", null, 800, 20.0, SCRIPT);
    car.set("gear", 1, SCRIPT);
    engine.setMode(Engine.Mode.PLAY);
    assertThat(car.list()).hasSize(2);

    engine.setMode(Engine.Mode.EDIT);
    assertThat(car.describe())
        .containsOnly(entry("rpm", new Entity.Description(null, Kind.NUMBER, null, 2, 20.0)));
    car.set("gear", "R", SCRIPT);
    assertThat(car.list()).containsOnly(entry("gear", "R"));
  }

  @Test
  void handlesOutlastRemovalAndCheckKinds() {
    Handle.OfVector spin = car.vectorHandle("spin");
    spin.set(1, 2, 3);
    car.remove("spin");
    engine.endFrame(0);
    double[] out = new double[3];
    assertThat(spin.read(out)).isFalse();
    assertThat(spin.isPresent()).isFalse();

    spin.set(4, 5, 6);
    assertThat(spin.read(out)).isTrue();
    assertThat(out).containsExactly(4, 5, 6);
    assertThat(car.describe().get("spin").writer()).isEqualTo(Writer.ENGINE);
    assertThatThrownBy(() -> car.booleanHandle("spin").orElse(false))
        .hasMessage("Cannot read \"spin\" on car (entity 7): it is a vector, not a boolean.");
    car.stringHandle("gear").set("N");
    assertThat(car.stringHandle("gear").orElse("")).isEqualTo("N");
  }

  @Test
  void writesAllocateNothing() {
    Handle.OfNumber rpm = car.numberHandle("rpm");
    Handle.OfBoolean brake = car.booleanHandle("brake");
    Handle.OfString gear = car.stringHandle("gear");
    Handle.OfVector spin = car.vectorHandle("spin");
    Runnable writes =
        () -> {
          for (int i = 0; i < 1000; i++) {
            rpm.set(i);
            brake.set(i % 2 == 0);
            gear.set(i % 2 == 0 ? "N" : "R");
            spin.set(i, i, i);
            car.set("load", i, SCRIPT);
          }
        };
    assertThat(Allocations.of(writes, () -> engine.endFrame(0))).isZero();
  }

  @Test
  void aFrameLeavesIdleValuesAlone() {
    values.newListener(Runnable::run).onAnyChange((value, name, id) -> {});
    for (int i = 0; i < 100_000; i++) {
      car.set("idle" + i, i, SCRIPT);
    }
    engine.endFrame(0);
    Handle.OfNumber rpm = car.numberHandle("rpm");
    Runnable change = () -> rpm.set(rpm.orElse(0) + 1);
    assertThat(Allocations.of(() -> engine.endFrame(0), change)).isLessThan(4_000);
  }

  @Test
  void refusesBadReportsFromTheEngine() {
    assertThatThrownBy(() -> engine.add(7, "van"))
        .hasMessage("Cannot add \"van\" as entity 7: its id is in use.");
    assertThatThrownBy(() -> engine.add(1L << 53, "van"))
        .hasMessage(
            "Cannot add \"van\" as entity 9007199254740992: a Lua number holds ids only below"
                + " 2^53.");
    assertThatThrownBy(() -> engine.endFrame(-1))
        .hasMessage("Cannot end a frame of -1 seconds: its length must be finite, and 0 or more.");
    assertThatThrownBy(() -> new NamedValues().engine().remove(car))
        .hasMessage("Cannot use car (entity 7): it belongs to another store.");
    Entity wheel = engine.add(8, "wheel");
    engine.setParent(wheel, car);
    assertThatThrownBy(() -> engine.setParent(car, wheel))
        .hasMessage(
            "Cannot put car (entity 7) under wheel (entity 8): it would be its own ancestor.");
  }
}
