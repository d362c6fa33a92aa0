package dev.keepsake.tools.inspector;

import com.microsoft.playwright.options.AriaRole;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaObjectPagesTest extends InBrowser {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  static final class Ship {
    String name = MARKUP;
    float speed = 0.1f;
    Ship escort;
    List<Integer> hold = new ArrayList<>(List.of(7));
  }

  private KeepsakeBuilder harbour() {
    KeepsakeBuilder builder = Keepsake.builder().scripts(arena.game);
    builder.gameVar("Flagship", Ship.class, Ship::new);
    return builder;
  }

  private void exploreTheFlagship() {
    expect(role(AriaRole.TREEITEM, "Flagship")).containsText("Ship {name = ");
    role(AriaRole.TREEITEM, "Flagship").press("ArrowRight");
    expect(role(AriaRole.TREEITEM, "name")).containsText(MARKUP);
    expect(role(AriaRole.TREEITEM, "speed")).hasText("speed0.1f");
    expect(role(AriaRole.TREEITEM, "escort")).hasText("escortnull");
    role(AriaRole.TREEITEM, "hold").press("ArrowRight");
    expect(role(AriaRole.TREEITEM, "[1]")).hasText("[1]7");
    expect("main img").hasCount(0);
  }

  @Test
  void aRunningGameAndItsSavesShowTheirObjects() throws Exception {
    URI address = arena.start(this::harbour);
    arena.lua("SaveGame('a')");
    page.navigate(address + "#live");
    role(AriaRole.TAB, "Variables").click();
    exploreTheFlagship();

    role(AriaRole.LINK, "Saves").click();
    page.click(".slot");
    exploreTheFlagship();
    role(AriaRole.TAB, "Load report").click();
    expect(field("Restored")).containsText("Flagship");
    expect(field("Retired")).containsText("None");
    expect(field("Unclaimed")).containsText("None");
  }
}
