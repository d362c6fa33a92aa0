package dev.keepsake.tools.qa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.tools.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QaCommandsTest {
  private static final String V1 = "GameVar('Money', 5) GameVar('Tutorial', true)";
  private static final String V2 =
      "SavegameVersion = 2 GameVar('Gold', 0) function SavegameFixups.Gold(old) Gold = old.Money * 10 end\n";
  private static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n', 1};

  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  private static Result run(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Result(
        status, out.toString().replace("\r\n", "\n"), err.toString().replace("\r\n", "\n"));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private SaveFile ship(String slot) throws IOException {
    try (Keepsake game = Keepsake.builder().scripts(write("v1.lua", V1)).saves(saves()).build()) {
      game.newGame();
      game.changeMap("harbour");
      game.save(slot, Map.of("display_name", "Day one", "thumbnail", PNG, "party", List.of("Ada")));
    }
    return SaveStore.folder(saves()).read(slot);
  }

  private Path saves() {
    return folder.resolve("saves");
  }

  @ParameterizedTest
  @ValueSource(strings = {"qa.md", "migrations.md"})
  void theManualShowsWhatTheCommandsPrint(String page) throws IOException {
    Matcher example =
        Pattern.compile("(?s)```console\n\\$ keepsake (.*?)\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs", page)));
    assertThat(example.find()).isTrue();
    Object[] args = example.group(1).replace("examples/", "../examples/").split(" ", -1);
    assertThat(run(args)).isEqualTo(new Result(0, example.group(2), ""));
  }

  @Test
  void compatFailsWritesItsFilesAndReplays() throws IOException {
    Path old = write("v1.lua", V1);
    Path game = write("v2.lua", V2);
    Path out = folder.resolve("out");
    Result result = run("compat", old, game, "--out", out, "--junit", folder.resolve("compat.xml"));
    assertThat(result.status).isEqualTo(1);
    assertThat(result.out).startsWith("error[Nothing lost]: Tutorial is discarded");
    assertThat(folder.resolve("compat.xml")).content().contains("failures=\"1\"");
    Path failure = out.resolve("01-nothing-lost");
    assertThat(run("compat", old, game, "--replay", failure).status).isEqualTo(1);
    assertThat(run("compat", old, game, "--replay", failure, "--allow-discard", "Tutorial").status)
        .isZero();
  }

  @Test
  void noTriesIsWrongUsage() throws IOException {
    Result result = run("compat", write("v1.lua", V1), "--tries", 0);
    assertThat(result.status).isEqualTo(2);
    assertThat(result.err).startsWith("--tries must be 1 or more, but is 0.");
  }

  @Test
  void migrateKeepsTheHeaderAndTheOldSave() throws IOException {
    SaveFile old = ship("Day 1");
    Path game = write("v2.lua", V2 + "function OnMsg.LoadGame() print('noise') AutoSave() end");
    assertThat(run("migrate", game, "Day 1", "--saves", saves()))
        .isEqualTo(
            new Result(
                0,
                """
        Day 1: SavegameVersion 0 -> 2
          defaulted  Gold
          discarded  Money (read by a fixup), Tutorial
          fixups     Gold
          Rewritten. The old save is generation 1 of the slot "Day 1".
        """,
                ""));
    SaveStore store = SaveStore.folder(saves());
    SaveFile migrated = store.read("Day 1");
    assertThat(migrated.header())
        .usingRecursiveComparison()
        .ignoringFields("savegameVersion")
        .isEqualTo(old.header());
    assertThat(migrated.thumbnail().orElseThrow()).isEqualTo(PNG);
    assertThat(SaveView.of(migrated).get("Gold")).isEqualTo(new SavedValue.Num(50));
    assertThat(store.list()).hasSize(1);

    assertThat(run("migrate", game, "Day 1", "--saves", saves()).out)
        .endsWith("It is up to date, and was left as it is.\n");
    assertThat(store.read("Day 1", 1).bytes()).isEqualTo(old.bytes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"bug-7.sav", "Bug 7.SAV", "upload.bin"})
  void migrateTakesAFileOfAnyName(String name) throws IOException {
    byte[] old = ship("slot").bytes();
    Path inbox = Files.createDirectory(folder.resolve("inbox"));
    Path file = Files.write(inbox.resolve(name), old);
    assertThat(run("migrate", write("v2.lua", V2), file).status).isZero();
    assertThat(SaveFile.of(Files.readAllBytes(file)).header().savegameVersion()).isEqualTo(2);
    SaveStore store = SaveStore.folder(inbox);
    byte[] kept =
        name.endsWith(".bin")
            ? Files.readAllBytes(inbox.resolve(name + ".old1"))
            : store.read(store.list().get(0).slot(), 1).bytes();
    assertThat(kept).isEqualTo(old);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function SavegameFixups.Bad() error('no') end",
        "function OnMsg.LoadGame() error('no') end",
        "function OnMsg.LoadGame() DoneGame() end",
        "function OnMsg.CanSaveGameQuery(query) query.reason = 'no' end",
        "function SavegameFixups.Bad() Gold = io.stdout end",
        "os.exit(0)"
      })
  void aMigrationThatFailsChangesNothing(String fault) throws IOException {
    byte[] old = ship("slot").bytes();
    Result result = run("migrate", write("v2.lua", V2 + fault), "slot", "--saves", saves());
    assertThat(result.status).isEqualTo(1);
    assertThat(result.err).startsWith("Cannot migrate slot, which is unchanged: ");
    assertThat(saves().resolve("slot.sav")).hasBinaryContent(old);
    assertThat(SaveStore.folder(saves()).history("slot")).hasSize(1);
  }

  @Test
  void aMissingSaveStopsNoOtherAndADryRunWritesNothing() throws IOException {
    byte[] old = ship("slot").bytes();
    Result result =
        run("migrate", write("v2.lua", V2), "gone", "slot", "--dry-run", "--saves", saves());
    assertThat(result.status).isEqualTo(1);
    assertThat(result.out).startsWith("slot: SavegameVersion 0 -> 2");
    assertThat(saves().resolve("slot.sav")).hasBinaryContent(old);
  }
}
