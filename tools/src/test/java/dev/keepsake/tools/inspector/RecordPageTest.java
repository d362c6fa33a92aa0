package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RecordPageTest extends InBrowser {
  private static final String RUNNER = "enemies/runner.aedata";
  private static final String GOBLIN = "enemies/goblin.aedata";

  private void saved() {
    expect(role(AriaRole.BUTTON, "Save")).isDisabled();
  }

  @Test
  void editsRevertsAndSavesARecord() throws IOException {
    arena.replace(GOBLIN, "tint=#5c9e4aff", "");
    inspect("assets?file=" + RUNNER);
    expect("[data-state=own] .label > :first-child").hasText(texts("title", "speed", "force"));
    click("Revert speed");
    expect(field("speed")).hasValue("2");
    type("damage", "9007199254740993");
    press("Tab", "Tab", "Space");
    field("tint picker").click();
    // The palette is outside the page, so only its effect tells that it has opened.
    page.waitForCondition(
        () -> {
          press("ArrowUp");
          return !field("tint").inputValue().equals("#00000000");
        });
    press("Enter");
    pick("stance", "an");
    type("loot", RUNNER);
    click("Remove taunts[1]");
    click("Add to taunts");
    type("taunts[2]", "<b>Run!</b>");
    type("knockback.force", "6");
    click("Save");
    expect("dialog [role=alert]").containsText("knockback.force");
    assertThat(arena.game.resolve(RUNNER + ".meta")).doesNotExist();
    click("Close");
    field("knockback.force slider").press("ArrowLeft");
    press("Control+s");
    expect(".toast").hasText("Saved " + RUNNER + ".");
    assertThat(arena.read(RUNNER))
        .contains("damage=9007199254740993", "flying=true", "stance=angry")
        .containsPattern("tint=#\\w{6}ff")
        .contains("force=4.99", "loot=asset(", "taunts=[\"Mine!\", \"<b>Run!</b>\"]")
        .doesNotContain("speed");
    expect(field("loot")).hasValue(RUNNER);
  }

  @Test
  void typingGoesOnThroughASaveAndASecondSaveWaits() throws IOException {
    inspect("assets?file=" + RUNNER);
    type("title", "Swift");
    HeldRequest save = new HeldRequest(page);
    press("Control+s", "Control+s");
    save.await();
    page.keyboard().type("er");
    save.release();
    saved();
    page.keyboard().type(" still");
    expect(field("title")).hasValue("Swifter still");
    press("Control+s");
    saved();
    assertThat(arena.read(RUNNER)).contains("title=\"Swifter still\"");
    press("Tab");
    saved();
    expect("dialog").hasCount(0);
  }

  @Test
  void savesOntoAChangeOnDiskAndAsksIfItIsToTheSameField() throws IOException {
    inspect("assets?file=" + RUNNER);
    type("damage", "8");
    arena.replace(RUNNER, "speed=5", "speed=6.5");
    click("Save");
    saved();
    assertThat(arena.read(RUNNER)).contains("speed=6.5", "damage=8");
    expect(field("speed")).hasValue("6.5");

    type("damage", "9");
    type("title", "Scout");
    arena.replace(RUNNER, "damage=8", "damage=20");
    click("Save");
    expect("dialog td").hasText(texts("damage", "20", "9"));
    click("Keep the file's");
    saved();
    assertThat(arena.read(RUNNER)).contains("damage=20", "title=\"Scout\"");
  }

  @Test
  void aResetFieldFollowsItsBaseAndEditsOutlastKeep() throws Exception {
    arena.replace(RUNNER, "speed=5", "");
    arena.replace(
        "main.lua",
        "{ \"flying\",",
        "{ \"waves\", \"list\", of = \"int\", min = 1, live = true }, { \"flying\",");
    page.navigate(arena.start() + "#assets?file=" + RUNNER);
    click("Stop play");
    expect("#game .badge").hasText("Editing");
    type("damage", "8");
    arena.lua("engine.setMode('play')");
    expect("#game .badge").hasText("Playing");
    expect(field("damage")).isDisabled();

    enter("speed", "70");
    expect("[data-path=speed] .error").containsText("above its max of 10");
    enter("speed", "7");
    click("Reset speed");
    expect(field("speed")).hasValue("2");
    arena.lua("data.tune('enemies/goblin', 'speed', 3)");
    expect(field("speed")).hasValue("3");
    click("Add to waves");
    expect("[data-path=waves] .state").containsText("Tuned");

    arena.lua("engine.setMode('edit')");
    click("Keep");
    expect("dialog").hasCount(0);
    expect(field("damage")).hasValue("8");
    click("Save");
    saved();
    assertThat(arena.read(RUNNER)).contains("damage=8", "waves=[1]").doesNotContain("speed");
  }
}
