package dev.keepsake.data;

import static dev.keepsake.data.Game.ENEMY;
import static dev.keepsake.data.Game.id;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JavaRecordTest extends GameTest {
  enum Stance {
    CALM,
    @DataField(name = "angry")
    VERY_ANGRY
  }

  record Push(float force, @DataField(defaultValue = "45") long angle) {}

  record Loot(int weight) {}

  record Boss(
      @DataField(defaultValue = "1", min = 0, max = 10, live = true) double speed,
      @DataField(name = "hit_points", min = 1, defaultValue = "20") int hitPoints,
      @DataField(defaultValue = "the \"boss\"") String title,
      Stance stance,
      @DataField(defaultValue = "#102030ff") Value.Color tint,
      @DataField(defaultValue = "[{ force=2 }]") List<Push> pushes,
      DataRef<Boss> next,
      TableRef<Loot> loot) {}

  record Tree(List<Tree> children) {}

  private DataAssets open() {
    DataAssets assets = DataAssets.open(game.root());
    assets.register("demo.Boss", Boss.class);
    assets.register("demo.Loot", Loot.class);
    return assets;
  }

  @Test
  void assetsReadAsRecordsThroughTypedReferences() {
    game.file("t.aetable", "table type=\"Loot\" { row \"gem\" { weight=3 } }").meta("t.aetable", 2);
    String links = "next=asset(\"" + id(1) + "\") loot=asset(\"" + id(2) + "\")";
    game.file("a.aedata", "data type=\"Boss\" { hit_points=5 stance=angry " + links + " }");
    DataAssets assets = game.meta("a.aedata", 1).open();
    assets.register("demo.Boss", Boss.class);
    assets.register("demo.Loot", Loot.class);
    DataRef<Boss> boss = assets.asset("a").as(Boss.class);
    TableRef<Loot> loot = assets.table("t").as(Loot.class);

    Value.Color tint = new Value.Color(0x102030ff);
    List<Push> pushes = List.of(new Push(2, 45));
    assertThat(boss.get())
        .isEqualTo(new Boss(1, 5, "the \"boss\"", Stance.VERY_ANGRY, tint, pushes, boss, loot))
        .isSameAs(boss.get());
    assertThat(boss.get().loot().row("gem")).isEqualTo(new Loot(3));
    assets.startPlay();
    boss.tune("speed", 4);
    assets.reload();
    assertThat(boss.get().next().get().speed()).isEqualTo(4);
  }

  @Test
  void emptyAndMismatchedReferencesSayWhy() {
    game.file("a.aedata", "data type=\"Boss\" {}");
    game.file("b.aedata", "data type=\"Loot\" { weight=4294967296 }");
    DataAssets assets = open();
    DataRef<Boss> next = assets.asset("a").as(Boss.class).get().next();
    assertThat(next.isEmpty()).isTrue();
    refused(next::get, "AES6004: the reference is empty: it names no data asset.");
    refused(
        () -> assets.asset("a").as(Loot.class),
        "Cannot read a.aedata as Loot: its type is demo.Boss, not demo.Loot.");
    refused(
        () -> assets.asset("b").as(Loot.class).get(),
        "Cannot read b.aedata as Loot: 4294967296 does not fit in a Java int.");
    refused(
        () -> assets.register("Tree", Tree.class),
        "Tree.children: Tree contains itself. Hold it through a DataRef.");
  }

  @Test
  void toolsGetTheSameTypesFromTheSchemaFile() {
    DataAssets tool = DataAssets.open(game.root());
    assertThat(tool.readSchemaFile()).isFalse();
    DataAssets assets = open();
    List<DataType> registered = assets.types();
    assets.declare(ENEMY);
    assets.writeSchemaFile();
    assertThat(tool.readSchemaFile()).isTrue();
    assertThat(tool.types()).isEqualTo(registered);

    game.file(DataAssets.SCHEMA_FILE, "{\n ?");
    refused(
        tool::readSchemaFile,
        "Cannot read the data types:\n"
            + "data-types.json:2:2: this is not the JSON of a schema file; have the game write it again");
  }
}
