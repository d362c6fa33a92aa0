package dev.keepsake.tools.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataField;
import dev.keepsake.data.Problem;
import dev.keepsake.tools.Main;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataCommandsTest {
  private static final String TYPE =
      "DataType('demo.Loot', { { 'weight', 'int', max = 10 }, { 'note', 'string' } })\n";
  private static final String TABLE = "table type=\"Loot\" { row \"goblin\" { weight=3 } }";

  record Result(int status, String out, String err) {}

  public record Loot(@DataField(max = 2) int weight) {}

  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  /** A word that starts with {@code ./} is a path in the test's folder. */
  private Result keepsake(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args =
        Stream.of(line.split(" ", -1))
            .map(word -> word.startsWith("./") ? folder.resolve(word.substring(2)) + "" : word)
            .toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Result(status, tidy(out), tidy(err));
  }

  private String tidy(StringWriter text) {
    return text.toString().replace(folder + File.separator, "").replace("\r\n", "\n");
  }

  @Test
  void checkListsEveryProblemAndRunStopsWithTheSameList() throws IOException {
    write("game/main.lua", TYPE);
    write("game/loot.aetable", TABLE);
    assertThat(keepsake("check ./game")).isEqualTo(new Result(0, "No problems.\n", ""));
    write("game/a.aedata", "data type=\"Loot\" {\n  weight=11\n}");
    write("game/b/c.aedata", "data type=\"Foe\" { }");
    String problems =
        """
        a.aedata:2:10: weight is 11, out of range: above its max of 10
        b/c.aedata:1:11: unknown type "Foe"; the types are demo.Loot
        """;
    assertThat(keepsake("check ./game")).isEqualTo(new Result(1, problems, ""));
    assertThat(keepsake("run ./game --saves ./saves -e return"))
        .isEqualTo(
            new Result(1, "", "Cannot start play until the data assets can be read:\n" + problems));
  }

  @Test
  void checkReportsTheScriptsErrorsBesideTheAssets() throws IOException {
    write("game/a.aedata", "data type=\"Loot\" { weight=11 }");
    String ofAsset = "a.aedata:1:27: weight is 11, out of range: above its max of 10\n";
    Map.of(
            "error('oops')", "main.lua:2:1: oops\n",
            "data.asset('b')", "main.lua:2:1: AES6004: there is no data asset \"b\".\n",
            "error({})", "main.lua:2:1: (error object is a table value)\n")
        .forEach(
            (code, said) -> {
              try {
                write("game/main.lua", TYPE + code);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              assertThat(keepsake("check ./game")).isEqualTo(new Result(1, said + ofAsset, ""));
            });
  }

  @Test
  void excelsPlainCsvIsImportedWithItsEncoding() throws IOException {
    write("game/main.lua", TYPE);
    write("game/loot.aetable", TABLE);
    Files.writeString(
        folder.resolve("game/loot.csv"),
        "id;note\r\ngoblin;Épée à 5 €\r\n",
        Charset.forName("windows-1252"));
    String command = "data import ./game/loot.aetable";
    assertThat(keepsake(command).err()).contains("--encoding windows-1252");
    assertThat(keepsake(command + " --encoding ansi").err()).contains("there is no encoding ansi");
    assertThat(keepsake(command + " --encoding ascii").err()).contains("it is not US-ASCII text");
    assertThat(folder.resolve("game/loot.aetable")).hasContent(TABLE);
    assertThat(keepsake(command + " --encoding windows-1252"))
        .isEqualTo(new Result(0, "changed goblin: note\n", ""));
    assertThat(Files.readString(folder.resolve("game/loot.aetable"))).contains("Épée à 5 €");
  }

  @Test
  void checkPrintsJson() throws IOException {
    write("game/main.lua", TYPE);
    assertThat(keepsake("check ./game --json")).isEqualTo(new Result(0, "[]\n", ""));
    write("game/é.aedata", "data type=\"Loot\" { weight=true }");
    Result result = keepsake("check ./game --json");
    assertThat(result.status()).isOne();
    assertThat(new ObjectMapper().readValue(result.out(), Problem[].class))
        .containsExactly(
            new Problem("é.aedata", 1, 27, "weight must be a whole number, found true", false));
  }

  @Test
  void theSchemaFileGivesTheToolsAJavaGamesTypes() throws IOException {
    write("game/loot.aetable", TABLE);
    DataAssets assets = DataAssets.open(folder.resolve("game"));
    assets.register("demo.Loot", Loot.class);
    assets.writeSchemaFile();
    String problem = "loot.aetable:1:43: weight is 3, out of range: above its max of 2\n";
    assertThat(keepsake("check ./game")).isEqualTo(new Result(1, problem, ""));
    assertThat(keepsake("data export ./game/loot.aetable").status()).isZero();
    write("game/main.lua", "assert(data.table('loot'):Row('goblin').weight == 3)");
    assertThat(keepsake("check ./game")).isEqualTo(new Result(1, problem, ""));
    assertThat(keepsake("run ./game --saves ./saves -e ReloadLua()"))
        .isEqualTo(new Result(0, "", "warning: " + problem));
  }

  @Test
  void aTableGoesToCsvAndBackThoughAnotherAssetIsBroken() throws IOException {
    write("game/main.lua", TYPE);
    write("game/broken.aedata", "data");
    write("game/t/loot.aetable", TABLE.replace("} }", "} row \"rat\" { } }"));
    assertThat(keepsake("data export ./game/t/loot.aetable"))
        .isEqualTo(new Result(0, "Wrote 2 rows to game/t/loot.csv.\n", ""));
    assertThat(keepsake("data import ./game/t/loot.aetable"))
        .isEqualTo(new Result(0, "No changes.\n", ""));
    write("game/t/loot.csv", "id;weight\ngoblin;4\norc;11\n");
    String refusal =
        """
        Cannot import t/loot.csv, so t/loot.aetable is unchanged:
        t/loot.csv:3:2: row 3, column weight: the value is 11, out of range: above its max of 10
        """;
    assertThat(keepsake("data import ./game/t/loot.aetable")).isEqualTo(new Result(1, "", refusal));
    write("game/t/loot.csv", "id;weight\ngoblin;4\norc;1\n");
    assertThat(keepsake("data import ./game/t/loot.aetable"))
        .isEqualTo(new Result(0, "added orc\nchanged goblin: weight\nremoved rat\n", ""));
  }

  @Test
  void theGameMayBeElsewhere() throws IOException {
    write("game/main.lua", TYPE);
    write("mod/loot.aetable", TABLE);
    assertThat(keepsake("data export ./mod/loot.aetable --game ./game").status()).isZero();
    assertThat(folder.resolve("mod/loot.csv")).hasContent("id,weight,note\ngoblin,3,\n");
    assertThat(keepsake("data import ./mod/loot.csv").err())
        .startsWith("mod/loot.csv is not a data table. Give the .aetable file.\n");
    assertThat(keepsake("data import ./mod/other.aetable"))
        .isEqualTo(new Result(1, "", "There is no file mod/other.aetable.\n"));
  }
}
