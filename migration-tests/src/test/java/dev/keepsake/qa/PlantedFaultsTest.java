package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.caught;
import static dev.keepsake.qa.Studio.passes;
import static dev.keepsake.qa.Studio.says;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For each check, a fault that it catches and shrinks, and the mended game that it passes. */
class PlantedFaultsTest extends StudioTest {
  private static final String NOISE = "\nGameVar('Day', 0) function Wait(n) Day = Day + n end\n";

  @Test
  void loads() {
    String game =
        """
        GameVar("Army", {})
        Soldier = { __index = {} }
        function Hire() table.insert(Army, setmetatable({}, Soldier)) end"""
            + NOISE;
    String renamed = game.replace("Soldier", "Unit");
    says(
        caught(studio.two(game, renamed, "Hire", "Wait"), Check.LOADS),
        """
        error[Loads]: the load fails: the scripts no longer have the table Soldier, which Army[1]<metatable> needs
          --> new.lua:1
          steps: NewGame, on the old game
                 hire (random gave 1)
                 save, and load into the new game
          fix:   Bring it back, or give its name to what replaces it: Permanent("Soldier", ...).
        """);
    passes(studio.two(game, renamed + "Permanent('Soldier', Unit)", "Hire", "Wait"), Check.LOADS);
  }

  @Test
  void anExpectation() {
    String old = "GameVar('Gold', 2) function Spend(n) Gold = Gold - n end" + NOISE;
    says(
        caught(studio.two(old, old, "Spend", "Wait").expect("Gold >= 0"), Check.LOADS),
        """
        error[Loads]: the expectation Gold >= 0 does not hold after the load
          Gold is -1.
          steps: NewGame, on the old game
                 spend (random gave 3)
                 save, and load into the new game
        """);
    String mended = old + "function SavegameFixups.NoDebts() Gold = math.max(Gold, 0) end";
    passes(studio.two(old, mended, "Spend", "Wait").expect("Gold >= 0"), Check.LOADS);
  }

  @Test
  void aStateThatCannotBeSaved() {
    String game = "GameVar('Orders', {}) function Order(n) Orders[1] = os.exit end" + NOISE;
    says(
        caught(studio.one(game, "Order", "Wait"), Check.LOADS),
        """
        error[Loads]: saving fails: Orders[1]: it is a Java function that the game does not offer to saves
          steps: NewGame
                 order (random gave 1)
          fix:   If any save may safely hold it, pass it to Permanent while the scripts load.
        """);
  }

  @Test
  void playsOn() {
    String old =
        """
        GameVar("Quest", false)
        function Accept() Quest = "wolves" end
        function Finish() if Quest then Day = Day + Rewards[Quest] end end
        Rewards = { wolves = 5 }"""
            + NOISE;
    String renamed = old.replace("wolves", "hunt");
    says(
        caught(studio.two(old, renamed, "Accept", "Finish", "Wait"), Check.PLAYS_ON),
        """
        error[Plays on]: the action finish raises after the load: attempt to perform arithmetic on field '?' (a nil value)
          --> new.lua:3
          steps: NewGame, on the old game
                 accept (random gave 1)
                 save, and load into the new game
                 finish (random gave 1)
          fix:   If it meets a value that only old saves have, convert that in a fixup.
        """);
    String fixup = "function SavegameFixups.Hunt() Quest = Quest and 'hunt' end";
    passes(studio.two(old, renamed + fixup, "Accept", "Finish", "Wait"), Check.PLAYS_ON);
  }

  @Test
  void aHandlerThatRaisesNeedsNoActions() {
    says(
        caught(
            studio.two(
                "GameVar('Day', 1)",
                "GameVar('Day', 1)\nfunction OnMsg.LoadGame() error('no sky') end"),
            Check.PLAYS_ON),
        """
        error[Plays on]: after the load: a handler of LoadGame raised: no sky
          --> new.lua:2
          steps: NewGame, on the new game
                 save, and load after a fresh start
        """);
  }

  @Test
  void nothingLost() {
    String old = "GameVar('Money', 5)";
    String renamed = "GameVar('Title', 'Sir')\nGameVar('Gold', 50)\n";
    says(
        caught(studio.two(old, renamed), Check.NOTHING_LOST),
        """
        error[Nothing lost]: Money is discarded, and no fixup reads it
          --> old.lua:1, in the old game
          It was probably renamed to Gold (new.lua:2), which is new and has the same shape.
          steps: NewGame, on the old game
                 save, and load into the new game
          fix:   Carry it over:
                   function SavegameFixups.MoneyBecomesGold(old) if old.Money ~= nil then Gold = old.Money old.Gold = Gold end end
                 If it is meant to go, allow it with --allow-discard Money.
        """);
    passes(
        studio.two(
            old, renamed + "function SavegameFixups.MoneyBecomesGold(old) Gold = old.Money end"),
        Check.NOTHING_LOST);
    passes(studio.two(old, renamed).allowDiscard("Money"), Check.NOTHING_LOST);
  }

