package dev.keepsake.data;

import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keepsake reads what the aego engine writes or accepts, and writes what that can parse. */
class AegoFormsTest extends GameTest {
  private static final String ZEROS = "0".repeat(32);

  @Test
  void anIdOfZerosIsNoAsset() {
    String none = "asset(\"" + ZEROS + "\")";
    game.file(
        "a.aedata", "data type=\"Enemy\" base=%1$s { icon=%1$s drops=[%1$s] }".formatted(none));
    assertThat(game.problems()).isEmpty();
    assertThat(field(game.open().asset("a"), "icon")).isEqualTo(Value.Asset.NONE);
    assertThat(field(game.open().asset("a"), "drops"))
        .isEqualTo(new Value.Items(List.of(Value.Asset.NONE)));

    game.file("a.aedata.meta", "meta { id=\"" + ZEROS + "\" }");
    assertThat(game.problems())
        .containsExactly(
            "a.aedata.meta:1:11: an id of zeros stands for no asset; give the file another");
  }

  @Test
  void anIdInQuotesIsAReference() {
    game.enemy("a", 1, 0, "mass=4");
    game.file("b.aedata", "data type=\"Enemy\" base=\"%1$s\" { icon=\"%1$s\" }".formatted(id(1)));
    assertThat(game.problems()).isEmpty();
    assertThat(field(game.open().asset("b"), "mass")).isEqualTo(num(4));
    assertThat(field(game.open().asset("b"), "icon")).isEqualTo(new Value.Asset(id(1)));
  }

  @ParameterizedTest
  @CsvSource({
    "3.0, 3",
    "-3., -3",
    "1e+06, 1000000",
    "-0.0, 0",
    "9007199254740993.0, 9007199254740993"
  })
  void aWholeFloatIsAnIntBeforeAndAfterARewrite(String written, long expected) {
    DataRef<?> asset = game.enemy("a", 0, 0, "damage=" + written).open().asset("a");
    assertThat(field(asset, "damage")).isEqualTo(new Value.Int(expected));
    asset.edit(asset.revision()).set("mass", num(1)).save();
    assertThat(field(game.open().asset("a"), "damage")).isEqualTo(new Value.Int(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "damage=3.0000000000000000001",
        "damage=1e19",
        "damage=1e999999999",
        "damage=1e-999999999",
        "damage=1e99999999999",
        "stance=2",
        "stance=-1",
        "stance=0.5",
        "stance=4294967297",
        "icon=node(\"\")"
      })
  void aValueThatOnlyComesCloseIsAProblem(String fields) {
    DataAssets assets = game.enemy("a", 0, 0, fields).open();
    assertThat(assets.startPlay()).hasSize(1);
    assertThat(assets.asset("a").values()).isEqualTo(Game.ENEMY.struct().defaults());
  }

  @Test
  void onlyAFileGivesAnEnumByNumber() {
    DataRef<?> asset = game.enemy("a", 0, 0, "stance=1").open().asset("a");
    assertThat(field(asset, "stance")).isEqualTo(new Value.Text("angry"));
    refused(
        () -> asset.edit(asset.revision()).set("stance", num(1)),
        "Cannot edit a.aedata: stance must be one of the words calm, angry, found 1.");
  }

  @Test
  void aCsvFileTakesTheSameForms() {
    TableRef<?> table = game.table("t", "").open().table("t");
    table.importCsv("t.csv", ("id,stance,icon,damage\na,1," + ZEROS + ",3.0\n").getBytes(UTF_8));
    assertThat(game.read("t.aetable")).contains("stance=angry", "icon=asset(\"\")", "damage=3\n");
  }

  @Test
  void nodeReferencesAndRowsWithNoIdAreNotSeenAndNotLost() {
    game.table("t", "row { mass=7 }\nrow \"a\" { owner=[node(\"5e\")] }\nrow \"\" { mass=8 }");
    DataAssets assets = game.open();
    assertThat(assets.problems()).hasSize(3).noneMatch(Problem::blocksPlay);
    TableRef<?> table = assets.table("t");
    assertThat(table.rowIds()).containsExactly("a");

    String before = game.read("t.aetable");
    assertThat(table.importCsv("t.csv", table.toCsv()).changedNothing()).isTrue();
    assertThat(game.read("t.aetable")).isEqualTo(before);
    assertThat(table.importCsv("t.csv", "id,mass\na,1\nb,2".getBytes(UTF_8)).added())
        .containsExactly("b");
    assertThat(game.read("t.aetable"))
        .containsIgnoringWhitespaces(
            "row { mass=7 } row \"a\" { owner=[node(\"5e\")] mass=1 } row { mass=8 } row \"b\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"very-angry", "wütend", "asset", "node"})
  void anEnumWordThatAegoCannotParseIsWrittenInQuotes(String word) {
    game.file("t.aetable", "table type=\"Foe\" { row \"typed\" { mood=" + word + " } }");
    DataAssets assets = game.open();
    assets.declare(
        DataType.of("Foe", List.of(Field.of("mood", new FieldType.EnumOf(List.of("calm", word))))));
    TableRef<?> table = assets.table("t");
    table.edit(table.revision()).add("edited").set("edited", "mood", new Value.Text(word)).save();
    table.importCsv(
        "t.csv", (new String(table.toCsv(), UTF_8) + "imported," + word).getBytes(UTF_8));

    assertThat(game.read("t.aetable").lines().filter(line -> line.contains("mood")))
        .hasSize(3)
        .containsOnly("    mood=\"" + word + "\"");
    assertThat(assets.problems()).isEmpty();
    assertThat(table.rowIds())
        .allSatisfy(
            row -> assertThat(table.values(row).find("mood")).contains(new Value.Text(word)));
  }
}
