package dev.keepsake.data;

import static dev.keepsake.data.Game.ENEMY;
import static dev.keepsake.data.Game.field;
import static dev.keepsake.data.Game.num;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TuningTest extends GameTest {
  private DataAssets assets;
  private DataRef<Value.Struct> basic;
  private DataRef<Value.Struct> fast;

  @BeforeEach
  void play() {
    game.enemy("basic", 1, 0, "speed=2").enemy("fast", 2, 1, "damage=3 odd=1.50").table("t", "");
    assets = game.open();
    basic = assets.asset("basic");
    fast = assets.asset("fast");
    assets.startPlay();
  }

  @Test
  void listenersHearOfEveryAssetThatATuningReaches() {
    List<List<AssetRef>> heard = new ArrayList<>();
    Runnable stop = assets.onChange(heard::add);
    basic.tune("speed", 4);
    fast.tune("speed", 5);
    stop.run();
    assets.discardTuning();
    assertThat(heard).containsExactly(List.of(basic, fast), List.of(fast));
    assertThat(field(fast, "speed")).isEqualTo(num(2));
  }

  @Test
  void onlyLiveFieldsChangeAndOnlyWithinTheirRange() {
    refused(() -> fast.tune("damage", 1), "Cannot tune fast: damage is not a live field.");
    refused(
        () -> fast.tune("speed", 11),
        "Cannot tune fast: speed is 11, out of range: above its max of 10.");
    refused(
        () -> fast.tune("speed", Double.NaN),
        "Cannot tune fast: speed must be a number, found NaN.");
    refused(
        () -> fast.tune("knockback", new Value.Struct(Map.of("force", num(1), "angle", num(1)))),
        "Cannot tune fast: knockback.angle is not a live field.");
    refused(
        () -> fast.tune("knockback.x", 1),
        "Cannot tune fast: unknown field \"knockback.x\"; the fields are force, angle.");
    refused(() -> fast.edit(fast.revision()), "Cannot edit fast.aedata in play. Stop play first.");
    refused(
        () -> assets.table("t").importCsv("t.csv", new byte[0]),
        "Cannot edit t.aetable in play. Stop play first.");
    assertThat(assets.stopPlay()).isEmpty();
    refused(() -> fast.tune("speed", 1), "Cannot tune fast: the game is not in play.");
  }

  @Test
  void keptTuningGoesToTheTunedFileOnly() {
    String untouched = game.read("basic.aedata");
    fast.tune("speed", 0.1);
    fast.tune("knockback.force", 2.5);
    assertThat(assets.stopPlay())
        .containsExactly(
            new DataAssets.Change(fast, "speed", num(2), num(0.1)),
            new DataAssets.Change(fast, "knockback.force", num(0), num(2.5)));
    refused(
        () -> fast.edit(fast.revision()),
        "Cannot edit fast.aedata: keep or discard the tuning first.");
    assets.keepTuning();
    assertThat(assets.tuning()).isEmpty();
    assertThat(game.read("basic.aedata")).isEqualTo(untouched);
    assertThat(game.read("fast.aedata"))
        .isEqualTo(
            """
            data version=1 type="demo.Enemy" base=asset("0c1f0000000000000000000000000001") {
              damage=3
              odd=1.5
              speed=0.1
              knockback={ force=2.5 }
            }
            """);
  }

  @Test
  void keepWritesNoFileIfOneChangedOnDisk() {
    basic.tune("speed", 4);
    fast.tune("speed", 5);
    assets.stopPlay();
    game.enemy("fast", 2, 1, "damage=9");
    refused(
        assets::keepTuning, "fast.aedata has changed since it was read. Reload, then try again.");
    assertThat(game.read("basic.aedata")).contains("speed=2");
    assets.reload();
    assets.keepTuning();
    assertThat(game.read("fast.aedata")).contains("damage=9", "speed=5");
  }

  @Test
  void referencesAndTuningFollowARenameThroughAReload() throws IOException {
    fast.tune("speed", 5);
    Files.delete(game.root().resolve("fast.aedata"));
    game.enemy("quick", 2, 1, "damage=7");
    assets.reload();
    assertThat(assets.asset("quick")).isEqualTo(fast);
    assertThat(field(fast, "damage")).isEqualTo(new Value.Int(7));
    assertThat(field(fast, "speed")).isEqualTo(num(5));

    Files.delete(game.root().resolve("quick.aedata"));
    assets.reload();
    refused(fast::get, "AES6004: there is no data asset \"quick\".");
    game.enemy("back", 2, 1, "");
    assets.reload();
    assertThat(fast.path()).isEqualTo("back");
  }

  @Test
  void failedReloadLeavesEverythingAsItWas() {
    basic.tune("speed", 4);
    Value.Struct before = fast.values();
    game.enemy("fast", 2, 1, "damage=7").file("bad.aedata", "?");
    try (DataAssets.Reload reload = assets.beginReload()) {
      assertThat(assets.types()).isEmpty();
      assets.declare(ENEMY);
      assertThat(field(fast, "damage")).isEqualTo(new Value.Int(7));
      assertThatThrownBy(reload::commit)
          .hasMessageStartingWith(
              "Cannot reload the data assets in play:\n"
                  + "bad.aedata:1:1: expected the word data, found \"?\"");
    }
    assertThat(fast.values()).isSameAs(before);
    assertThat(assets.tuning()).hasSize(1);
  }

  @Test
  void anUntunedFieldFollowsItsBaseAgain() {
    fast.tune("speed", 5);
    fast.tune("knockback.force", 2);
    fast.untune("speed");
    fast.untune("knockback");
    basic.tune("speed", 4);
    assertThat(field(fast, "speed")).isEqualTo(num(4));
    assertThat(assets.stopPlay())
        .containsExactly(new DataAssets.Change(basic, "speed", num(2), num(4)));
  }
}