  @Test
  void aRenameIsFoundByTheShapeThatPlayGives() {
    String old =
        "GameVar('Men', {}) function Hire(n) table.insert(Men, { hp = n }) end function Log() end";
    String renamed =
        """
        GameVar("Mentions", {}) function Log(n) table.insert(Mentions, "x" .. n) end
        GameVar("Army", {}) function Hire(n) table.insert(Army, { hp = n }) end""";
    assertThat(caught(studio.two(old, renamed, "Hire", "Log"), Check.NOTHING_LOST).message())
        .contains("probably renamed to Army (new.lua:2)");
  }

  @Test
  void mapVariablesAreReachedWithNoActions() {
    String maps = "Maps = { cave = { size = 3 } }\n";
    for (String initial : List.of("1", "function() return Maps[GetMapName()].size end")) {
      Failure failure =
          caught(
              studio.two(
                  maps + "MapVar('Fog', " + initial + ")",
                  maps + "MapVar('Mist', " + initial + ")"),
              Check.NOTHING_LOST);
      assertThat(failure.message()).contains("if old.Fog ~= nil then Mist = old.Fog");
    }
  }

  @Test
  void shape() {
    String old = "GameVar('Army', {})\nfunction Hire(n) table.insert(Army, { hp = n }) end" + NOISE;
    String game = old.replace("hp = n", "hp = n, morale = 10");
    says(
        caught(studio.two(old, game, "Hire", "Wait"), Check.SHAPE),
        """
        error[Shape]: Army[1].morale is missing, but the new scripts always make it a number
          --> new.lua:1
          steps: NewGame, on the old game
                 hire (random gave 1)
                 save, and load into the new game
          fix:   Add it in a fixup:
                   function SavegameFixups.AddArmyMorale(old)
                     local value = Army or old.Army
                     if type(value) == "table" then
                       for _, each in pairs(value) do
                         if type(each) == "table" and each.morale == nil then
                           each.morale = 10
                         end
                       end
                     end
                   end
        """);
    String fixup =
        "function SavegameFixups.AddArmyMorale() for _, each in pairs(Army) do each.morale = 10 end end";
    passes(studio.two(old, game + fixup, "Hire", "Wait"), Check.SHAPE);
  }

