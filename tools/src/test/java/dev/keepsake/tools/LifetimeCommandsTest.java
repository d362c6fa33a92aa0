package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.qa.spi.LoadTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, on a game with a profile, a kept map and a mod. */
class LifetimeCommandsTest {
  private static final String GAME =
      """
      ProfileVar("Options", Fields{ volume = 1 })
      GameVar("Bag", {})
      MapVar("Chest", Fields{ open = false })
      function OnMsg.NewMap(name)
        if name == "town" then KeepMap() end
        MapThread(function() Sleep(1000) end)
      end
      function OnMsg.LoadGame() Options.volume = 11 SaveProfile() end
      """;
  private static final String MOD =
      """
      GameVar("Score", 0)
      MapVar("Spots", {})
      function OnMsg.NewMap() MapThread(function() Sleep(900) end) end
      Rod = {}
      function OnMsg.NewGame() Bag.rod = setmetatable({ length = 3 }, Rod) end
      """;

  @TempDir Path folder;
  private Shell shell;
  private String game;
  private String mods;

  @BeforeEach
  void play() throws IOException {
    shell = new Shell(folder);
    game = write("game.lua", GAME);
    mods = shell.file("mods");
    write("mods/fishing/mod.json", "{ \"id\": \"fishing\", \"version\": \"1.0\" }");
    write("mods/fishing/main.lua", MOD);
    run(
        "NewGame() ChangeMap('town') Chest.open = true Mods.fishing.Spots.best = Bag ChangeMap('cave') Mods.fishing.Score = 7 SaveGame('a')");
    run("Options.volume = 2");
  }

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private String run(String code) {
    return shell.ok("run", game, "--mods", mods, "-e", code);
  }

  private String volume() {
    return shell.ok("show", "--profile", "Options.volume").strip();
  }

  private void refused(int status, String message, String... args) {
    Shell.Result result = shell.run(args);
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(status);
  }

  @Test
  void modsAndKeptMapsAreShownByTheirNames() {
    assertThat(shell.ok("show", "a"))
        .containsPattern("Mod +fishing 1.0")
        .containsPattern("fishing:Score +game +7")
        .containsPattern("<maps>.town.Chest +\\{open = true}")
        .contains("<maps>.town.fishing:Spots");
    assertThat(shell.ok("show", "a", "fishing:Score")).isEqualTo("7\n");
    assertThat(shell.ok("show", "a", "<maps>.town.Chest.open")).isEqualTo("true\n");
    assertThat(shell.ok("show", "a", "<maps>.town.fishing:Spots")).contains("best = -> Bag");
    assertThat(shell.ok("show", "a", "<maps>.town.<threads>")).contains("threads = {");
    assertThat(shell.ok("list")).contains("MODS", "fishing 1.0");
    assertThat(shell.ok("list", "--json")).contains("\"id\": \"fishing\"");
    assertThat(shell.ok("find", "fishing:Score > 6")).containsPattern("(?m)^a .* 7$");
  }

  @Test
  void diffNamesThemToo() throws IOException {
    write("mods/fishing/mod.json", "{ \"id\": \"fishing\", \"version\": \"1.1\" }");
    run(
        "LoadGame('a') Mods.fishing.Score = 8 ChangeMap('town') Chest.open = false ChangeMap('cave') SaveGame('b')");
    assertThat(shell.run("diff", "a", "b").out())
        .contains(
            "(mod fishing): 1.0 -> 1.1",
            "fishing:Score: 7 -> 8",
            "<maps>.town.Chest.open: true -> false");
  }

  @Test
  void aCarriedThreadIsNoChangeInSharing() {
    shell.ok("run", game, "-e", "LoadGame('a') SaveGame('b')");
    assertThat(shell.run("diff", "a", "b").out())
        .contains("threads[2].left: (absent) -> 0")
        .doesNotContain("userdata");
  }

  @Test
  void carriedStateSurvivesMigrateAndJson() throws IOException {
    write("game.lua", GAME + "function SavegameFixups.Tidy() Bag.tidy = true end");
    assertThat(shell.ok("migrate", game, "a"))
        .containsPattern("carried +fishing")
        .contains("Rewritten");
    assertThat(shell.ok("show", "a")).contains("fishing 1.0, absent for the fixups Tidy");
    assertThat(shell.ok("show", "a")).contains("paused, 0 left");
    shell.ok("import", write("a.json", shell.ok("export", "a")), "b");
    assertThat(shell.ok("diff", "a", "b")).isEmpty();
    run(
        "assert(LoadGame('b').missed_fixups[1] == 'Tidy') ChangeMap('town') local mod = Mods.fishing assert(mod.Score == 7 and mod.Spots.best == Bag and getmetatable(Bag.rod) == mod.Rod)");
  }

  @Test
  void migrateRefusesWhatItCannotBringUpToDate() throws IOException {
    refused(
        1,
        "it is a profile",
        "migrate",
        game,
        shell.saves().resolve("profile/profile.sav").toString());
    write("mods/fishing/main.lua", MOD + "function SavegameFixups.A() error('oops') end");
    refused(1, "oops", "migrate", game, "a", "--mods", mods);
    assertThat(shell.ok("history", "a").lines()).hasSize(2);
  }

