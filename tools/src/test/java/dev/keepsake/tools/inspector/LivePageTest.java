package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator.DblclickOptions;
import com.microsoft.playwright.assertions.LocatorAssertions.IsInViewportOptions;
import com.microsoft.playwright.options.AriaRole;
import java.net.URI;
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

    arena.stop();
    role(AriaRole.LINK, "Back to the running games").click();
    expect("#game").hasText("arena");
    expect("nav [aria-current]").hasText("Live");
  }

  @Test
  void valuesCanBeReadAndSetInANarrowWindowAndFollowARespawn() throws Exception {
    page.setViewportSize(960, 600);
    page.navigate(arena.start() + "#live");
    arena.lua("car.values.set('drift', 0.00012345)");
    expect("tr:has-text('drift') .value").hasText("0.000123");
    expect(field("Set rpm")).isInViewport(new IsInViewportOptions().setRatio(1));
    assertThat(page.evaluate("document.querySelector('.values').scrollWidth"))
        .isEqualTo(page.evaluate("document.querySelector('.values').clientWidth"));

    arena.lua("car.destroy()");
    expect(".detail .empty h2").containsText("is gone");
    arena.lua("entity.spawn('car').values.set('fuel', 9)");
    expect("tr:has-text('fuel') .value").hasText("9");

    role(AriaRole.BUTTON, "Stop play").dblclick(new DblclickOptions().setDelay(150));
    expect("#game .badge").hasText("Editing");
    assertThat(arena.lua("return engine.mode()")).isEqualTo("edit");
  }

  @Test
  void openLinesStayOpenAsKeysComeAndGo() throws Exception {
    arena.add("GameVar('Camp', { fire = 1, tent = { poles = 2 } })");
    page.navigate(arena.start() + "#live?tab=Variables");
    line("Camp").click();
    line("tent").click();
    expect(line("poles")).hasText("poles2");
    arena.lua("Camp.fire = nil Camp.tent.poles = 3 Camp[{}] = 'a' Camp[{}] = 'b' Camp[car] = 'c'");
    expect(line("poles")).hasText("poles3");
    expect("[aria-label=Camp] .key:has-text('@')").hasCount(2);
    expect("[aria-label=Camp] .key:has-text('[car (entity ')").hasCount(1);

    arena.replace("main.lua", "GameVar(\"Gold\"", "GameVar('First', 1) MapVar(\"Gold\"");
    arena.reload();
    expect(line("First")).isVisible();
    expect(line("Gold")).containsText("MapVar");
    expect(line("poles")).hasText("poles3");
  }

  @Test
  void saysThatTheGameIsFrozenAndRecoversWithIt() throws Exception {
    URI address = arena.start();
    arena.stopFrames();
    page.navigate(address + "#live?tab=Variables");
    expect("#game .badge").hasText("Not responding");
    expect(".panel [role=alert]").containsText("has not ended a frame");
    arena.startFrames();
    expect("#game .badge").hasText("Playing");
    expect(line("Gold")).containsText("125");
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
    page.click(".cell:has(:text-is('30'))");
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
