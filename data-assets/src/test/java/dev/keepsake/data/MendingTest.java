package dev.keepsake.data;

import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.id;
import static dev.keepsake.data.Game.num;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MendingTest extends GameTest {
  @Test
  void findingsNameTheirRowAndField() {
    game.table(
        "t",
        """
        row "a" { speed=11 knockback={ force=1 spin=2 } }
        row "b" { sped=1 waves=[1, 10] }
        row "a" { mass=x }
        """);
    assertThat(game.open().source("t.aetable").findings())
        .map(each -> each.row() + "/" + each.field() + (each.unknown() ? "?" : ""))
        .containsExactly("a/speed", "a/knockback.spin?", "b/sped?", "b/waves", "/", "/");
  }

  @Test
  void unknownFieldsAreRenamedOrRemovedInEveryRow() {
    game.table("t", "row \"a\" { sped=2 knockback={ spin=2 } } row \"b\" { sped=3 mass=1 }");
    DataAssets assets = game.open();
    AssetSource source = assets.source("t.aetable");
    refused(
        () -> source.renameField(source.revision(), "sped", "mass"),
        "Cannot edit t.aetable: the row \"b\" sets both sped and mass. Remove one of them.");
    source.renameField(source.revision(), "sped", "speed");
    source.removeField(source.revision(), "knockback.spin");
    assertThat(game.problems()).isEmpty();
    assertThat(assets.table("t").rows())
        .map(row -> row.fields().get("speed"))
        .containsExactly(num(2), num(3));
  }

  @Test
  void aBrokenBaseIsMendedInTheText() {
    game.enemy("basic", 1, 0, "speed=4").enemy("fast", 0, 7, "");
    game.file("fast.aedata", game.read("fast.aedata").replace("\n", "\r\n"));
    DataAssets assets = game.open();
    AssetSource source = assets.source("fast.aedata");
    AssetSource.Text broken = source.read();
    String mended = broken.text().replace(id(7), id(1)).replace("\r", "");
    source.replace(broken.revision(), mended);
    assertThat(field(assets.asset("fast"), "speed")).isEqualTo(num(4));
    assertThat(game.read("fast.aedata")).isEqualTo(mended.replace("\n", "\r\n"));
    refused(
        () -> source.replace(broken.revision(), ""),
        "fast.aedata has changed since it was read. Reload, then try again.");

    assertThat(source.isStale()).isFalse();
    game.enemy("basic", 1, 0, "speed=5");
    assertThat(source.isStale()).isTrue();
  }

  @Test
  void onlyAssetsAndSidecarsHaveASourceAndNoneChangesInPlay() {
    DataAssets assets = game.file("main.lua", "").enemy("a", 1, 0, "").open();
    refused(
        () -> assets.source("main.lua"),
        "AES6004: there is no record, table or sidecar \"main.lua\".");
    AssetSource sidecar = assets.source("a.aedata.meta");
    assets.startPlay();
    refused(
        () -> sidecar.replace(sidecar.revision(), ""),
        "Cannot edit a.aedata.meta in play. Stop play first.");
  }
}
