package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.caught;
import static dev.keepsake.qa.Studio.passes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeTest extends StudioTest {
  /** Each is the summary, then a game in which {@code <<old|new>>} marks what a version changed. */
  static Stream<String> faults() {
    return Stream.of(
        "V is a number (5), but the new scripts make it a table# GameVar('V', <<5|{}>>) function Act() end",
        "V.sound.muted is missing, but the new scripts always make it a boolean# GameVar('V', { sound = { on = 1, <<|muted = true>> } }) function Act() end",
        "V is a number (1), but the new scripts make it a string# GameVar('V') function Act(n) V = <<n|'n' .. n>> end",
        "V[1] is a string (\"a\"), but the new scripts make it a table# GameVar('V', {}) function Act() V[#V + 1] = <<'a'|{ id = 'a' }>> end",
        "V[1].range is missing, but the new scripts always make it a number# GameVar('V', {}) function Act(n) V[#V + 1] = n == 1 and { kind = 'bow', <<|range = 2>> } or { kind = 'axe' } end",
        "V.old1.hp is missing, but the new scripts always make it a number# GameVar('V', {}) function Act(n) V[<<'old1'|'new' .. n>>] = { <<|hp = 1>> } end",
        "V[1].hp is missing, but the new scripts always make it a number# GameVar('V', {}) GameVar('W', { all = {} }) function Act() V[#V + 1] = { <<|hp = 1>> } W.all[#V] = V[#V] end",
        "V has no metatable, but the new scripts always give it one# Meta = { __index = {} } GameVar('V', {}<<|, Meta>>) function Act() end");
  }

  private static String version(String game, int which) {
    return game.replaceAll("<<(.*?)\\|(.*?)>>", "$" + which);
  }

  @ParameterizedTest
  @MethodSource("faults")
  void isCaught(String example) {
    String[] parts = example.split("#", 2);
    assertThat(
            caught(studio.two(version(parts[1], 1), version(parts[1], 2), "Act"), Check.SHAPE)
                .summary())
        .isEqualTo(parts[0]);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GameVar('V', <<false|{ a = 1 }>>) function Act() end",
        "GameVar('V', <<{ a = 1 }|false>>) function Act() end",
        "GameVar('V', { <<|target = false>> }) function Act(n) <<|V.target = n>> end",
        "GameVar('V', Fields{ a = 1, <<|b = 2>> }) function Act() end",
        "GameVar('V', {}) function Act(n) V[#V + 1] = { hp = n, <<|title = n == 1 and 'Sir' or nil>> } end",
        "GameVar('V', {}) function Act(n) V[#V + 1] = { hp = n, rare = math.random(40) > 1 and n or nil } end",
        "GameVar('V', 0) function Act(n) V = math.random(40) > 1 and n or 'many' end",
        "GameVar('V', { sword = 1 }) function Act(n) V.sword = nil V['item' .. n] = n end",
        "GameVar('V', { a = 1, <<b = 'gone'|>> }) function Act() end",
        "GameVar('V', {}) function Act(n) local node = { next = V.head, all = V } node.self = node V.head = node end"
      })
  void isNoFault(String game) {
    passes(studio.two(version(game, 1), version(game, 2), "Act"), Check.SHAPE);
  }

  @Test
  void aShippedSaveMayLackWhatPlayRemoved() {
    String game = "GameVar('Bag', { sword = 1, rope = 1 })";
    passes(studio.one(game).corpus(studio.ship(game, "robbed", "Bag.sword = nil")), Check.SHAPE);
  }

  @Test
  void aFieldThatOnlySomeShippedRecordsHaveIsOptional() {
    String game = "GameVar('Army', function() return { { hp = 1, horse = 'Ed' } } end)";
    passes(
        studio.one(game).corpus(studio.ship(game, "on-foot", "Army[2] = { hp = 1 }")), Check.SHAPE);
  }

  @Test
  void savesOfTodaysVersionTeachWhatNoPlayReaches() {
    studio.ship("SavegameVersion = 1 GameVar('Target')", "old", "Target = 7");
    String game = "SavegameVersion = 2 GameVar('Target')";
    Path corpus = studio.ship(game, "new", "Target = { id = 7 }");
    Failure failure = caught(studio.one(game).corpus(corpus), Check.SHAPE);
    assertThat(failure.summary())
        .isEqualTo("Target is a number (7), but the new scripts make it a table");
    assertThat(failure.saves()).containsExactly(corpus.resolve("old.sav"));
  }
}
