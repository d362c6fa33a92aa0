package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class SavesPageTest extends InBrowser {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @Test
  void findsASaveAndExploresIt() throws IOException {
    arena.add("GameVar('Hero', 'Tom and Jerry')");
    arena.play(
        "SaveGame('rich') Gold = -5 Party[2].name = '%s' SaveGame('%s')".formatted(MARKUP, MARKUP));
    inspect("saves");
    expect(".slot").hasCount(2);
    enter("Find by contents, as in Gold < 0", "Gold < 0 and Hero == 'Tom and Jerry'");
    expect(".slot b").hasText(texts(MARKUP));
    expect(".slot .state").hasText("Intact1 generation");
    page.click(".slot");

    field("Go to a path, as in Colonists[3].bag").click();
    expect(line("Party")).isVisible();
    press("Tab", "ArrowDown", "ArrowDown", "ArrowRight");
    expect(line("[1]")).isVisible();
    press("ArrowDown", "ArrowRight", "Shift+Tab");
    expect(field("Go to a path, as in Colonists[3].bag")).isFocused();
    click("→ Party[2]");
    expect(role(AriaRole.TREEITEM, "name")).containsText(MARKUP);
    expect("main img").hasCount(0);
    type("Search keys and values", "LAMP");
    expect(".line .key").hasText(texts("Party[1].bag[2]"));

    tab("Sizes");
    page.click(".tile:has-text('Party')");
    expect(".tile b").hasText(texts("[1]", "[2]", "(keys and structure)"));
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
  void followsAGameThatSavesAgain() {
    arena.play("Gold = 1 SaveGame('a')");
    inspect("saves?slot=a");
    expect(line("Gold")).hasText("GoldGameVar1");
    arena.play(
        "Gold = 2 Party[3] = { tale = ('la'):rep(600) .. 'the end' } SaveGame('a')"
            + " SaveGame('b', { display_name = 'Camp' }) SaveGame('c', { display_name = 'Camp' })");
    expect(".slot small.mono").hasText(texts("c", "b"));
    expect(".head").containsText("Generation 1");

    tab("Compare");
    expect("option:has-text('Generation')").hasCount(0);
    pick("Compare with", "The current");
    expect("tr:has-text('Gold') td").hasText(texts("changed", "Gold", "2", "1"));
    page.click("tr:has-text('Party[3]') summary");
    expect(page.locator(".piece").last()).containsText("the end");

    tab("Generations");
    page.click("tr:has-text('Restore') button:text('Open')");
    tab("Sizes");
    page.reload();
    expect(".head").containsText("Generation 1");
    expect("[role=tab][aria-selected=true]").hasText("Sizes");
  }

  @Test
  void showsWhatWasSetAsideAndRestoresASlotWhoseFileIsGone() throws IOException {
    Path file = folder.resolve("saves/a.sav");
    arena.play("Gold = 1 SaveGame('a') SaveGame('a')");
    Files.writeString(file, "scribbles");
    arena.play("SaveGame('a')");
    Files.delete(file);
    inspect("saves");
    page.click(".slot:has-text('File gone')");
    expect("tr:has-text('Set aside')").containsText("not a Keepsake save");
    click("Restore…");
    click("Restore");
    expect(line("Gold")).hasText("GoldGameVar1");
    expect(".slot .state").containsText("Intact");
  }

  @Test
  void opensASlotWithTheLongestNameAndKeepsTheThemeOnAnotherPort() {
    arena.play("SaveGame(('語'):rep(4096))");
    inspect("saves");
    page.click(".slot");
    expect(line("Gold")).containsText("125");
    click("Dark");
    inspect("saves");
    expect("html").hasAttribute("data-theme", "dark");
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
    role(AriaRole.LINK, "Live").click();
    expect(".empty").isVisible();
    page.evaluate(
        """
        (base64) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], "player.sav"));
          document.querySelector(".brand").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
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
