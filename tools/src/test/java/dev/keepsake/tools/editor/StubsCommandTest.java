package dev.keepsake.tools.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.runtime.Vm;
import dev.keepsake.tools.JavaGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StubsCommandTest {
  static final String ODD_NAMES =
      """
      GameVar("Odd", Fields{
        ["end"] = 1, ["two words"] = 1, private = 1, ["a\\nos.exit()"] = 1, ["]]"] = 1, ['"\\\\'] = 1,
        ["é\\r---@type"] = 1, sound = 1,
      })
      DataType("odd.Größe-2", {
        { "end", "enum", values = { "very-angry", "é" } }, { "private", "int" }, { "höhe", "int" },
        { "sound", "int" },
      })
      """;

  @TempDir Path folder;

  private Project project() {
    return new Project(folder);
  }

  private String stubsOf(String lua) throws IOException {
    project().write("game/main.lua", lua).ok("stubs", "./game");
    return project().read("game/.keepsake/game.lua");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          100                                              ; number
          'a'                                              ; string
          true                                             ; boolean
          false                                            ; any
          nil                                              ; any
          {}                                               ; table
          { 'a', 'b' }                                     ; string[]
          { 'a', 1 }                                       ; table
          { [5] = 1 }                                      ; table
          { rope = 1 }                                     ; { rope: number, [any]: any }
          { { hp = 1 }, { hp = 2 } }                       ; { hp: number, [any]: any }[]
          Fields{ a = Fields{ on = true }, target = false }; { a: { on: boolean }, target: any }
          Fields{ 'first', a = 1 }                         ; { a: number, [any]: any }
          setmetatable({ hp = 1 }, {})                     ; table
          Fields{ hp = 1 }, {}                             ; table
          vector.create(1, 2, 3)                           ; keepsake.Vector
          function() return entity.spawn('car') end        ; keepsake.Entity
          function() return Game.easy and 9 or Earlier end ; number
          function() return print end                      ; function
          function() error('no') end                       ; any
          function() while true do end end                 ; any
          """)
  void aVariableHasTheTypeOfItsInitialValue(String initial, String type) throws IOException {
    assertThat(stubsOf("GameVar('Earlier', 3) GameVar('It', " + initial + ")"))
        .contains("\n---@type " + type + "\nIt = nil\n");
  }

  @Test
  void aVariableTellsItsLifetimeAndPlace() throws IOException {
    assertThat(
            stubsOf(
                """
                GameVar("Gold", 1)
                MapVar("Name", function() return GetMapName():upper() end)
                ProfileVar("Volume", 1)
                PersistableGlobals.Gold = false
                function OnMsg.NewGame() ChangeMap("town") Gold = "spent" end
                """))
        .contains(
            """
            ---A game variable, which is `false` while no game runs. It is not saved. Declared at `main.lua:1`.
            ---@type number
            Gold = nil

            ---A map variable, which is `false` while no map runs. Declared at `main.lua:2`.
            ---@type string
            Name = nil

            ---A variable of the player's profile. Declared at `main.lua:3`.
            ---@type number
            Volume = nil
            """);
  }

  @Test
  void aTableThatHoldsItselfOrIsHugeGetsAShortType() throws IOException {
    assertThat(
            stubsOf(
                """
                local ring, wide = {}, {}
                for i = 1, 20 do ring["k" .. i] = ring end
                for i = 1, 100000 do wide["k" .. i] = i end
                GameVar("Ring", ring)
                GameVar("Wide", wide)
                """))
        .contains("---@type table\nWide")
        .hasSizeLessThan(20_000);
  }

  @Test
  void aGamesOwnGlobalHidesOurs() throws IOException {
    assertThat(stubsOf("function Sleep(hours) end ui = {} GameVar('Threads', 0)"))
        .contains("\nWaitMsg = require(", "\ndata = require(", "\nThreads = nil")
        .doesNotContain("\nSleep =", "\nui =", "\nThreads = require");
  }

  @Test
  void dataTypesAreClassesAndNamesLeadToThem() throws IOException {
    project()
        .write("game/foes/fast.aedata", "data version=1 type=\"Foe\" {}")
        .write("game/foes/slow.aedata", "data version=1 type=\"Foe\" {}")
        .write("game/waves.aetable", "table version=1 type=\"Foe\" {}");
    String variables =
        stubsOf(
            """
            DataType("my.Foe", {
              { "speed", "float", min = 0, max = 9.5, live = true },
              { "mood", "enum", values = { "calm", "angry" } },
              { "drops", "list", of = "struct", fields = { { "count", "int" } } },
            })
            GameVar("Boss", data.asset("foes/slow"))
            """);
    assertThat(variables).contains("---@type data.Foe\nBoss");
    assertThat(project().read("game/.keepsake/game.data.lua"))
        .contains(
            """
            ---@class data.Foe.drops.item: keepsake.Data
            ---@field count integer

            ---@class data.Foe.drops: keepsake.Data
            ---@field [integer] data.Foe.drops.item

            ---@class data.Foe: keepsake.Data
            ---@field speed number At least 0. At most 9.5. It can be tuned in play.
            ---@field mood "calm"|"angry"
            ---@field drops data.Foe.drops
            """,
            "---@param name \"foes/fast\"|\"foes/slow\"|string\n---@return data.Foe\n",
            "---@param name \"waves\"|string\n---@return table.Foe\n");
  }

  @Test
  void namesAndTextsStayText() throws IOException {
    project()
        .write("game/it's ]] here.aedata", "data version=1 type=\"Größe-2\" {}")
        .write("game/main.lua", ODD_NAMES + "load('GameVar(\"Placed\")', '=a\\nos.exit()')()")
        .ok("stubs", "./game");
    String stubs =
        project().read("game/.keepsake/game.lua") + project().read("game/.keepsake/game.data.lua");
    assertThat(stubs)
        .contains(
            "[\"end\"]: number, [\"two words\"]: number, [\"private\"]: number",
            "[\"a\\nos.exit()\"]: number, [\"]]\"]: number, [\"\\\"\\\\\"]: number",
            "---@field [\"höhe\"] integer\n",
            "---@param name \"it's ]] here\"|string\n",
            "Declared at `a\\nos.exit():1`");
    assertThat(stubs.lines())
        .allMatch(
            line ->
                line.matches("|--.*|\\w+ = (nil|require\\S+)|local data = \\{}|function data.*"));
    assertThat(Vm.create().load(stubs.getBytes(UTF_8), "stubs").isfunction()).isTrue();
  }

  @Test
  void theStubsAreNoPartOfTheGame() throws IOException {
    // With no main.lua, every script below the folder runs.
    project().write("game/rules.lua", "GameVar('Gold', 1)").ok("stubs", "./game");
    String first = project().read("game/.keepsake/game.lua");
    String play = "NewGame() ReloadLua() SaveGame('a') assert(Gold == 1 and #ListSaves() == 1)";
    project().ok("run", "./game", "--saves", "./saves", "-e", play);
    assertThat(project().ok("check", "./game")).isEqualTo("No problems.\n");
    assertThat(project().run("compat", "./game", "--tries", "2").out()).contains("No fault found");
    assertThat(project().ok("stubs", "./game")).isEqualTo("Wrote the stubs to game/.keepsake.\n");
    assertThat(project().read("game/.keepsake/game.lua")).isEqualTo(first);
  }

  @ParameterizedTest
  @CsvSource({
    "pom.xml,          src/main/resources/scripts, .keepsake",
    "build.gradle.kts, assets/scripts,             .keepsake",
    "build.gradle,     assets,                     .keepsake",
    "pom.xml,          mygame,                     mygame/.keepsake",
    "README.md,        assets/scripts,             assets/scripts/.keepsake"
  })
  void theStubsStayOutOfWhatABuildPacks(String beside, String game, String stubs)
      throws IOException {
    project().write(beside, "").write(game + "/main.lua", "");
    assertThat(project().ok("stubs", "./" + game)).startsWith("Wrote the stubs to " + stubs + ".");
    assertThat(folder.resolve(stubs).resolveSibling(".luarc.json")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {".luarc.json", ".luarc.jsonc"})
  void aUsersSettingsAreLeftAlone(String file) throws IOException {
    String mine = "\uFEFF// Mine\r\n{}\r\n";
    project().write("main.lua", "").write(file, mine);
    assertThat(project().ok("stubs", "./main.lua"))
        .contains(file + " is yours, and was left alone", "\"workspace.library\": [\".keepsake\"]");
    assertThat(project().read(file)).isEqualTo(mine);
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).hasSize(3);
    }
  }

  @Test
  void onlyOurOwnStubsAreReplacedOrRemoved() throws IOException {
    String ours = stubsOf("GameVar('Gold', 1)");
    project()
        .write("game/.keepsake/game.lua", "\uFEFF" + ours.replace("\n", "\r\n"))
        .write("game/.keepsake/outdated.lua", ours)
        .write("game/.keepsake/mine.lua", "-- Mine");
    assertThat(stubsOf("GameVar('Coins', 1)")).contains("Coins").doesNotContain("Gold");
    assertThat(folder.resolve("game/.keepsake/outdated.lua")).doesNotExist();
    assertThat(project().read("game/.keepsake/mine.lua")).isEqualTo("-- Mine");

    Project.Result refused =
        project().write("game/.keepsake/play.lua", "-- Mine").run("stubs", "./game");
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("game/.keepsake/play.lua is in the way");
    assertThat(project().read("game/.keepsake/play.lua")).isEqualTo("-- Mine");
  }

  @Test
  void aGameThatDoesNotStartKeepsItsStubs() throws IOException {
    String before = stubsOf("GameVar('Gold', 1)");
    Project.Result result = project().write("game/main.lua", "GameVar(").run("stubs", "./game");
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("main.lua:1");
    assertThat(project().read("game/.keepsake/game.lua")).isEqualTo(before);
    assertThat(project().run("stubs", "./game", "--to", "./nowhere").err())
        .contains("There is no folder at");
    assertThat(project().run("stubs", "./typo").err()).contains("There is no game at");
    assertThat(folder.resolve(".keepsake")).doesNotExist();
  }

  @Test
  void modsHaveTheirVariables() throws IOException {
    project().write("game/main.lua", "");
    for (String mod : List.of("fishing:0", "2-cards:'none'", "broken:error('no')")) {
      String id = mod.substring(0, mod.indexOf(':'));
      project()
          .write("mods/" + id + "/mod.json", "{ \"id\": \"" + id + "\", \"version\": \"1\" }")
          .write(
              "mods/" + id + "/main.lua",
              "GameVar('Score', " + mod.substring(id.length() + 1) + ")");
    }
    Project.Result result =
        project().run("stubs", "./game", "--mods", "./mods", "--to", "./mods/fishing");
    assertThat(result.status()).isZero();
    assertThat(result.err()).startsWith("warning: The mod broken is left out");
    assertThat(project().read("mods/fishing/.keepsake/game.lua"))
        .contains(
            "---@type any\nScore = nil",
            "---@class mod.fishing\n---@field Score number ",
            "---@class mod.2-cards\n---@field Score string ",
            "---@field [\"2-cards\"] mod.2-cards");
    assertThat(project().read("mods/fishing/.luarc.json")).contains("\"../../game\"");
  }

  @Test
  void aGameThatBootsThroughJavaHasWhatJavaGives() throws IOException {
    Path jar =
        new JavaGame(folder)
            .build(
                "GameVar('Crew', function() return Muster() end)",
                JavaGame.SHIP,
                "public record Cargo(int weight) {}",
                """
                public class Harbour implements GameProvider {
                  public KeepsakeBuilder get() {
                    KeepsakeBuilder builder = Keepsake.builder().scriptsFromClasspath("scripts");
                    builder.gameVar("Flagship", Ship.class, Ship::new);
                    builder.mapVar("Tide", Double.class, () -> 1.5);
                    return builder.dataType("harbour.Cargo", Cargo.class).beforeScripts(game -> {
                      game.run("function Muster() return 12 end engine = {}");
                      game.globals().set("not a name", 1);
                    });
                  }
                }
                """)
            .jar();
    project().ok("stubs", jar.toString(), "--to", "./");
    assertThat(project().read(".keepsake/game.lua"))
        .contains(
            "It starts as a Java `harbour.Ship`.\n---@type any\nFlagship = nil",
            "---@type number\nTide = nil",
            "---@type number\nCrew = nil",
            "Java code sets this.\n---@type any\nMuster = nil",
            "Java code sets this.\n---@type any\nengine = nil")
        .doesNotContain("keepsake.engine", "not a name");
    assertThat(project().read(".keepsake/game.data.lua")).contains("---@field weight integer");
  }
}
