package dev.keepsake.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.Envelope;
import dev.keepsake.tools.Shell.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveCommandsTest {
  private Shell shell;
  private Path quick;

  @BeforeEach
  void saveTwice(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    quick = shell.saves().resolve("quick.sav");
    shell.save("quick", "125", "100");
    shell.save("quick");
  }

  private void cutShort() throws IOException {
    Files.write(quick, Arrays.copyOf(Files.readAllBytes(quick), 5));
  }

  @Test
  void aSaveIsAFileOrASlot() {
    assertThat(shell.ok("show", quick.toString(), "Gold")).isEqualTo("125\n");
    assertThat(shell.ok("show", "quick", "Gold", "--generation", "1")).isEqualTo("100\n");
    assertThat(shell.run("show", "none"))
        .isEqualTo(
            new Result(
                1,
                "",
                "Cannot read \"none\": there is no such file or slot.\nRun 'keepsake list' to see the slots, or give another --saves.\n"));
  }

  @Test
  void aFileThatOnlySharesItsNameDoesNotHideASlot() throws IOException {
    shell.save("pom.xml");
    assertThat(shell.ok("verify", "pom.xml")).isEqualTo("pom.xml: ok\n");
    assertThat(shell.run("verify", "./pom.xml").out())
        .startsWith("Cannot read \"./pom.xml\": the file is not a Keepsake save.\n");
  }

  @Test
  void diffExitsWithOneOnlyForDifferences() throws IOException {
    shell.save("other", "\"map\": ", "\"random\": \"7\", \"map\": ", "2030", "2031");
    assertThat(shell.run("diff", "quick", "other"))
        .isEqualTo(new Result(1, "(random state): 0000000000000000 -> 0000000000000007\n", ""));
    assertThat(shell.ok("diff", "quick", "other", "--ignore-random")).isEmpty();
    assertThat(shell.ok("diff", "quick", "quick", "--json")).isEqualTo("[]\n");
  }

  @Test
  void aDamagedSlotIsListedAndRestored() throws IOException {
    cutShort();
    assertThat(shell.ok("list")).contains("5 B   the save is damaged: it is cut short\n");
    assertThat(shell.ok("history", "quick").lines()).hasSize(3);
    Result verified = shell.run("verify", "quick");
    assertThat(verified.status()).isOne();
    assertThat(verified.out()).contains("it is cut short.\n  The newest intact generation is 1");
    assertThat(shell.run("find", "Gold").err())
        .isEqualTo("Skipped \"quick\": the save is damaged: it is cut short.\nNo save matches.\n");
    assertThat(shell.ok("restore", "quick")).isEqualTo("Restored generation 1 of \"quick\".\n");
    assertThat(shell.ok("show", "quick", "Gold")).isEqualTo("100\n");
  }

  @Test
  void whatWasSetAsideAndASlotWhoseFileIsGoneAreListed() throws IOException {
    cutShort();
    shell.ok("restore", "quick");
    assertThat(shell.ok("history", "quick").lines())
        .last()
        .asString()
        .startsWith("set aside")
        .endsWith("it is cut short");
    assertThat(shell.ok("history", "quick", "--json")).contains("\"generation\": null");
    Files.delete(quick);
    assertThat(shell.ok("list"))
        .contains("quick", "its file is gone, but earlier generations remain");
  }

  @Test
  void aBadBodyBehindGoodChecksumsIsFoundAndNeverCopied() throws IOException {
    SaveHeader header = SaveFile.of(Files.readAllBytes(quick)).header();
    String bad = shell.file("bad.sav");
    Files.write(Path.of(bad), Envelope.wrap(header, new byte[0], List.of(new byte[9])));
    Result verified = shell.run("verify", bad, "quick");
    assertThat(verified.out()).contains("its body is malformed").endsWith("quick: ok\n");
    assertThat(verified.err()).isEqualTo("1 of 2 failed.\n");
    assertThat(shell.run("copy", bad, "quick").status()).isOne();
    assertThat(shell.ok("show", "quick", "Gold")).isEqualTo("125\n");
  }

  @Test
  void aMistakeInAnImportLeavesTheSlotAlone() throws IOException {
    String json = shell.file("edit.json");
    Files.writeString(Path.of(json), shell.ok("export", "quick").replace("\"harbour\"", "7"));
    assertThat(shell.run("import", json, "quick"))
        .isEqualTo(
            new Result(
                1,
                "",
                "Cannot import "
                    + json
                    + ": line 14, column 10: expected the name of a map, or null.\nCorrect the JSON there, and import it again.\n"));
    assertThat(shell.ok("history", "quick").lines()).hasSize(3);
    assertThat(shell.run("import", shell.file("none.json"), "quick").err())
        .isEqualTo("There is no file " + shell.file("none.json") + ".\n");
  }

  @Test
  void copiesAreTheSameBytesAndReplaceNoFileUnasked() {
    String file = shell.file("out/sent.sav");
    shell.ok("copy", "quick", file);
    shell.ok("copy", file, "--to", shell.file("elsewhere"));
    assertThat(Path.of(shell.file("elsewhere/sent.sav"))).hasSameBinaryContentAs(quick);
    assertThat(shell.run("copy", "quick", file, "--generation", "1").err())
        .isEqualTo(
            "Cannot copy to "
                + file
                + ": it exists.\nChoose another name, or give --force to replace a file.\n");
    shell.ok("copy", "quick", file, "--generation", "1", "--force");
    assertThat(shell.ok("show", file, "Gold")).isEqualTo("100\n");
    assertThat(new File(shell.file("out")).list()).containsExactly("sent.sav");
  }

  @Test
  void aMisspeltNameDeletesNothing() {
    assertThat(shell.run("delete", "quick", "quack").err())
        .startsWith("There is no slot \"quack\" in ");
    assertThat(shell.ok("delete", "quick")).isEqualTo("Deleted \"quick\".\n");
    assertThat(shell.run("history", "quick").status()).isOne();
    assertThat(shell.ok("list", "--json")).isEqualTo("[]\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "list",
        "find Weather",
        "show SLOT",
        "show SLOT --sizes",
        "show SLOT Colonists",
        "show SLOT Colonists[1] --sizes",
        "show SLOT Colonists[1].x",
        "show SLOT Weather",
        "diff SLOT quick",
        "verify --all",
        "export SLOT",
        "copy SLOT SLOT2",
        "history SLOT",
        "restore SLOT",
        "restore SLOT 9",
        "delete SLOT",
        "delete SLOT2",
        "show SLOT2",
        "list SLOT"
      })
  void outputIsJsonOnRequestAndNeverControlsTheTerminal(String line) throws IOException {
    String slot = "a\033[2J\u009B\r\u202E";
    String codes = "\\u001B]0;x\\u0007\\u009B\\u007F\\r\\u202E\"";
    shell.save(slot);
    shell.save(
        slot,
        "rain\"",
        codes,
        "harbour\"",
        codes,
        "chapter\"",
        codes,
        "bag\"",
        codes,
        "Gold\"",
        codes,
        "2a91\"",
        codes);
    for (String mode : List.of(" --json", "")) {
      Result result = shell.run((line + mode).replace("SLOT", slot).split(" "));
      assertThat(result.out() + result.err())
          .isNotEmpty()
          .doesNotContainPattern("[\\p{Cc}\\u202E&&[^\n]]");
      if (!mode.isEmpty() && result.err().isEmpty()) {
        try (JsonParser json = new JsonFactory().createParser(result.out())) {
          assertThat(json.nextToken()).isNotNull();
          assertThat(json.skipChildren().nextToken()).isNull();
        }
      }
    }
  }
}
