package dev.keepsake.data;

import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The games are in archives, whose names depend on neither the platform nor the locale. */
class AccentedNamesTest {
  @ParameterizedTest
  @CsvSource({"e\u0301, \u00e9", "\u00e9, e\u0301"})
  void eitherFormOfAnAccentFindsTheFile(String stored, String typed) throws IOException {
    Game.temporary(
        game -> {
          game.enemy(stored + "/caf" + stored, 0, 0, "mass=3");
          game.enemy(stored, 0, 0, "").meta(typed + ".aedata", 1);
          game.table(stored, "").file(stored + ".png", "");
          game.file(typed + ".csv", "id,icon\na,%1$s.png\nb,%1$s/caf%1$s.aedata".formatted(typed));
          DataAssets assets = game.open();
          assertThat(field(assets.asset(typed + "/caf" + typed), "mass")).isEqualTo(num(3));
          assertThat(assets.asset(typed).id()).contains(id(1));

          assertThat(assets.table(typed).importCsv().added()).containsExactly("a", "b");
          assertThat(game.root().resolve(stored + ".png.meta")).exists();
          assertThat(game.problems()).isEmpty();
        });
  }

  @Test
  void twoFilesThatDifferOnlyInTheFormAreAProblem() throws IOException {
    Game.temporary(
        game ->
            assertThat(game.enemy("e\u0301", 0, 0, "").enemy("\u00e9", 0, 0, "").problems())
                .containsExactly("\u00e9.aedata:1:1: e\u0301.aedata has this name"));
  }
}
