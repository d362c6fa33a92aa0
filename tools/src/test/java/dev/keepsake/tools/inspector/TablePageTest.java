package dev.keepsake.tools.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TablePageTest extends InBrowser {
  private static final String LOOT = "loot.aetable";

  private Locator cell(String row, int column) {
    return page.locator(
        ".tabulator-row:has(b:text-is('%s')) [tabulator-field=c%d] .cell".formatted(row, column));
  }

  @Test
  void sortsFiltersEditsAndUndoes() throws IOException {
    String original = arena.read(LOOT);
    inspect("tables");
    page.click(".tabulator-col[tabulator-field=c1]");
    expect(".tabulator-row b").hasText(texts("sword", "lamp", "rope"));
    field("Select sword").click();
    field("Select lamp").click();
    cell("lamp", 1).click();
    press("Enter", "Enter", "5", "0", "Enter");
    expect(".tabulator-row [tabulator-field=c1]").hasText(texts("50", "50", "30"));
    click("Remove…");
    click("Remove");
    expect(".tabulator-row b").hasText(texts("rope"));
    expect("dialog").hasCount(0);
    press("Control+z", "Control+z");
    expect(".tabulator-row [tabulator-field=c1]").hasText(texts("4", "9", "30"));
    expect(role(AriaRole.BUTTON, "Undo")).isDisabled();
    assertThat(arena.read(LOOT)).isEqualTo(original);
    click("Redo");
    expect(cell("lamp", 1)).hasText("50");

    click("Add a row…");
    enter("Row id", "<i>gem</i>");
    cell("<i>gem</i>", 5).click();
    click("Add to tags");
    type("tags[1]", "Shiny");
    click("Save");
    expect(cell("<i>gem</i>", 5)).hasText("[Shiny]");
    type("Filter rows", "shiny");
    expect(".tabulator-row b").hasText(texts("<i>gem</i>"));
    assertThat(arena.read(LOOT)).contains("tags=[\"Shiny\"]");
  }

  @Test
  void worksByKeyboardAndCellsReturnToTheirDefault() throws IOException {
    inspect("tables");
    expect(".tabulator-row b").hasCount(3);
    page.locator("button.heading").first().press("Enter");
    expect(".tabulator-row b").hasText(texts("lamp", "rope", "sword"));
    cell("lamp", 1).click();
    press("7", "Tab", "3", "Tab", "e", "Tab", "t", "Escape");
    expect(".tabulator-row:has-text('lamp') .tabulator-cell")
        .hasText(texts("", "lamp", "Oil lamp", "7", "3", "epic", "false", "[]"));
    press("ArrowDown", "Enter", "Home", "Shift+Tab", "ArrowDown", "Delete");
    expect(cell("sword", 3).locator(".unset")).hasText("common");
    assertThat(arena.read(LOOT))
        .contains("weight=7", "rarity=epic")
        .doesNotContain("stacks", "rare");

    press("ArrowLeft", "x", "Tab");
    expect("[role=alert]").containsText("The price of sword was not saved.");
    press("Tab", "Tab", "Tab");
    expect(".sheet :focus").hasCount(0);
  }

  @Test
  void aSelectionOutlastsScrolling() throws IOException {
    Files.writeString(
        arena.game.resolve(LOOT),
        IntStream.range(0, 300)
            .mapToObj(i -> "row \"r%d\" { price=%d }\n".formatted(i, i))
            .collect(Collectors.joining("", "table type=\"Loot\" {\n", "}")));
    inspect("tables");
    field("Select r1").click();
    page.waitForCondition(
        () -> {
          page.mouse().wheel(0, 3000);
          return cell("r299", 2).isVisible();
        });
    field("Select r299").click();
    cell("r299", 2).click();
    press("8", "Enter");
    expect(".toast").hasText("Saved price of 2 rows.");
    assertThat(arena.read(LOOT)).contains("\"r1\" {\n    price=8\n", "\"r299\" {\n    price=8\n");
  }

  @Test
  void aSaveEndsWellAfterTheTableIsLeft() throws IOException {
    inspect("tables");
    cell("lamp", 1).click();
    HeldRequest save = new HeldRequest(page);
    press("7");
    role(AriaRole.LINK, "Problems").click();
    save.await();
    expect("h1").hasText("Problems");
    save.release();
    expect(".toast").hasText("Saved weight of 1 row.");
    expect("dialog").hasCount(0);
    assertThat(arena.read(LOOT)).contains("weight=7");
  }

  @Test
  void exportsTheCurrentFileAndPreviewsAnImport() throws IOException {
    inspect("tables");
    expect(cell("lamp", 1)).hasText("9");
    arena.replace(LOOT, "weight=9", "weight=11");
    String csv = Files.readString(page.waitForDownload(() -> click("Export CSV")).path());
    assertThat(csv).contains("lamp,Oil lamp,11,");
    upload("Import CSV…", "loot.csv", csv.replace("30", "heavy").getBytes(UTF_8));
    expect("dialog [role=alert]").containsText("loot.csv:2:3:");
    click("Close");

    arena.replace(LOOT, "row \"sword\"", "row \"new\" {} row \"sword\"");
    byte[] edited = csv.replace("30", "31").getBytes(UTF_8);
    upload("Import CSV…", "loot.csv", edited);
    expect("dialog td").hasText(texts("new", "Removed", "", "", "rope", "weight", "30", "31"));
    arena.replace(LOOT, "price=80", "price=85");
    click("Import");
    expect("dialog [role=alert]").containsText("has changed since this preview");
    click("Cancel");
    upload("Import CSV…", "loot.csv", edited);
    click("Import");
    expect(".toast").hasText("Added 0, changed 2, removed 1.");
    expect(cell("rope", 1)).hasText("31");
    click("Undo");
    expect(cell("new", 1)).hasText("1");
    expect(cell("sword", 2)).hasText("85");
  }
}
