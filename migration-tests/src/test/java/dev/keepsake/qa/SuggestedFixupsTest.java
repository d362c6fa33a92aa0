package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.caught;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fixup that the kit suggests, pasted as it is, suits the saves of every earlier release. */
class SuggestedFixupsTest extends StudioTest {
  private String suggestion(String old, String game, Check check) {
    String message = caught(studio.two(old, game), check).message();
    return "\n"
        + message.substring(message.indexOf("function Savegame"), message.lastIndexOf(" end"))
        + " end\n";
  }

  @ParameterizedTest
  @CsvSource({"GameVar, 5, 9", "GameVar, true, false", "MapVar, 5, 9"})
  void aChainOfRenames(String declare, String initial, String played) {
    studio.ship("", "0", "ChangeMap('cave')");
    List<String> names = List.of("Money", "Gold", "Coins", "Money", "Gold");
    String fixups = "";
    String old = "";
    for (int release = 1; release <= names.size(); release++) {
      String name = names.get(release - 1);
      String declaration = "%s('%s', %s)".formatted(declare, name, initial);
      if (release > 1) {
        fixups += suggestion(old, declaration + fixups, Check.NOTHING_LOST);
      }
      old = declaration + fixups;
      studio.ship(old, String.valueOf(release), "ChangeMap('cave') " + name + " = " + played);
      for (int save = 0; save <= release; save++) {
        assertThat(studio.afterLoading(String.valueOf(save), old, name))
            .as("the save of release %d in%n%s", save, old)
            .isEqualTo(save == 0 ? initial : played);
      }
    }
  }

  @Test
  void aRenameAfterAFixupThatSetsOnlyTheVariable() {
    String first =
        "function SavegameFixups.Tenfold(old) if old.Money then Gold = old.Money * 10 end end";
    String old = "GameVar('Gold', 5) " + first;
    String game = "GameVar('Coins', 5) " + first;
    game += suggestion(old, game, Check.NOTHING_LOST);
    studio.ship("", "none", "");
    studio.ship("GameVar('Money', 5)", "money", "Money = 7");
    studio.ship(old, "gold", "Gold = 9");
    assertThat(studio.afterLoading("none", game, "Coins")).isEqualTo("5");
    assertThat(studio.afterLoading("money", game, "Coins")).isEqualTo("70");
    assertThat(studio.afterLoading("gold", game, "Coins")).isEqualTo("9");
    assertThat(studio.afterLoading("money", game, "LoadGame('gold') and Coins")).isEqualTo("9");
  }

  @Test
  void aRenameLeavesAloneWhatNowHasTheOldName() {
    String old = "GameVar('Gold', 5)";
    String game =
        "GameVar('Coins', 1) function Gold() return Coins end function SavegameFixups.Look() Gold() end";
    studio.ship(old, "gold", "Gold = 9");
    assertThat(
            studio.afterLoading("gold", game + suggestion(old, game, Check.NOTHING_LOST), "Gold()"))
        .isEqualTo("9");
  }

  /** Where the suggestion leaves a blank, the test fills in {@code "filled"}. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { { hp = 1 } }           | { { hp = 1, xp = 2 }, { hp = 1, xp = 3 } } | V[#V].xp        | 2      | 3
          { a = { { { hp = 1 } } } } | { a = { { { hp = 1, xp = 2 } } } }       | V.a[1][1].xp    | 2      | 2
          { sound = { on = 1 } }   | { sound = { on = 1, loud = 2 } }           | V.sound.loud    | 2      | 2
          {}                       | {}, Meta                                   | getmetatable(V) == Meta | true | true
          5                        | "new"                                      | V               | filled | new
          { 5 }                    | { "new" }                                  | V[1]            | filled | new
          { mood = 5 }             | { mood = "new" }                           | V.mood          | filled | new
          """)
  void aChangeOfShape(String was, String is, String read, String mended, String initial) {
    String old = "Meta = { __index = {} } MapVar('V', " + was + ")";
    String game = "Meta = { __index = {} } MapVar('V', " + is + ")";
    game += suggestion(old, game, Check.SHAPE).replace("...", "'filled'");
    studio.ship("", "none", "ChangeMap('cave')");
    studio.ship(old, "no-map", "");
    studio.ship(old, "old", "ChangeMap('cave')");
    assertThat(studio.afterLoading("old", game, read)).isEqualTo(mended);
    assertThat(studio.afterLoading("none", game, read)).isEqualTo(initial);
    assertThat(studio.afterLoading("no-map", game, "V")).isEqualTo("false");

    String renamed = game.replace("'V'", "'W'");
    renamed += suggestion(game, renamed, Check.NOTHING_LOST);
    assertThat(studio.afterLoading("old", renamed, read.replace('V', 'W'))).isEqualTo(mended);
    assertThat(studio.afterLoading("none", renamed, read.replace('V', 'W'))).isEqualTo(initial);
  }
}
