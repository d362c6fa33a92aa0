package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.keepsake.persistence.LoadReport;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;

/** So many objects that several threads read their tables and set their fields. */
@SuppressWarnings("UnusedVariable") // Saves read the fields.
final class ManyJavaObjectsTest {
  private static final int UNITS = 12_000;
  private static final AtomicInteger MADE = new AtomicInteger();

  static final class Place {
    float x;
    float y;
  }

  /** Its tables have the keys of a place's. */
  static final class Speed {
    float x;
    float y;
  }

  record Order(Unit to) {}

  static final class Unit {
    long id;
    String name;
    Place at;
    Speed speed;
    Unit target;
    Set<Unit> friends;
    Order order;
    final transient int serial = MADE.getAndIncrement();
    final transient Thread maker = Thread.currentThread();

    @Override
    public int hashCode() {
      return Long.hashCode(id);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Unit unit && id == unit.id;
    }

    @Override
    public String toString() {
      return List.of(
              id,
              name,
              at.x,
              speed.y,
              target == null ? "" : target.id,
              friends == null ? "" : friends.stream().map(each -> each.id).sorted().toList(),
              order == null ? "" : order.to.id)
          .toString();
    }
  }

  @JsonTypeName("Unit")
  static final class Patched {
    short id;
    int morale = 5;
  }

  private static List<Unit> army() {
    Random random = new Random(1);
    List<Unit> army = new ArrayList<>();
    for (int i = 0; i < UNITS; i++) {
      Unit unit = new Unit();
      unit.id = i;
      unit.name = "Soldier " + random.nextInt(500);
      unit.at = new Place();
      unit.at.x = random.nextFloat();
      unit.speed = new Speed();
      unit.speed.y = random.nextInt(3) * -1f;
      army.add(unit);
    }
    for (Unit unit : army) {
      Unit other = army.get(random.nextInt(UNITS));
      unit.target = random.nextBoolean() ? other : null;
      unit.friends = random.nextInt(50) == 0 ? new HashSet<>(List.of(unit, other)) : null;
      unit.order = random.nextInt(300) == 0 ? new Order(other) : null;
    }
    return army;
  }

  private static Keepsake game(Class<?> unit) {
    return MemoryScripts.game("GameVar('Army')")
        .savable(unit, Place.class, Speed.class, Order.class)
        .build();
  }

  private static byte[] save(List<Unit> army) {
    try (Keepsake game = game(Unit.class)) {
      game.newGame();
      game.globals().set("Army", LuaValue.userdataOf(army));
      return game.saveToBytes();
    }
  }

  @SuppressWarnings("unchecked")
  private static <T> List<T> armyOf(Keepsake game) {
    return (List<T>) game.globals().get("Army").touserdata();
  }

  private static List<Unit> load(byte[] save) {
    try (Keepsake game = game(Unit.class)) {
      MADE.set(0);
      game.load(save);
      return armyOf(game);
    }
  }

  @Test
  void eachComesBackWholeAndIsMadeOnce() {
    List<Unit> army = army();
    List<Unit> loaded = load(save(army));
    assertThat(loaded.stream().map(Unit::toString))
        .isEqualTo(army.stream().map(Unit::toString).toList());
    assertThat(loaded)
        .allMatch(unit -> unit.target == null || unit.target == loaded.get((int) unit.target.id))
        .allMatch(unit -> unit.friends == null || unit.friends.contains(unit));
    assertThat(MADE).hasValue(UNITS);
  }

  @Test
  void constructorsRunOnTheLoadingThreadAndAlwaysInOneOrder() {
    byte[] save = save(army());
    List<Integer> first = load(save).stream().map(unit -> unit.serial).toList();
    for (int i = 0; i < 5; i++) {
      List<Unit> loaded = load(save);
      assertThat(loaded).allMatch(unit -> unit.maker == Thread.currentThread());
      assertThat(loaded.stream().map(unit -> unit.serial)).isEqualTo(first);
    }
  }

  @Test
  void aPatchIsReportedOnceAndTheOneValueThatDoesNotFitHasItsPath() {
    List<Unit> army = army();
    try (Keepsake game = game(Patched.class)) {
      LoadReport report = game.load(save(army));
      assertThat(report.defaulted()).containsExactly("Unit.morale");
      assertThat(report.discarded()).contains("Unit.name").doesNotHaveDuplicates();
      List<Patched> loaded = armyOf(game);
      assertThat(loaded).allMatch(unit -> unit.morale == 5);
      assertThat(loaded.get(UNITS - 1).id).isEqualTo((short) (UNITS - 1));

      army.get(9000).id = 70_000;
      army.forEach(unit -> unit.friends = null);
      assertThatThrownBy(() -> game.load(save(army)))
          .hasMessageContaining("Army[9001].id: the save has 70000, which does not fit short");
      assertThat(armyOf(game)).isSameAs(loaded);
    }
  }
}
