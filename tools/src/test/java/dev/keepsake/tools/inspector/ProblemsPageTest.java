package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.keepsake.tools.live.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProblemsPageTest extends InBrowser {
  private static final String RUNNER = "enemies/runner.aedata";

  @Test
  void listsWhatCheckListsAndLeadsToEachMend() throws IOException {
    arena.replace(RUNNER, "speed=5", "speed=50 dammage=7 knockback.old=1");
    arena.replace("loot.aetable", "rarity=rare", "rarity=]");
    List<String> checked = Cli.run("check", arena.game.toString()).out().lines().toList();
    inspect("problems");
    expect("tbody tr").hasCount(4);
    assertThat(page.locator("tbody tr").allInnerTexts())
        .map(row -> row.replaceFirst(".*?\t", "").replace("\t", ": "))
        .isEqualTo(checked);
    page.click("tbody a");
    expect(".finding span").hasText(checked.subList(0, 3).toArray(String[]::new));
    expect(field("speed")).isFocused();
    press("Control+a", "6", "Control+s");
    expect(".finding").hasCount(2);
    click("Rename… dammage");
    pick("New name", "dam");
    click("Rename");
    expect(field("damage")).hasValue("7");
    click("Remove… knockback.old");
    click("Remove");
    expect(".findings").isHidden();
    assertThat(arena.read(RUNNER)).contains("speed=6", "damage=7").doesNotContain("old");

    role(AriaRole.LINK, "Problems").click();
    page.click("tbody a");
    expect(".source mark").hasText("]");
    expect(field("Source")).isFocused();
    press("Delete");
    page.keyboard().type("epic");
    press("Control+s");
    expect(".toast").hasText("Saved loot.aetable.");
    expect(".findings").isHidden();
    role(AriaRole.LINK, "Editor").click();
    expect(".tabulator-row:has-text('sword')").containsText("epic");
  }

  @Test
  void aTablesLinkLeadsToTheCell() throws IOException {
    Files.writeString(
        arena.game.resolve("loot.aetable"),
        IntStream.range(0, 300)
            .mapToObj(
                i -> "row \"r%d\" { rarity=%s }\n".formatted(300 - i, i < 299 ? "rare" : "odd"))
            .collect(Collectors.joining("", "table type=\"Loot\" {\n", "}")));
    inspect("problems");
    page.click("tbody a");
    expect(".tabulator-row:has(b:text-is('r1')) .faulty").isFocused();
    press("Delete");
    expect(".findings").isHidden();
    assertThat(arena.read("loot.aetable")).contains("row \"r1\" {}");
  }

  @Test
  void aRunningGameListsItsModsProblemsWithNoLink() throws Exception {
    Path mod = arena.addMod("fishing", "DataType('Rod', { { 'length', 'int', max = 5 } })");
    Files.writeString(mod.resolve("rod.aedata"), "data type=\"Rod\" {\nlength=9 }");
    page.navigate(arena.start() + "#problems");
    expect("tbody tr").containsText("fishing:rod.aedata:2:8");
    expect("tbody a").hasCount(0);
  }
}
