package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Mapping;
import dev.keepsake.Savable;
import dev.keepsake.spi.Lua;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;

/** The checks see into savable objects, and into the Lua values that they hold. */
class SavableObjectsTest extends StudioTest {
  private static final String LAUNCH =
      "function Launch(n) Fleet:add(NewShip(), { seen = n, hail = function() return n end }) end ";

  public static final class Fleet {
    /** The items are hashed by identity, and differ only inside their Lua tables. */
    Set<Object> ships = new HashSet<>();

    Map<Object, LuaValue> notes = new HashMap<>();

    public void add(Object ship, LuaValue note) {
      ships.add(new ArrayList<>(List.of(ship, note)));
      notes.put(ship, note);
    }

    public void eachNote(LuaValue visitor) {
      notes.values().forEach(visitor::call);
    }
  }

  static final class Ship {
    int hull = 10;
  }

  static final class Renamed {
    int armour = 10;
  }

  static final class Aliased {
    @JsonAlias("hull")
    int armour = 10;
  }

  static final class Retyped {
    String hull = "sound";
  }

  static final class Captained {
    int hull = 10;
    String captain;
  }

  private <T> GameProvider game(String file, String lua, Savable<T> ship, Supplier<T> launch) {
    Path scripts = studio.write(file + "/main.lua", lua);
    return () -> {
      KeepsakeBuilder builder = Keepsake.builder().scripts(scripts).savable(ship.named("Ship"));
      builder.gameVar("Fleet", Fleet.class, Fleet::new);
      return builder.beforeScripts(
          game ->
              game.globals()
                  .set(
                      "NewShip",
                      Lua.function("NewShip", unused -> CoerceJavaToLua.coerce(launch.get()))));
    };
  }

  private Compatibility playing(GameProvider game) {
    return Compatibility.of(game).play(studio.play("Launch")).tries(Studio.TRIES);
  }

  private <T> Compatibility patch(Class<T> ship, Supplier<T> launch, String lua) {
    return playing(game("new", lua, Savable.of(ship), launch))
        .from(game("old", LAUNCH, Savable.of(Ship.class), Ship::new));
  }

  @Test
  void setsInHashOrderRaiseNoAlarm() {
    Studio.passes(patch(Ship.class, Ship::new, LAUNCH), Check.SAME_FUTURE);
  }

  @Test
  void aFieldIsRenamed() {
    assertThat(
            Studio.caught(patch(Renamed.class, Renamed::new, LAUNCH), Check.NOTHING_LOST).message())
        .contains("the Java field Ship.hull is discarded", "@JsonAlias(\"hull\") on Ship.armour");
    Studio.passes(
        patch(Renamed.class, Renamed::new, LAUNCH).allowDiscard("Ship.hull"), Check.NOTHING_LOST);
    Studio.passes(patch(Aliased.class, Aliased::new, LAUNCH), Check.NOTHING_LOST);
  }

  @Test
  void aFieldOfAnotherTypeIsOneFault() {
    assertThat(Studio.caught(patch(Retyped.class, Retyped::new, LAUNCH), Check.LOADS).summary())
        .endsWith(".hull: the save has 10, which does not fit String");
  }

  @Test
  void aNewFieldIsLeftNull() {
    Supplier<Captained> launch =
        () -> {
          Captained ship = new Captained();
          ship.captain = "Ada";
          return ship;
        };
    assertThat(Studio.caught(patch(Captained.class, launch, LAUNCH), Check.SHAPE).summary())
        .endsWith(".captain is missing, but the new scripts always make it a string");
  }

  @Test
  void aTableThatOnlyAJavaFieldHoldsChangesShape() {
    Report report =
        patch(Ship.class, Ship::new, LAUNCH.replace("seen = n", "seen = 'port ' .. n")).run();
    assertThat(report.failures())
        .isNotEmpty()
        .allSatisfy(each -> assertThat(each.summary()).contains(".seen is a number"));
  }

  @Test
  void aHandlerChangesATableThatOnlyAJavaFieldHolds() {
    String lua =
        LAUNCH
            + "function OnMsg.LoadGame() Fleet:eachNote(function(note) note.seen = note.seen + 1 end) end";
    Report report = playing(game("new", lua, Savable.of(Ship.class), Ship::new)).run();
    assertThat(report.status(Check.STABLE)).isEqualTo(Report.Status.FAILED);
    assertThat(report.status(Check.FORGOTTEN_STATE)).isEqualTo(Report.Status.PASSED);
  }

  @Test
  void aMappingDropsAField() {
    Mapping<Ship> forgetful =
        new Mapping<>() {
          @Override
          public void save(Ship ship, BiConsumer<String, Object> field) {}

          @Override
          public Ship create(Fields saved) {
            return new Ship();
          }
        };
    Supplier<Ship> battered =
        () -> {
          Ship ship = new Ship();
          ship.hull = 3;
          return ship;
        };
    assertThat(
            Studio.caught(
                    playing(
                        game("new", LAUNCH, Savable.of(Ship.class).mappedBy(forgetful), battered)),
                    Check.FORGOTTEN_STATE)
                .message())
        .contains(
            "does not bring back Ship.hull",
            "--> declared in Java",
            ".hull is 3 when the game is saved, and 10 after");
  }
}
