package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LivePageTest extends InBrowser {
  @Test
  void attachesAndFollowsValuesScreensAndVariables() throws Exception {
    arena.start();
    inspect("live");
    page.click("a.attach");
    expect(".screen").containsText("900 rpm");
    arena.lua("car.values.set('rpm', 3215.7)");
    expect("tr:has-text('rpm') td")
        .hasText(texts("rpm", "3215.7", "", "number", "script", "2", "20 Hz", ""));
    expect(".screen").containsText("3215 rpm");
    expect("tr:has-text('rpm') polyline").hasAttribute("points", Pattern.compile(",20 .*,0$"));

    enter("Set brake", "true");
    expect(".screen input").isChecked();
    assertThat(arena.lua("return car.values.get('brake')")).isEqualTo("true");
    enter("Set rpm", "fast");
    expect("dialog [role=alert]").containsText("\"rpm\"");
    click("Close");

    role(AriaRole.TAB, "Variables").click();
    role(AriaRole.TREEITEM, "Party").click();
    role(AriaRole.TREEITEM, "[2]").click();
    expect(role(AriaRole.TREEITEM, "health")).hasText("health42");
    arena.lua("Party[2].health = 41");
    expect(role(AriaRole.TREEITEM, "health")).hasText("health41");

    arena.lua("GameThread(function() WaitMsg('Lap') end) engine.step(0)");
    role(AriaRole.TAB, "Threads").press("Enter");
    expect("tbody tr:has-text('waits for the message Lap')").hasCount(1);
  }

  @Test
  void tunesInPlayAndAsksWhetherToKeepIt() throws Exception {
    page.navigate(arena.start() + "#assets?file=enemies/runner.aedata");
    expect(field("damage")).isDisabled();
    enter("speed", "7.5");
    expect("[data-path=speed] .state").containsText("Tuned");
    assertThat(arena.lua("return data.asset('enemies/runner').speed")).isEqualTo("7.5");
    assertThat(arena.read("enemies/runner.aedata")).contains("speed=5");

    role(AriaRole.LINK, "Tables").click();
    page.click(".tabulator-cell:text-is('30'), .tabulator-cell :text-is('30')");
    expect(".sheet input").hasCount(0);

    arena.lua("engine.setMode('edit')");
    expect("dialog td").hasText(texts("enemies/runner.aedata", "speed", "5", "7.5"));
    click("Keep");
    expect(".toast").hasText("Kept 1 change.");
    assertThat(arena.read("enemies/runner.aedata")).contains("speed=7.5");
    click("Start play");
    expect("#game .badge").hasText("Playing");
  }
}
