package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.keepsake.format.SaveView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The profile, kept maps and mods, in saves and in a running game. */
class LifetimePagesTest extends InBrowser {
  private static final String LEAVE_TOWN =
      "ChangeMap('town') KeepMap() Chest.coins = 7 ChangeMap('cave')";

  private Path fishing;

  @BeforeEach
  void declare() throws IOException {
    arena.add("ProfileVar('Volume', 5) MapVar('Chest', { coins = 0 })");
    fishing = arena.addMod("fishing", "GameVar('Catch', { pike = 2 })");
  }

  private void exploreTheModAndTheKeptMap() {
    line("fishing:Catch").click();
    expect(line("pike")).hasText("pike2");
    line("<maps>").click();
    line("town").click();
    expect("[aria-label=town] [aria-label=Chest]").containsText("coins = 7");
  }

  @Test
  void theProfileHasGenerationsToCompareAndRestore() {
    arena.play("Volume = 1 SaveProfile() Volume = 2 SaveProfile()");
    inspect("saves");
    page.click(".slot:has-text('Profile')");
    expect(line("Volume")).hasText("VolumeProfileVar2");
    tab("Compare");
    pick("Compare with", "Generation 1");
    expect("tbody td").hasText(texts("changed", "Volume", "1", "2"));
    tab("Generations");
    role(AriaRole.BUTTON, "Restore…").first().click();
    click("Restore");
    expect(line("Volume")).hasText("VolumeProfileVar1");
    assertThat(SaveView.of(arena.saves.profile().read(0)).get("Volume")).hasToString("1");
    assertThat(arena.saves.list()).isEmpty();
  }

  @Test
  void aSaveShowsItsModsAndKeptMaps() throws IOException {
    arena.play(LEAVE_TOWN + " SaveGame('a')");
    Path aside = Files.move(fishing, folder.resolve("fishing"));
    inspect("saves?slot=a");
    expect(".slot .lacks").hasText("Missing: fishing");
    expect(".facts .badge").hasText("fishing 1.0, missing");
    exploreTheModAndTheKeptMap();
    tab("Load report");
    expect(field("Missing mods").locator(".badge")).hasText(texts("fishing"));

    arena.add("function SavegameFixups.Tax() Gold = Gold - 1 end");
    arena.play("LoadGame('a') SaveGame('a')");
    Files.move(aside, fishing);
    page.reload();
    expect(field("Missed fixups").locator(".badge")).containsText(texts("Tax"));
    expect(".facts .badge").hasText("fishing 1.0, missed Tax");
  }

  @Test
  void theLiveTreeShowsThemToo() throws Exception {
    page.navigate(arena.start() + "#live?tab=Variables");
    arena.lua(LEAVE_TOWN);
    expect(line("Volume")).hasText("VolumeProfileVar5");
    exploreTheModAndTheKeptMap();
  }
}
