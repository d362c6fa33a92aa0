package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.caught;
import static dev.keepsake.qa.Studio.passes;
import static dev.keepsake.qa.Studio.says;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Saves hold references to assets and rows, which a new version must still have. */
class DataAssetsTest extends StudioTest {
  private static final String GAME =
      """
      DataType("test.Item", { { "cost", "int" } })
      GameVar("Bag", {})
      function Loot(n)
        local loot = data.table("loot")
        table.insert(Bag, n == 1 and loot:Has("axe") and loot:Row("axe") or loot:Row("rope"))
      end
      function Crown() if Royal then table.insert(Bag, data.asset("crown")) end end
      """;
  private static final String AXE = "row \"axe\" { cost=5 }";

  private Path version(String name, String rows, boolean royal) {
    studio.write(
        name + "/loot.aetable",
        "table type=\"test.Item\" { row \"rope\" { cost=1 } " + rows + " }");
    if (royal) {
      studio.write(name + "/crown.aedata", "data type=\"test.Item\" { cost=99 }");
    }
    return studio.write(name + "/main.lua", GAME + "Royal = " + royal).getParent();
  }

  private Compatibility upgradeTo(String rows, boolean royal) {
    return Compatibility.of(version("new", rows, royal))
        .from(version("old", AXE, true))
        .play(studio.play("Loot", "Crown"))
        .tries(Studio.TRIES);
  }

  @Test
  void aBalancePatchIsNoFault() {
    passes(upgradeTo(AXE.replace("5", "6"), true), Check.STILL_LINKED);
  }

  @Test
  void aRowThatIsGoneFailsTheLoad() {
    says(
        caught(upgradeTo("", true), Check.LOADS),
        """
        error[Loads]: the load fails: AES6004: the game no longer has the row "axe" of the data table "loot", which Bag[1] needs
          --> main.lua:2
          steps: NewGame, on the old game
                 loot (random gave 1)
                 save, and load into the new game
          fix:   Bring it back, or discard the variable.
        """);
  }

  @Test
  void anAssetThatIsGoneFailsTheLoad() {
    says(
        caught(upgradeTo(AXE, false), Check.LOADS),
        """
        error[Loads]: the load fails: AES6004: the game no longer has the data asset "crown", which Bag[1] needs
          --> main.lua:2
          steps: NewGame, on the old game
                 crown (random gave 1)
                 save, and load into the new game
          fix:   Bring it back, or discard the variable.
        """);
  }
}
