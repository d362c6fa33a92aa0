package dev.keepsake.tools.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.keepsake.tools.live.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class AssetPagesTest extends InBrowser {
  private static final String RUNNER = "enemies/runner.aedata";

  private Locator cell(String row, int column) {
    return page.locator(
        ".tabulator-row:has(b:text-is('%s')) [tabulator-field=c%d]".formatted(row, column));
  }

  @Test
  void editsRevertsAndSavesARecord() throws IOException {
    inspect("assets?file=" + RUNNER);
    expect("[data-state=own] .label > :first-child").hasText(texts("title", "speed", "force"));
    click("Revert speed");
    expect(field("speed")).hasValue("2");
    field("damage").fill("9007199254740993");
    field("tint picker").fill("#ff8a3d");
    field("stance").selectOption("angry");
    field("loot").fill("enemies/goblin.aedata");
    click("Remove taunts[1]");
    click("Add to taunts");
    field("taunts[2]").fill("<b>Run!</b>");
    field("knockback.force").fill("6");
    click("Save");
    expect("dialog [role=alert]").containsText("knockback.force");
    click("Close");
    field("knockback.force slider").fill("4");
    page.keyboard().press("Control+s");
    expect(".toast").hasText("Saved " + RUNNER + ".");
    assertThat(arena.read(RUNNER))
        .contains("damage=9007199254740993", "tint=#ff8a3dff", "stance=angry", "force=4")
        .contains(
            "loot=asset(\"0c1e0000000000000000000000000001\")",
            "taunts=[\"Mine!\", \"<b>Run!</b>\"]")
        .doesNotContain("speed");
  }

  @Test
  void refusesToSaveOverAChangeOnDisk() throws IOException {
    inspect("assets?file=" + RUNNER);
    field("damage").fill("8");
    arena.replace(RUNNER, "speed=5", "speed=6.5");
    click("Save");
    click("Reload");
    expect(field("speed")).hasValue("6.5");
    expect(".notice.warn").containsText("The file has changed since you began.");
    assertThat(arena.read(RUNNER)).doesNotContain("damage");
  }

  @Test
  void sortsFiltersAndEditsATable() throws IOException {
    inspect("tables");
    page.click(".tabulator-col[tabulator-field=c1]");
    expect(".tabulator-row b").hasText(texts("sword", "lamp", "rope"));
    page.check(".tabulator-row:has-text('sword') input");
    page.check(".tabulator-row:has-text('lamp') input");
    cell("lamp", 1).click();
    enter("weight", "50");
    expect(".tabulator-row [tabulator-field=c1]").hasText(texts("50", "50", "30"));
    click("Remove…");
    click("Remove");
    expect(".tabulator-row b").hasText(texts("rope"));

    click("Add a row…");
    enter("Row id", "<i>gem</i>");
    cell("<i>gem</i>", 5).click();
    click("Edit…");
    click("Add to tags");
    field("tags[1]").fill("Shiny");
    click("Save");
    expect(cell("<i>gem</i>", 5)).hasText("[Shiny]");
    field("Filter rows").fill("shiny");
    expect(".tabulator-row b").hasText(texts("<i>gem</i>"));
    assertThat(arena.read("loot.aetable")).contains("tags=[\"Shiny\"]").doesNotContain("lamp");
  }

  @Test
  void aTableCanBeSortedAndEditedByKeyboard() throws IOException {
    inspect("tables");
    page.locator("button.heading").first().press("Enter");
    expect(".tabulator-row b").hasText(texts("lamp", "rope", "sword"));
    cell("lamp", 1).focus();
    for (String key : List.of("7", "Tab", "3", "Tab", "e", "Tab", "t", "Escape")) {
      page.keyboard().press(key);
    }
    expect(".tabulator-row:has-text('lamp') .tabulator-cell")
        .hasText(texts("", "lamp", "Oil lamp", "7", "3", "epic", "false", "[]"));
    assertThat(arena.read("loot.aetable")).contains("weight=7", "rarity=epic");
  }

  @Test
  void exportsAndImportsCsv() throws IOException {
    inspect("tables");
    String csv = Files.readString(page.waitForDownload(() -> click("Export CSV")).path());
    upload("Import CSV…", "loot.csv", csv.replace("30", "heavy").getBytes(UTF_8));
    click("Import");
    expect("dialog [role=alert]").containsText("loot.csv:2:3:");
    click("Cancel");
    upload("Import CSV…", "loot.csv", csv.replace("30", "31").getBytes(UTF_8));
    click("Import");
    expect(".toast").hasText("Added 0, changed 1, removed 0.");
    expect(cell("rope", 1)).hasText("31");
  }

  @Test
  void listsWhatCheckListsAndLinksToTheAsset() throws IOException {
    arena.replace(RUNNER, "speed=5", "speed=50");
    arena.replace("loot.aetable", "rarity=rare", "rarity=");
    List<String> checked = Cli.run("check", arena.game.toString()).out().lines().toList();
    inspect("problems");
    expect("tbody tr").hasCount(2);
    assertThat(page.locator("tbody tr").allInnerTexts())
        .map(row -> row.replaceFirst(".*?\t", "").replace("\t", ": "))
        .isEqualTo(checked);
    page.click("tbody a");
    expect(field("speed")).hasValue("50");
    expect(".notice.warn").hasText(checked.get(0));
  }
}
