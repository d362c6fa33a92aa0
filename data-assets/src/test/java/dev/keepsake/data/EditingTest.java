package dev.keepsake.data;

import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditingTest extends GameTest {
  @Test
  void onlyWhatDiffersFromTheBaseIsWritten() {
    game.enemy("basic", 1, 0, "damage=4 knockback={ force=1 }");
    DataRef<?> fast =
        game.enemy("fast", 0, 1, "speed=5 typo=1 knockback={ force=2 }").open().asset("fast");
    fast.edit(fast.revision())
        .revert("speed")
        .revert("typo")
        .set("damage", num(4))
        .set("knockback.force", num(1))
        .set("mass", num(Double.parseDouble("2e23")))
        .set("tint", new Value.Text("#FF8A3DFF"))
        .set("offset", new Value.Items(List.of(num(1), new Value.Int(2))))
        .save();
    assertThat(game.read("fast.aedata"))
        .endsWith(" {\n  mass=2e23\n  tint=#ff8a3dff\n  offset=[1, 2]\n}\n");
    assertThat(field(fast, "speed")).isEqualTo(num(1));
  }

  @Test
  void rowsAreEditedAddedAndRemoved() throws IOException {
    game.table("t", "row \"a\" { speed=2 mass=1 } row \"b\" {}");
    Path file = game.root().resolve("t.aetable");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
    TableRef<Value.Struct> table = game.open().table("t");
    assertThat(table.rows()).hasSize(2);
    TableRef.Edit edit = table.edit(table.revision());
    refused(() -> edit.add("a"), "Cannot edit t.aetable: it already has a row \"a\".");
    refused(
        () -> edit.set("a", "icon", new Value.Asset(id(5))),
        "Cannot edit t.aetable: missing asset: no file has the id \"" + id(5) + "\".");
    edit.remove("b").add("c").set("a", "speed", num(3)).revert("a", "mass").save();
    assertThat(game.read("t.aetable"))
        .isEqualTo(
            """
            table version=1 type="Enemy" {
              row "a" {
                speed=3
              }
              row "c" {}
            }
            """);
    assertThat(table.row("a").find("speed")).contains(num(3));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw----");
    assertThat(game.root().toFile().list()).containsExactly("t.aetable");
  }

  @Test
  void editOfAFileThatChangedIsRefused() {
    DataRef<?> asset = game.enemy("a", 0, 0, "").open().asset("a");
    String conflict = "a.aedata has changed since it was read. Reload, then try again.";
    String shown = asset.revision();
    asset.edit(shown).set("speed", num(2)).save();
    refused(() -> asset.edit(shown), conflict);

    DataRef.Edit edit = asset.edit(asset.revision()).set("speed", num(3));
    game.enemy("a", 0, 0, "speed=9");
    refused(edit::save, conflict);
    assertThat(game.read("a.aedata")).contains("speed=9");
  }

  @Test
  void fileGetsAnIdOnceAndItsSidecarKeepsTheRest() {
    String rest = "\r\n  importer=texture\r\n  settings={ id=\"}\" size=(1, 2) }\r\n}\r\n";
    game.file("a.png", "").file("a.png.meta", "meta version=1 {" + rest).enemy("b", 0, 0, "");
    DataAssets assets = game.open();
    Value.Asset image = assets.referTo("a.png");
    Value.Asset enemy = assets.referTo("b.aedata");
    assertThat(game.read("a.png.meta"))
        .isEqualTo("meta version=1 {\r\n  id=\"" + image.id() + "\"" + rest);
    assertThat(game.read("b.aedata.meta"))
        .isEqualTo("meta version=1 {\n  id=\"" + enemy.id() + "\"\n}\n");
    assertThat(assets.follow(enemy)).isEqualTo(assets.asset("b"));
    assertThat(assets.follow(image).path()).isEqualTo("a.png");
    assertThat(game.open().referTo("a.png")).isEqualTo(image);
  }

  @Test
  void anEditKeepsTheLineEndsAndTheByteOrderMark() {
    game.file("a.aedata", "\ufeffdata type=\"Enemy\" {\r\n  name=\"a\\nb\"\r\n}\r\n");
    DataRef<?> asset = game.open().asset("a");
    asset.edit(asset.revision()).set("speed", num(2)).save();
    assertThat(game.read("a.aedata"))
        .isEqualTo(
            "\ufeffdata version=1 type=\"Enemy\" {\r\n  name=\"a\\nb\"\r\n  speed=2\r\n}\r\n");
  }

  @Test
  void aFileNamedByPathGetsItsIdOnlyIfTheEditIsSaved() {
    DataAssets assets = game.file("a.png", "").enemy("a", 0, 0, "").open();
    DataRef<?> asset = assets.asset("a");
    Value drops = new Value.Items(List.of(new Value.Text("a.png")));
    DataRef.Edit late = asset.edit(asset.revision()).set("drops", drops);
    game.enemy("a", 0, 0, "speed=2");
    refused(late::save, "a.aedata has changed since it was read. Reload, then try again.");
    assets.reload();
    assets.startPlay();
    refused(() -> asset.tune("drops", drops), "Cannot tune a: drops is not a live field.");
    assertThat(game.root().resolve("a.png.meta")).doesNotExist();

    assets.stopPlay();
    asset.edit(asset.revision()).set("drops", drops).save();
    assertThat(field(asset, "drops"))
        .isEqualTo(new Value.Items(List.of(game.open().referTo("a.png"))));
  }

  @Test
  void ofRowsWithOneIdOnlyTheFirstIsRemoved() {
    TableRef<?> table =
        game.table("t", "row \"a\" { speed=2 } row \"a\" { speed=3 }").open().table("t");
    table.edit(table.revision()).remove("a").save();
    assertThat(table.values("a").find("speed")).contains(num(3));
  }
}