  @Test
  void theProfileHasGenerationsAndCanBeEdited() throws IOException {
    assertThat(shell.ok("show", "--profile")).containsPattern("Options +profile +\\{volume = 2}");
    assertThat(shell.run("diff", "--profile").out()).isEqualTo("Options.volume: 1 -> 2\n");
    assertThat(shell.ok("history", "--profile").lines()).hasSize(3);
    assertThat(shell.ok("verify", "--all")).isEqualTo("a: ok\nthe profile: ok\n");
    String json = shell.ok("export", "--profile").replace("\"volume\": 2", "\"volume\": 3");
    shell.ok("import", write("p.json", json), "--profile");
    run("assert(Options.volume == 3)");
    shell.ok("restore", "--profile", "2");
    assertThat(volume()).isEqualTo("1");
    shell.ok("restore", "--profile");
    assertThat(volume()).isEqualTo("3");
  }

  @Test
  void theProfileMovesBetweenFilesAndStores() {
    String file = shell.file("p.sav");
    shell.ok("copy", "--profile", file);
    shell.ok("copy", "--profile", "--to", shell.file("other"));
    assertThat(
            Shell.bare("show", "--profile", "Options.volume", "--saves", shell.file("other")).out())
        .isEqualTo("2\n");
    shell.ok("delete", "--profile");
    refused(1, "There is no profile", "history", "--profile");
    shell.ok("copy", file, "--to-profile");
    assertThat(shell.ok("diff", file, "--profile")).isEmpty();
  }

  @Test
  void aProfileAndASaveCannotTakeEachOthersPlace() {
    refused(1, "that is a saved game", "copy", "a", "--to-profile");
    refused(1, "that is a profile", "copy", "--profile", "a");
    refused(2, "takes the place of SLOT", "delete", "a", "--profile");
    refused(2, "Missing required parameter", "show");
    assertThat(volume()).isEqualTo("2");
    assertThat(shell.ok("show", "a", "fishing:Score")).isEqualTo("7\n");
  }

  @Test
  void triesOfAGameLeaveItsRealProfileAlone() throws IOException {
    String place = shell.saves().toString().replace('\\', '/');
    String provider =
        """
        public class Harbour implements GameProvider {
          public KeepsakeBuilder get() {
            return Keepsake.builder().scriptsFromClasspath("scripts").saves(java.nio.file.Path.of("%s"));
          }
        }
        """
            .formatted(place);
    String jar =
        new JavaGame(Files.createDirectory(folder.resolve("java")))
            .build(GAME + "function OnMsg.ProfileLoaded() Options.volume = 12 end", provider)
            .jar()
            .toString();
    assertThat(Shell.bare("check", jar).status()).isZero();
    assertThat(Shell.bare("compat", jar, jar, "--corpus", place).out()).contains("No fault found");
    shell.ok("migrate", jar, "a");
    LoadTrial trial =
        LoadTrial.of(
            Keepsake.builder().scripts(Path.of(game)).saves(shell.saves()),
            SaveStore.folder(shell.saves()).read("a"));
    assertThat(trial.report().restored()).contains("Bag");
    assertThat(volume()).isEqualTo("2");
    shell.ok("run", jar, "-e", "");
    assertThat(volume()).isEqualTo("12");
  }

  @Test
  void checkAndCompatFindAModsFaults() throws IOException {
    write("next/fishing/mod.json", "{ \"id\": \"fishing\", \"version\": \"2\" }");
    write("next/fishing/main.lua", MOD.replace("Score", "Catch"));
    Shell.Result compat =
        Shell.bare("compat", game, "--old-mods", mods, "--mods", shell.file("next"));
    assertThat(compat.out()).contains("fishing:Score is discarded");
    assertThat(compat.status()).isOne();
    write("next/fishing/main.lua", "\nerror('oops')");
    Shell.Result check = Shell.bare("check", game, "--mods", shell.file("next"));
    assertThat(check.out()).startsWith("fishing:main.lua:2").contains("oops");
    assertThat(check.status()).isOne();
    write("next/fishing/mod.json", "{\n  \"id\": \"a b\" }");
    assertThat(Shell.bare("check", game, "--mods", shell.file("next")).out())
        .contains("fishing/mod.json:2:9: ");
    refused(1, "There is no folder of mods", "run", game, "--mods", shell.file("modz"));
  }

  private Shell.Result checkWithRod(String fields) throws IOException {
    write("mods/fishing/main.lua", "DataType('Rod', { { 'length', 'int', max = 5 } })");
    write("mods/fishing/rods/long.aedata", "data type=\"Rod\" {\n  " + fields + "\n}\n");
    return Shell.bare("check", game, "--mods", mods);
  }

  @Test
  void checkListsAModsAssetProblemsThatDoNotStopIt() throws IOException {
    assertThat(checkWithRod("length=3").status()).isZero();
    Shell.Result check = checkWithRod("length=9");
    assertThat(check.out().lines())
        .containsExactly(
            "fishing:rods/long.aedata:2:10: length is 9, out of range: above its max of 5");
    assertThat(check.status()).isOne();
  }

  @Test
  void checkBlamesTheFileThatLeavesAModOut() throws IOException {
    write(
        "mods/bait/mod.json",
        "{ \"id\": \"bait\", \"version\": \"1\", \"requires\": [\"fishing\"] }");
    write(
        "mods/nets/mod.json",
        "{ \"id\": \"nets\", \"version\": \"1\", \"requires\": [\"boats\"] }");
    assertThat(checkWithRod("length=]").out().lines())
        .satisfiesExactly(
            nets -> assertThat(nets).startsWith(mods + ":1:1: Cannot load the mod \"nets\""),
            rod -> assertThat(rod).startsWith("fishing:rods/long.aedata:2:10: expected a value"),
            bait -> assertThat(bait).startsWith("bait:mod.json:1:1: The mod bait is left out"));
  }
}
