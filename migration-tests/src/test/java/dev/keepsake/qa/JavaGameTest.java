package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.UserdataCodec;
import dev.keepsake.spi.Lua;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;
import org.opentest4j.TestAbortedException;

/** A game that boots through Java, with a codec, a section and actions of its own. */
class JavaGameTest extends StudioTest {
  private static final class Ship {
    int cargo;
    int damage;
  }

  private record ShipCodec(boolean whole) implements UserdataCodec<Ship> {
    @Override
    public byte[] encode(Ship ship) {
      return new byte[] {(byte) ship.cargo, (byte) (whole ? ship.damage : 0)};
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      Ship ship = new Ship();
      ship.cargo = data[0];
      ship.damage = data[1];
      return LuaValue.userdataOf(ship);
    }
  }

  private Compatibility harbour(boolean wholeCodec) {
    Path scripts = studio.write("harbour.lua", "GameVar('Ship', function() return Launch() end)");
    Supplier<KeepsakeBuilder> boot =
        () ->
            Keepsake.builder()
                .scripts(scripts)
                .codec("ship", 1, Ship.class, new ShipCodec(wholeCodec))
                .beforeScripts(
                    game ->
                        game.globals()
                            .set(
                                "Launch",
                                Lua.function("Launch", unused -> LuaValue.userdataOf(new Ship()))));
    return Compatibility.of(boot)
        .from(boot)
        .tries(Studio.TRIES)
        .action("ram", (game, random) -> ship(game).damage = random.applyAsInt(3))
        .action("fill", (game, random) -> ship(game).cargo = 10 - ship(game).damage);
  }

  private static Ship ship(Keepsake game) {
    return (Ship) game.globals().get("Ship").checkuserdata();
  }

  @Test
  void aCodecThatDropsAFieldChangesTheFuture() {
    Failure failure = Studio.caught(harbour(false), Check.SAME_FUTURE);
    assertThat(failure.before()).extracting(Step::action).containsExactly("ram");
    assertThat(failure.after()).extracting(Step::action).containsExactly("fill");
    Studio.passes(harbour(true), Check.SAME_FUTURE);
  }

  @Test
  void thereIsADynamicTestForEachSaveAndEachCheck() throws Throwable {
    studio.ship("GameVar('Gold', 1)", "good", "");
    Path corpus = studio.ship("GameVar('Money', 1)", "lossy", "");
    List<DynamicTest> tests = studio.one("GameVar('Gold', 1)").corpus(corpus).tests().toList();
    assertThat(tests).hasSize(2 + Check.values().length);
    tests.get(0).getExecutable().execute();
    assertThat(tests.get(1).getDisplayName()).isEqualTo(corpus.resolve("lossy.sav").toString());
    assertThatThrownBy(tests.get(1).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("error[Nothing lost]: Money is discarded");
    assertThatThrownBy(tests.get(3).getExecutable()::execute)
        .isInstanceOf(TestAbortedException.class)
        .hasMessage("not run: it needs --play");
  }
}