  @Test
  void stillLinked() {
    String old =
        """
        Levels = { hard = { tax = 3 } }
        GameVar("Level", false)
        function Harden() Level = Levels.hard end"""
            + NOISE;
    passes(
        studio.two(old, old.replace("tax = 3", "tax = 4"), "Harden", "Wait"), Check.STILL_LINKED);
    String patched = old.replace("Levels", "Modes");
    says(
        caught(studio.two(old, patched, "Harden", "Wait"), Check.STILL_LINKED),
        """
        error[Still linked]: Level comes back as a copy of the definition Levels.hard
          --> new.lua:2
          The new scripts have no Levels, or none that is surely the same.
          steps: NewGame, on the old game
                 harden (random gave 1)
                 save, and load into the new game
          fix:   Give its name to what replaces it:
                   Permanent("Levels", ...)
                 If it is gone for good, take it out of the state in a fixup.
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local Levels = { hard = { tax = 3 } } function Harden() Level = Levels.hard end",
        "Levels = { { id = 'hard', tax = 3 } } function Harden() Level = Levels[1] end",
        "Levels = { all = { { tax = 3 } } } function Harden() Level = Levels.all[1] end",
        "package.loaded.Levels = { hard = { tax = 3 } } local Levels = require('Levels') function Harden() Level = Levels.hard end"
      })
  void thePermanentLineMendsIt(String definitions) {
    String old = "GameVar('Level', false)\n" + definitions + "\n";
    String patched = old.replace("Levels", "Modes");
    String message = caught(studio.two(old, patched, "Harden"), Check.STILL_LINKED).message();
    String line =
        message.substring(message.indexOf("Permanent(")).lines().findFirst().orElseThrow();
    passes(studio.two(old, patched + line.replace("...", "Modes"), "Harden"), Check.STILL_LINKED);
  }

  @Test
  void aDefinitionThatPlayChangedStaysLinked() {
    String game =
        """
        Levels = { hard = { taxes = { land = 3 } } }
        GameVar("Level", function() return Levels.hard end)
        function OnMsg.NewGame() Level.taxes.land = 0 end
        function Raise(n) Level.taxes.land = Level.taxes.land + n end""";
    passes(studio.two(game, game, "Raise"), Check.STILL_LINKED);
  }

  @Test
  void stable() {
    String old = "GameVar('Gold', 5)\n";
    says(
        caught(
            studio.two(old, old + "function OnMsg.LoadGame() Gold = Gold * 10 end"), Check.STABLE),
        """
        error[Stable]: Gold changes with each save and load
          --> new.lua:1
          Gold: 50 after one load, 500 after the next
          steps: NewGame, on the new game
                 save, and load after a fresh start
          fix:   Look at the handlers of LoadGame and SaveGameStart. What must happen once belongs in a fixup.
        """);
    passes(
        studio.two(old, old + "function SavegameFixups.Cents() Gold = Gold * 10 end"),
        Check.STABLE);
  }

  @Test
  void sameFuture() {
    String game =
        """
        GameVar("Ids", {})
        GameVar("NextId", 0)
        function Hire() NextId = NextId + 1 table.insert(Ids, NextId) end"""
            + NOISE;
    says(
        caught(
            studio.one(game + "PersistableGlobals.NextId = false", "Hire", "Wait"),
            Check.SAME_FUTURE),
        """
        error[Same future]: Ids[2] turns out differently after a save and a load
          --> new.lua:1
          Ids[2]: 2 without them, 1 with them
          These variables are excluded from saves: NextId.
          steps: NewGame
                 hire (random gave 1)
                 save, and load after a fresh start
                 hire (random gave 1)
          fix:   Play depends on something that the save lacks, or a handler of the save or the load changes the state.
                 Declare the first with GameVar or MapVar, or move the second to a fixup.
        """);
    passes(studio.one(game, "Hire", "Wait"), Check.SAME_FUTURE);
  }

  @Test
  void aSaveThatChangesTheGameChangesItsFuture() {
    String game =
        "GameVar('Jobs', {}) GameVar('Load', 0) function Add(n) table.insert(Jobs, n) Load = #Jobs end function OnMsg.SaveGameStart() Jobs = {} end";
    assertThat(caught(studio.one(game, "Add"), Check.SAME_FUTURE).summary())
        .startsWith("Load turns out differently");
  }

  @Test
  void whatAFixupLeavesOutsideTheVariablesIsGoneAtTheNextLoad() {
    String old = "GameVar('Gold', 0) function Earn() Gold = Gold + 1 end";
    String game =
        "GameVar('Gold', 0) local bonus = 0 function Earn() Gold = Gold + 1 + bonus end function SavegameFixups.Veteran() bonus = 1 end";
    assertThat(caught(studio.two(old, game, "Earn"), Check.SAME_FUTURE).summary())
        .startsWith("Gold turns out differently");
  }

  @Test
  void forgottenState() {
    String game = "Kills = 0\nfunction Fight() Kills = Kills + 1 end" + NOISE;
    says(
        caught(studio.one(game, "Fight", "Wait"), Check.FORGOTTEN_STATE),
        """
        error[Forgotten state]: play changes the global Kills, which no save holds
          --> new.lua:2
          It is 1 when the game is saved, and a fresh start loses that.
          Kills is made at new.lua:1.
          steps: NewGame
                 fight (random gave 1)
                 save, and load after a fresh start
          fix:   Declare it:
                   GameVar("Kills", ...)
                 If it must not be saved, say so:
                   PersistableGlobals.Kills = false
        """);
    passes(
        studio.one(game.replace("Kills = 0", "GameVar('Kills', 0)"), "Fight", "Wait"),
        Check.FORGOTTEN_STATE);
    passes(
        studio.one(game + "PersistableGlobals.Kills = false", "Fight", "Wait"),
        Check.FORGOTTEN_STATE);
  }

  @Test
  void aWaitThatNoLongerFitsIsFoundThoughPlayNeverReachesIt() {
    String old =
        "GameVar('Gold', 0) local function rest() Sleep(5) end\nfunction Bounty() Gold = 1 rest() end\nfunction Sort(t) table.sort(t, function() end) end";
    String message =
        caught(
                studio.two(
                    old,
                    old.replace("Gold = 1 rest()", "rest() Gold = 2")
                        .replace(", function() end", "")),
                Check.LOADS)
            .message();
    assertThat(message)
        .contains(
            "the call of Bounty, in rest() at old.lua:2",
            "changed sides",
            "2 | function Bounty() Gold = 1 rest() end",
            "2 | function Bounty() rest() Gold = 2 end",
            "cp -r");
    assertThat(
            studio
                .two(old, old.replace("Gold = 1 rest()", "Gold = 1 Lock() rest() Unlock()"))
                .run()
                .notes())
        .anyMatch(note -> note.contains("on both sides"));
  }
}
