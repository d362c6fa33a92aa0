package dev.keepsake.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest extends GameTest {
  private static final String CLEAN =
      "id,mass,damage,flying,name,stance\na,1234.5,1200,true,\"Zoë, jr\",angry\nb,-0.25,,false,,\n";

  private TableRef<Value.Struct> table(String rows) {
    return game.table("t", rows).open().table("t");
  }

  private String imported(byte[] csv) {
    table("").importCsv("t.csv", csv);
    return game.read("t.aetable");
  }

  static Stream<Arguments> savedBySpreadsheets() {
    String german =
        "id;mass;damage;flying;name;stance\na;1234,5;1200;WAHR;Zoë, jr;angry\nb;-0,25;;FALSCH;;\n";
    return Stream.of(
        Arguments.of("byte order mark", "\ufeff" + CLEAN),
        Arguments.of("CRLF", CLEAN.replace("\n", "\r\n")),
        Arguments.of("CR", CLEAN.replace("\n", "\r")),
        Arguments.of("no last line end", CLEAN.strip()),
        Arguments.of("semicolons and decimal commas", german),
        Arguments.of("semicolons and points", german.replace(",5", ".5").replace(",25", ".25")),
        Arguments.of("tabs", german.replace(';', '\t')),
        Arguments.of("separator line", "sep=;\n" + german),
        Arguments.of(
            "quoted decimal commas",
            CLEAN.replace("1234.5", "\"1234,5\"").replace("-0.25", "\"-0,25\"")),
        Arguments.of("grouping commas", CLEAN.replace("1234.5,1200", "\"1,234.50\",\"1,200\"")),
        Arguments.of("grouping points", german.replace("1234,5;1200", "1.234,50;1.200")),
        Arguments.of("grouping spaces", german.replace("1234,5;1200", "1\u202f234,5;1\u00a0200")),
        Arguments.of("grouping apostrophes", CLEAN.replace("1234.5", "1’234.5")),
        Arguments.of(
            "formatted numbers",
            CLEAN.replace("1200", "1200.00").replace("-0.25", "\u22122.5E-01")),
        Arguments.of("TRUE", CLEAN.replace("true", "TRUE").replace("false", "FALSE")),
        Arguments.of("letter case", CLEAN.replace("id,mass", "ID,Mass").replace("angry", "Angry")),
        Arguments.of("title row", "Enemies; by id,,,,,\n\n" + CLEAN),
        Arguments.of("Markdown fence", "```csv\n" + CLEAN + "```\n"),
        Arguments.of("leading zeros", CLEAN.replace("1234.5,1200", "01234.5,+001200")),
        Arguments.of("empty rows", CLEAN.replace("\n", "\n\n,,,,,\n")),
        Arguments.of("empty columns", "," + CLEAN.replace("\n", ",,\n,")),
        Arguments.of("short row", CLEAN.replace("false,,", "false")),
        Arguments.of(
            "padded cells",
            CLEAN.replace(",", " , ").replace("ë ,  j", "ë, j").replace("\n", "\u00a0\n ")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedBySpreadsheets")
  void importsLikeACleanFile(String variant, String csv) {
    String clean = imported(CLEAN.getBytes(UTF_8));
    assertThat(clean).contains("mass=1234.5", "damage=1200", "name=\"Zoë, jr\"", "mass=-0.25");
    assertThat(imported(csv.getBytes(UTF_8))).as(variant).isEqualTo(clean);
  }

  @Test
  void unicodeTextImportsAndALegacyEncodingIsRefused() {
    assertThat(imported(("\ufeff" + CLEAN).getBytes(StandardCharsets.UTF_16LE)))
        .isEqualTo(imported(CLEAN.getBytes(UTF_8)));
    refused(
        () -> imported(CLEAN.getBytes(StandardCharsets.ISO_8859_1)),
        "Cannot import t.csv, so t.aetable is unchanged:\n"
            + "t.csv:2:1: the file is not UTF-8 text; save it as CSV UTF-8, or name its"
            + " encoding, as in keepsake data import --encoding windows-1252");
  }

  static Stream<Arguments> badFiles() {
    return Stream.of(
        Arguments.of("", "1:1: found no header: a row near the top needs a column named id"),
        Arguments.of(
            "id,tint\n",
            "1:2: row 1: unknown column \"tint\"; the columns are id, speed, damage, mass, flying, name, stance, icon"),
        Arguments.of("id,mass,MASS\n", "1:3: row 1: the column mass is repeated"),
        Arguments.of("id\nx\n\nx\n", "4:1: row 4, column id: repeated id \"x\", first in row 2"),
        Arguments.of(
            "id,speed\na,8\nb,9\n\nGrand Total,17\n",
            "5:1: row 5, column id: \"Grand Total\" looks like a spreadsheet's total; delete it, or add a real row of that id to the table's file first"),
        Arguments.of("id,mass\n,1\n", "2:1: row 2, column id: the row has no id"),
        Arguments.of(
            "id,speed\nx,11\n",
            "2:2: row 2, column speed: the value is 11, out of range: above its max of 10"),
        Arguments.of(
            "id,mass\nx,5%\n",
            "2:2: row 2, column mass: the value must be a number, found the string \"5%\""),
        Arguments.of(
            "id,damage\nx,2.5\n",
            "2:2: row 2, column damage: the value must be a whole number, found 2.5"),
        Arguments.of(
            "id,damage\nx,1.23457E+11\n",
            "2:2: row 2, column damage: 1.23457E+11 may have lost digits in the spreadsheet; format the column as a plain number"),
        Arguments.of(
            "id;mass\nx;1.234\n",
            "2:2: row 2, column mass: 1.234 is ambiguous: write 1234, or 1.2340 if the mark is a decimal one"),
        Arguments.of(
            "id,mass\nx,\"1,234\"\n",
            "2:2: row 2, column mass: 1,234 is ambiguous: write 1234, or 1,2340 if the mark is a decimal one"),
        Arguments.of(
            "id,mass\nx,\"1,234\"\ny,2.5\n",
            "2:2: row 2, column mass: 1,234 is ambiguous: write 1234, or 1,2340 if the mark is a decimal one"),
        Arguments.of(
            "id,mass\nx,1.234\ny,\"2,5\"\n",
            "2:2: row 2, column mass: 1.234 is ambiguous: write 1234, or 1.2340 if the mark is a decimal one"),
        Arguments.of(
            "id,mass\nx,2,5\n",
            "2:3: row 2, column 3: \"5\" is in a column with no header; quote a cell that holds the separator"),
        Arguments.of(
            "id,name\nx,\"open\ny,b\n",
            "2:1: a quoted cell in this row is not closed, or has text after its closing quote"),
        Arguments.of(
            "a,1\nid,mass\n",
            "1:1: row 1, column id: \"a\" stands above the header; move the header up"),
        Arguments.of(
            "id,icon\nx,t\ny,nothing\n",
            "3:2: row 3, column icon: missing asset: no file has the id or path \"nothing\""));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badFiles")
  void badFileChangesNothing(String csv, String problem) {
    TableRef<?> table = table("row \"a\" {}");
    String before = game.read("t.aetable");
    refused(
        () -> table.importCsv("t.csv", csv.getBytes(UTF_8)),
        "Cannot import t.csv, so t.aetable is unchanged:\nt.csv:" + problem);
    assertThat(game.read("t.aetable")).isEqualTo(before);
    assertThat(game.root().toFile().list()).containsExactly("t.aetable");
  }

  @Test
  void aRowThatTheTableCallsTotalIsNoSum() {
    TableRef<?> table = table("row \"total\" {}");
    assertThat(table.importCsv("t.csv", "id,mass\ntotal,2\n".getBytes(UTF_8)).changed())
        .isEqualTo(Map.of("total", List.of("mass")));
  }

  @Test
  void csvDecidesRowsAndOrderAndOtherFieldsStay() {
    game.enemy("foe", 0, 0, "");
    TableRef<Value.Struct> table =
        table("row \"a\" { speed=2 mass=1 waves=[1] } row \"b\" { speed=3 } row \"c\" {}");
    game.file("t.csv", "id,speed,icon\nb,3.0,\nd,,foe\na,,\n");
    assertThat(table.previewCsv("t.csv", game.read("t.csv").getBytes(UTF_8)).cells())
        .containsExactly(new TableRef.Preview.Cell("a", "speed", "2", ""));
    assertThat(game.root().resolve("foe.aedata.meta")).doesNotExist();
    assertThat(table.importCsv())
        .isEqualTo(
            new TableRef.Imported(List.of("d"), Map.of("a", List.of("speed")), List.of("c"), true));
    assertThat(table.rowIds()).containsExactly("b", "d", "a");
    assertThat(table.ownValues("a").fields()).containsOnlyKeys("mass", "waves");
    assertThat(table.ownValues("d").find("icon")).contains(game.open().referTo("foe.aedata"));
  }

  @Test
  void textStaysTextAndExportThenImportTouchesNothing() {
    TableRef<?> table =
        table(
            """
            row "=a" { mass=-1.50 name="@SUM(A1)" icon=asset("") }
            row "007" { name="" flying=true stance=angry }
            row "c" { name="'Tis" speed=50 }
            """);
    String before = game.read("t.aetable");
    assertThat(table.exportCsv())
        .hasFileName("t.csv")
        .hasContent(
            """
            id,speed,damage,mass,flying,name,stance,icon
            '=a,,,-1.5,,'@SUM(A1),,"asset(\"\"\"\")"
            '007,,,,true,\"\"\"\"\"\",angry,
            c,50,,,,'Tis,,
            """);
    assertThat(table.importCsv().changedNothing()).isTrue();
    assertThat(game.read("t.aetable")).isEqualTo(before);
  }
}
