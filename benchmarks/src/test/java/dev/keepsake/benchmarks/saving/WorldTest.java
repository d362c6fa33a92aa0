package dev.keepsake.benchmarks.saving;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Games;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.LuaTable;

final class WorldTest {
  @ParameterizedTest
  @CsvSource({
    "colony x0.2, Colonists[9].home = Domes[#Domes] == Colonists[9].home and Domes[1] or Domes[#Domes]",
    "colony x0.01, Domes[1].workers[next(Domes[1].workers)] = 0",
    "terrain x0.2, Heights[3][4] = Heights[3][4] + 2^-20",
    "journal x0.2, Flags.extra = true",
    "small, Var4 = 'other'"
  })
  void aWorldLoadsEqualAndTheCheckSeesAChange(String world, String change) {
    try (Keepsake game = Games.of(World.parse(world).script()).build()) {
      game.newGame();
      LuaTable original = World.state(game);
      game.load(game.saveToBytes());
      assertThatCode(() -> World.requireEqual(original, World.state(game)))
          .doesNotThrowAnyException();

      game.run(change);
      assertThatThrownBy(() -> World.requireEqual(original, World.state(game)))
          .hasMessage("The loaded world differs from the saved one.");
    }
  }
}
