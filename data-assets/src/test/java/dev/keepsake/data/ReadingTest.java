package dev.keepsake.data;

import static dev.keepsake.data.Game.ENEMY;
import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static dev.keepsake.data.Game.temporary;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class ReadingTest extends GameTest {
  @Test
  void recordTakesDefaultsThenBaseThenItsOwnFields() {
    game.enemy("basic", 1, 0, "damage=4 speed=2 knockback={ angle=10 } waves=[1, 2]");
    game.enemy("foes/fast", 2, 1, "speed=5 knockback={ force=2.5 } waves=[3] tint=#FF8a3d80");
    DataAssets assets = game.open();
    DataRef<?> fast = assets.asset("foes/fast");

    assertThat(fast.values().fields())
        .containsEntry("speed", num(5))
        .containsEntry("damage", new Value.Int(4))
        .containsEntry("name", new Value.Text("foe"))
        .containsEntry("stance", new Value.Text("calm"))
        .containsEntry("tint", new Value.Color(0xff8a3d80))
        .containsEntry("waves", new Value.Items(List.of(new Value.Int(3))));
    assertThat(field(fast, "knockback.force")).isEqualTo(num(2.5));
    assertThat(field(fast, "knockback.angle")).isEqualTo(new Value.Int(10));
    assertThat(fast.ownValues().fields()).containsOnlyKeys("speed", "knockback", "waves", "tint");
    assertThat(fast.inheritedValues()).isSameAs(fast.base().orElseThrow().values());
    assertThat(assets.asset(id(2).toUpperCase(Locale.ROOT))).isEqualTo(fast);
  }

  @Test
  void bomCrlfAndTabsReadLikeACleanFile() {
    game.enemy("clean", 0, 0, "speed=5 name=\"é\"");
    game.file(
        "odd.aedata", "\ufeffdata\ttype = \"Enemy\" {\r\n\tspeed=5\r\n\tname=\"\\u00e9\"\r\n}\r\n");
    game.file("odd.aedata.meta", "\ufeffmeta {\r\n\tid=\"" + id(1) + "\"\r\n}\r\n");
    game.file("._odd.aedata", "a resource fork");
    DataAssets assets = game.open();
    assertThat(assets.asset(id(1)).values()).isEqualTo(assets.asset("clean").values());
    assertThat(assets.problems()).isEmpty();
  }

  @Test
  void modsFolderIsPassedOverHoweverItsFileIsSpelt() {
    game.enemy("own", 0, 0, "").enemy("mods/fishing/rod", 0, 0, "");
    game.file("mods/fishing/Mod.JSON", "{}");
    assertThat(game.open().all()).hasSize(1);
  }

  @Test
  void assetCanBeReadAsSoonAsItsOwnTypeIsDeclared() {
    game.enemy("a", 0, 0, "").file("b.aedata", "data type=\"Late\" {}");
    DataAssets assets = game.open();
    assertThat(field(assets.asset("a"), "speed")).isEqualTo(num(1));
    refused(
        () -> assets.asset("b").get(),
        "Cannot read b.aedata:\nb.aedata:1:11: unknown type \"Late\"; the types are demo.Enemy");
    assets.declare(DataType.of("demo.Late", List.of()));
    assertThat(assets.asset("b").get()).isEqualTo(Value.Struct.EMPTY);
  }

  @Test
  void whatIsMissingIsNamed() {
    DataAssets assets = game.table("loot", "row \"b\" {} row \"a\" { speed=3 }").open();
    assertThat(assets.table("loot").rowIds()).containsExactly("b", "a");
    refused(() -> assets.asset("loot"), "AES6004: there is no data asset \"loot\".");
    refused(
        () -> assets.table("loot.aetable"),
        "AES6004: there is no data table \"loot.aetable\". Leave out the extension.");
    refused(
        () -> assets.table("loot").row("c"), "AES6004: the data table \"loot\" has no row \"c\".");
    refused(
        () -> assets.follow(Value.Asset.NONE),
        "AES6004: the reference is empty: it names no asset.");
  }

  @Test
  void savedIdWinsOverSavedPath() {
    DataAssets assets =
        game.enemy("new", 1, 0, "").enemy("old", 2, 0, "").enemy("x", 1, 0, "").open();
    assertThat(assets.findAsset(id(1), "old").orElseThrow().path()).isEqualTo("new");
    assertThat(assets.findAsset(id(9), "old").orElseThrow().path()).isEqualTo("old");
    assertThat(assets.findAsset(id(1), "x").orElseThrow().path()).isEqualTo("x");
    assertThat(assets.findTable(id(1), "new")).isEmpty();
  }

  @Test
  void noNameReachesOutsideTheFolder() throws IOException {
    game.enemy("../secret", 1, 0, "").file("../x.png", "");
    Files.createSymbolicLink(game.root().resolve("link.aedata"), Path.of("../secret.aedata"));
    Files.createSymbolicLink(game.root().resolve("up"), Path.of(".."));
    DataAssets assets = game.open();
    for (String name : List.of("../secret", "link", "up/secret", id(1))) {
      refused(() -> assets.asset(name), "AES6004: there is no data asset \"" + name + "\".");
    }
    for (String file : List.of("../x.png", "up/x.png")) {
      refused(
          () -> assets.referTo(file),
          "AES6004: there is no file \"" + file + "\" in the game's folder.");
    }
    assertThat(game.problems())
        .containsExactly("link.aedata:1:1: cannot be read: it leads outside the game's folder");
  }

  @Test
  void readsFromAZip() throws IOException {
    temporary(
        zipped -> {
          zipped.enemy("in/a/basic", 1, 0, "speed=3").enemy("in/fast", 0, 1, "");
          DataAssets assets = new Game(zipped.root().resolve("in")).open();
          assertThat(field(assets.asset("fast"), "speed")).isEqualTo(num(3));
          assertThat(assets.all()).extracting(AssetRef::path).containsExactly("a/basic", "fast");
        });
  }

  @Test
  void pathsThroughStructsFindOnlyWhatIsThere() {
    Value.Struct values = ENEMY.struct().defaults();
    assertThat(values.find("knockback.angle")).contains(new Value.Int(45));
    assertThat(values.find("speed.x")).isEmpty();
  }
}
