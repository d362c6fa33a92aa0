package dev.keepsake.qa;

import static dev.keepsake.qa.Studio.caught;
import static dev.keepsake.qa.Studio.passes;
import static dev.keepsake.qa.Studio.says;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Plants a fault in each of the profile, kept maps and mods, and checks sound games for false
 * alarms.
 */
class LifetimesTest extends StudioTest {
  private static final String TOWN =
      """
      MapVar("Chest", Fields{ open = false, lock = "iron" })
      MapVar("Lamps", 0)
      function OnMsg.NewMap(name)
        if name == "town" then KeepMap() end
        MapThread(function() while true do Sleep(700) Chest.open = not Chest.open end end)
      end
      function Pick() Chest.lock = nil end
      """;
  private static final String RENAMED = TOWN.replace("Lamps", "Lanterns");

  private static final String OPTIONS =
      """
      ProfileVar("Options", { volume = 1 })
      GameVar("Noise", 0)
      function OnMsg.ProfileLoaded() Volume = Options.volume end
      function Turn(n) Options.volume = n Volume = n end
      function Shout() Noise = Noise + Volume end
      """;

  private static final String BAG =
      """
      GameVar("Gold", 0)
      GameVar("Bag", {})
      function Earn(n) Gold = Gold + n Msg("Earned") end
      """;
  private static final String FISHING =
      """
      GameVar("Score", 0)
      MapVar("Spots", { fish = 3 })
      ProfileVar("Record", 0)
      Rod = {}
      Rod.__index = Rod
      function Rod:Weight() return 2 end
      local function Bite()
        while true do Sleep(900) Score = Score + 1 end
      end
      function OnMsg.NewGame()
        Bag.rod = setmetatable({}, Rod)
        GameThread(Bite)
      end
      function OnMsg.Earned() Gold = Gold + 1 Record = math.max(Record, Gold) end
      """;

  private Path mod(String folder, String id, String requires, String code) {
    studio.write(
        folder + "/" + id + "/mod.json",
        "{ \"id\": \"%s\", \"version\": \"1\", \"requires\": [%s] }".formatted(id, requires));
    studio.write(folder + "/" + id + "/main.lua", code);
    return studio.folder().resolve(folder);
  }

  private Compatibility fishing(String game, String code, String... actions) {
    return studio.one(game, actions).mods(mod("mods", "fishing", "", code));
  }

  private Compatibility updated(String code) {
    return fishing(BAG, code, "Earn").fromMods(mod("released", "fishing", "", FISHING));
  }

