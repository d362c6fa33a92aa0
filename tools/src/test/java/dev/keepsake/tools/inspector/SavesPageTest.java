package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class SavesPageTest extends InBrowser {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private void tab(String name) {
    role(AriaRole.TAB, name).click();
  }

  @Test
  void findsASaveAndExploresIt() {
    arena.play(
        "SaveGame('rich') Gold = -5 Party[2].name = '%s' SaveGame('%s')".formatted(MARKUP, MARKUP));
    inspect("saves");
    expect(".slot").hasCount(2);
    enter("Find by contents, as in Gold < 0", "Gold < 0 and Party");
    expect(".slot b").hasText(texts(MARKUP));
    expect(".slot .state").hasText("Intact1 generation");
    page.click(".slot");

    role(AriaRole.TREEITEM, "Party").press("ArrowRight");
    role(AriaRole.TREEITEM, "[1]").press("ArrowRight");
    click("→ Party[2]");
    expect(role(AriaRole.TREEITEM, "name")).containsText(MARKUP);
    expect("main img").hasCount(0);
    type("Search keys and values", "LAMP");
    expect(".line .key").hasText(texts("Party[1].bag[2]"));

    tab("Sizes");
    page.click(".tile:has-text('Party')");
    expect(".tile b").hasText(texts("[1]", "[2]", "(its own entries)"));
  }

  @Test
  void comparesReportsAndRestores() throws IOException {
    arena.play("SaveGame('a') Gold = 7 SaveGame('a')");
    byte[] older = arena.saves.read("a", 1).bytes();
    arena.replace("main.lua", "GameVar(\"Gold\"", "GameVar(\"Coins\"");
    inspect("saves?slot=a");
    tab("Compare");
    pick("Compare with", "Gen");
    expect("tbody td").hasText(texts("changed", "Gold", "125", "7"));

    tab("Load report");
    expect(field("Defaulted").locator(".badge")).hasText(texts("Coins"));
    expect(field("Discarded").locator(".badge")).hasText(texts("Gold"));

    tab("Generations");
    click("Restore…");
    click("Restore");
    expect(role(AriaRole.TREEITEM, "Gold")).containsText("125");
    assertThat(arena.saves.read("a").bytes()).isEqualTo(older);
  }

  @Test
  void opensAPlayersFileAndRefusesADamagedOne() {
    arena.play("SaveGame('a')");
    byte[] file = arena.saves.read("a").bytes();
    arena.saves.delete("a");
    inspect("saves");
    expect("aside .empty h2").hasText("No saves yet");
    upload("Open a file…", "cut.sav", Arrays.copyOf(file, file.length - 9));
    expect("[role=alert]").containsText("the save is damaged");
    page.evaluate(
        """
        (base64) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], "player.sav"));
          document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        Base64.getEncoder().encodeToString(file));
    expect(role(AriaRole.TREEITEM, "Gold")).containsText("125");
    assertThat(arena.saves.list()).isEmpty();
  }

  @Test
  void aLongListArrivesAsItIsScrolled() {
    arena.play("for i = 1, 5000 do Party[i] = i end SaveGame('a')");
    inspect("saves?slot=a");
    role(AriaRole.TREEITEM, "Party").click();
    expect(".tree ul .line").hasCount(200);
    role(AriaRole.TREEITEM, "[200]").press("End");
    expect(".tree ul .line").hasCount(400);
    enter("Go to a path, as in Colonists[3].bag", "Party[4321]");
    expect(".line .value").hasText(texts("4321"));
  }
}