  private static String suggested(Failure failure) {
    return failure
        .message()
        .lines()
        .filter(line -> line.contains("Fixups."))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aSoundGameWithAllThreeRaisesNoAlarm() {
    String game = TOWN + OPTIONS + BAG;
    mod(
        "mods",
        "bait",
        "\"fishing\"",
        "GameVar('Score', 5) function OnMsg.Earned() Score = Mods.fishing.Score end");
    Report report =
        fishing(game, FISHING, "Pick", "Turn", "Shout", "Earn")
            .from(studio.write("old.lua", game))
            .run();
    assertThat(report.failures()).isEmpty();
    assertThat(report.results()).allMatch(each -> each.status() == Report.Status.PASSED);
    assertThat(report.notes()).noneMatch(note -> note.contains("kept map"));
  }

  @Test
  void playComesBackToAKeptMap() {
    Failure failure =
        caught(
            studio.one(
                TOWN
                    + "function OnMsg.ReturnToMap() if Loaded then error('back') end end function OnMsg.LoadGame() Loaded = true end"),
            Check.PLAYS_ON);
    assertThat(failure.message()).contains("ReturnToMap", "ChangeMap(\"town\")");
  }

  @Test
  void aRenamedMapVariableGetsAFixupForEveryMap() {
    String fixup = suggested(caught(studio.two(TOWN, RENAMED), Check.NOTHING_LOST));
    assertThat(fixup).contains("ForEachMap");
    passes(studio.two(TOWN, RENAMED + fixup), Check.NOTHING_LOST);
    passes(studio.two(TOWN, RENAMED).allowDiscard("Lamps"), Check.NOTHING_LOST);
  }

  @Test
  void aFixupOutsideForEachMapIsShownWithWhatItLoses() {
    Report report =
        studio
            .two(
                TOWN,
                RENAMED
                    + "function SavegameFixups.Rename(old) Lanterns = old.Lamps or Lanterns end")
            .run();
    assertThat(report.failures()).hasSize(2);
    assertThat(report.failures().get(0).message()).contains("<maps>.town.Lamps is discarded");
    says(
        report.failures().get(1),
        """
        error[Nothing lost]: the fixup Rename uses old.Lamps, the map variable Lanterns outside ForEachMap
          --> new.lua:8
          The game keeps maps, and this reaches only the map that was running at the save.
          fix:   Run that part for every map:
                   function SavegameFixups.Rename() ForEachMap(function(name, old) ... end) end
        """);
  }

  @Test
  void aFixupIsFollowedIntoItsHelpers() {
    String helper = TOWN + "local function Dim() Lamps = 0 end function Night() Dim() end\n";
    for (String call :
        List.of("Night()", "pcall(Dim)", "local function inner() _G.Lamps = 0 end inner()")) {
      assertThat(
              caught(
                      studio.one(helper + "function SavegameFixups.A() " + call + " end"),
                      Check.NOTHING_LOST)
                  .message())
          .contains("map variable Lamps");
    }
    for (String call :
        List.of(
            "ForEachMap(Night)", "ForEachMap(function() Dim() end)", "local Lamps = 1 Lamps = 2")) {
      passes(studio.one(helper + "function SavegameFixups.A() " + call + " end"), Check.LOADS);
    }
    String bare = helper + "function SavegameFixups.A() Night() end";
    passes(studio.two(bare, bare), Check.NOTHING_LOST);
    passes(studio.one(bare.replace("KeepMap()", "")), Check.LOADS);
  }

  @Test
  void aKeptMapsShapeIsChecked() {
    String changed = TOWN.replace("\"Lamps\", 0", "\"Lamps\", {}");
    Failure failure =
        caught(
            studio.two(
                TOWN,
                changed
                    + "function SavegameFixups.A() ForEachMap(function(name) if not KeptMaps()[1] or name ~= 'town' then Lamps = {} end end) end"),
            Check.SHAPE);
    assertThat(failure.message())
        .contains("<maps>.town.Lamps is a number", "ForEachMap(function(name, old)");
  }

  @Test
  void aRenamedProfileVariableGetsAProfileFixup() {
    String renamed = OPTIONS.replace("Options", "Audio");
    Failure failure = caught(studio.two(OPTIONS, renamed, "Turn"), Check.NOTHING_LOST);
    assertThat(failure.message())
        .contains("the profile's Options", "function ProfileFixups.OptionsBecomesAudio");
    passes(studio.two(OPTIONS, renamed + suggested(failure), "Turn"), Check.NOTHING_LOST);
  }

  @Test
  void aRenamedDefinitionInTheProfileIsFound() {
    String old =
        "Skins = { red = { price = 5 } } ProfileVar('Worn', {}) function OnMsg.NewGame() Worn.skin = Skins.red end";
    String renamed = old.replace("red", "crimson").replace("Worn.skin = Skins.crimson", "");
    assertThat(caught(studio.two(old, renamed), Check.STILL_LINKED).message())
        .contains("Worn.skin comes back as a copy of the definition Skins.red");
    passes(studio.two(old, renamed + " Permanent('Skins.red', Skins.crimson)"), Check.STILL_LINKED);
  }

  @Test
  void aReshapedProfileVariableIsFound() {
    Failure failure =
        caught(
            studio.two(OPTIONS, OPTIONS.replace("volume = 1", "volume = 1, speed = 2")),
            Check.SHAPE);
    assertThat(failure.message()).contains("Options.speed is missing", "function ProfileFixups.");
  }

  @Test
  void aProfileFixupThatRaisesIsFound() {
    Failure failure =
        caught(
            studio.two(OPTIONS, OPTIONS + "function ProfileFixups.A(old) return old.Nothing.x end"),
            Check.LOADS);
    assertThat(failure.message()).contains("loading the profile fails", "new.lua:6");
  }

  @Test
  void aProfileInTheCorpusIsCheckedAsOne() {
    Path corpus = studio.ship(OPTIONS, "a", "Options.volume = 3");
    passes(studio.one(OPTIONS).corpus(corpus), Check.NOTHING_LOST);
    Failure failure = caught(studio.one("GameVar('Noise', 0)").corpus(corpus), Check.NOTHING_LOST);
    assertThat(failure.saves()).containsExactly(corpus.resolve("profile/profile.sav"));
  }

  @Test
  void aModsRenamedVariableGetsAFixupInItsOwnNames() {
    String renamed =
        FISHING
            .replace("GameVar(\"Score\"", "GameVar(\"Catch\"")
            .replace("Score = Score", "Catch = Catch");
    Failure failure = caught(updated(renamed), Check.NOTHING_LOST);
    assertThat(failure.message())
        .contains("fishing:Score is discarded", "renamed to fishing:Catch");
    passes(updated(renamed + suggested(failure)), Check.NOTHING_LOST);
  }

  @Test
  void aModsShapeIsChecked() {
    assertThat(
            caught(updated(FISHING.replace("fish = 3", "fish = 3, depth = 1")), Check.SHAPE)
                .message())
        .contains("fishing:Spots.depth is missing", "local value = Spots or old.Spots");
  }

  @Test
  void aModThatWouldOnlyBeCarriedFails() {
    assertThat(
            caught(updated(FISHING + "function SavegameFixups.A() error('oops') end"), Check.LOADS)
                .message())
        .contains("the load of the mod fishing fails", "oops", "fishing:main.lua:15");
  }

  @Test
  void aModsWaitIsChecked() {
    Report report = updated(FISHING.replace("Sleep(900) Score = Score + 1", "break")).run();
    assertThat(report.failures())
        .anySatisfy(
            each ->
                assertThat(each.message())
                    .contains(
                        "does not fit", "fishing/1.retired".replace('/', File.separatorChar)));
  }

  @Test
  void aModThatIsLeftOutFails() {
    assertThat(caught(fishing(BAG, "error('oops')"), Check.LOADS).message())
        .contains("The mod fishing is left out", "oops");
  }

  @Test
  void aModThatIsGoneIsOnlyNoted() {
    Report report = studio.one(BAG, "Earn").fromMods(mod("released", "fishing", "", FISHING)).run();
    assertThat(report.failures()).isEmpty();
    assertThat(report.notes())
        .anyMatch(note -> note.contains("the mod fishing, which is not there"));
  }

  @Test
  void aModsForgottenStateIsFound() {
    assertThat(
            caught(
                    fishing(BAG, "Casts = 0 function OnMsg.Earned() Casts = Casts + 1 end", "Earn"),
                    Check.FORGOTTEN_STATE)
                .message())
        .contains("the global fishing:Casts", "GameVar(\"Casts\"", "fishing:main.lua:1");
    passes(
        fishing(BAG, "function OnMsg.Earned() Rate = Rate or math.sqrt(2) end", "Earn"),
        Check.FORGOTTEN_STATE);
  }

  @Test
  void aGameThatClearsAwayAnAbsentModsThingsFails() {
    String tidy =
        BAG
            + "function OnMsg.LoadGame(report) if report.missing_mods[1] then Bag.rod = nil end end";
    assertThat(caught(fishing(tidy, FISHING), Check.NOTHING_LOST).message())
        .contains("Bag.rod does not survive turning the mod fishing off and on");
  }

  @Test
  void aGameMustPlayOnWithAnAbsentModsThings() {
    String game =
        BAG + "function Weigh() for _, item in pairs(Bag) do Gold = item:Weight() end end\n";
    assertThat(caught(fishing(game, FISHING, "Weigh"), Check.PLAYS_ON).message())
        .contains("while the mod fishing is off", "MissingClass");
    passes(
        fishing(game + "MissingClass = { Weight = function() return 0 end }", FISHING, "Weigh"),
        Check.PLAYS_ON);
  }

  @Test
  void aScriptWhoseNameEndsLikeThePlayFilesIsTheGames() {
    Path game =
        studio.write(
            "gameplay.lua",
            BAG + "function Weigh() for _, item in pairs(Bag) do Gold = item:Weight() end end");
    Compatibility kit =
        Compatibility.of(game)
            .tries(Studio.TRIES)
            .play(studio.play("Weigh"))
            .mods(mod("mods", "fishing", "", FISHING));
    assertThat(caught(kit, Check.PLAYS_ON).message())
        .contains("while the mod fishing is off", "gameplay.lua:4");
  }

  @Test
  void anErrorAtLine40DoesNotExcuseOneAtLine4() {
    String game =
        BAG
            + "function Weigh() for _, item in pairs(Bag) do Gold = item:Weight() end"
            + "\n".repeat(36)
            + "assert(Bag.rod) end";
    assertThat(caught(fishing(game, FISHING, "Weigh"), Check.PLAYS_ON).message())
        .contains("while the mod fishing is off", "new.lua:4\n");
  }

  @Test
  void actionsMayUseAMod() {
    Path play =
        studio.write(
            "uses.lua", "return { cast = function() Mods.fishing.Score = Bag.rod:Weight() end }");
    passes(fishing(BAG, FISHING).play(play), Check.PLAYS_ON);
  }
}
