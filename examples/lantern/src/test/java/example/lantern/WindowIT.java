package example.lantern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveView;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import example.lantern.world.Engine;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Plays the jars in a real window, with real keys. */
@Timeout(180)
@EnabledOnOs(OS.LINUX)
final class WindowIT {
  private static final Path PLAIN = Path.of("target/lantern.jar");
  private static final Path SHRUNK = Path.of("target/lantern-small.jar");
  private static final String FETCH = "Fetch three flasks of oil from the cave";
  private static final int LIT_GRASS = 0x4f9d55;
  private static final int TITLE = 0xffd166;
  private static final int BACKGROUND = 0x0d0f24;

  @TempDir Path home;
  @TempDir Path elsewhere;
  private Path folder;
  private SaveStore saves;

  @BeforeEach
  void findTheSaves() {
    folder = home.resolve(".local/share").resolve(Engine.NAME).resolve("saves");
    saves = SaveStore.folder(folder);
  }

  private SaveHeader newest() {
    return saves.list().get(0).header();
  }

  private void quickSaveUntilTheNameIs(Desktop desktop, String name) throws Exception {
    desktop.await(
        () -> {
          desktop.type("key F5");
          return !saves.list().isEmpty() && newest().displayName().equals(name);
        });
  }

  private void meetTheKeeperAndQuit(Desktop desktop) throws Exception {
    desktop.launch(PLAIN, elsewhere);
    desktop.type("key Return keydown Right");
    quickSaveUntilTheNameIs(desktop, FETCH);
    desktop.type("keyup Right");
    quit(desktop);
  }

  private void quit(Desktop desktop) throws Exception {
    desktop.type("key Escape Up Return");
    desktop.awaitExit();
    assertThat(newest().kind()).isEqualTo(SaveHeader.Kind.AUTO);
  }

  @Test
  void savesCarryBetweenThePlainJarAndTheShrunkOne() throws Exception {
    assumeTrue(Runtime.version().feature() < 25, "ProGuard cannot read this JDK.");
    Desktop.require(Files.exists(SHRUNK), "a JDK with jmods, for ProGuard");
    Path unrelated = Files.createDirectory(elsewhere.resolve("scripts"));
    Files.writeString(unrelated.resolve("mine.lua"), "error('not the game')");
    Path mod = Files.createDirectories(folder.resolveSibling("mods/second-wind"));
    for (String name : List.of("mod.json", "main.lua")) {
      Files.copy(Path.of("mods/second-wind", name), mod.resolve(name));
    }
    try (Desktop desktop = new Desktop(home)) {
      meetTheKeeperAndQuit(desktop);
      for (Path jar : List.of(SHRUNK, PLAIN)) {
        SaveHeader before = newest();
        desktop.launch(jar, elsewhere);
        desktop.type("key Return");
        desktop.await(() -> showsPlay(desktop) || complained(desktop));
        assertThat(complained(desktop)).as(desktop.output()).isFalse();
        desktop.type("key t");
        quit(desktop);

        assertThat(complained(desktop)).as(desktop.output()).isFalse();
        assertThat(newest().time()).isAfter(before.time());
        assertThat(newest().playthrough()).isEqualTo(before.playthrough());
        assertThat(newest().displayName()).isEqualTo(FETCH);
        assertShowsTheShore(saves.list().get(0));
        assertThat(newest().mods()).map(SaveHeader.Mod::id).containsExactly("second-wind");
        assertThat(SaveView.of(saves.profile().read(0)).get("Options.slow_text"))
            .hasToString(String.valueOf(jar.equals(SHRUNK)));
      }
    }
    assertThat(elsewhere.toFile().list()).containsExactly("scripts");
  }

  private static boolean showsPlay(Desktop desktop) throws IOException {
    return desktop.count(LIT_GRASS) > 1000 && desktop.count(TITLE) < 5000;
  }

  private static boolean complained(Desktop desktop) throws IOException {
    return desktop.output().contains("[" + Engine.NAME + "]");
  }

  /** The game was left from its menu, which covers the island with sea. */
  private void assertShowsTheShore(SlotInfo save) throws IOException {
    byte[] png = saves.thumbnail(save.slot()).orElseThrow();
    BufferedImage picture = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(List.of(picture.getWidth(), picture.getHeight())).containsExactly(320, 187);
    Color grass = new Color(picture.getRGB(150, 74));
    Color seaBelowTheRocks = new Color(picture.getRGB(250, 160));
    assertThat(grass.getGreen()).isGreaterThan(grass.getBlue());
    assertThat(seaBelowTheRocks.getBlue()).isGreaterThan(2 * seaBelowTheRocks.getRed());
  }

  @Test
  void aDeveloperLoadsFromTheLoadScreenAndEditsTheScripts() throws Exception {
    Path scripts = Files.createDirectory(elsewhere.resolve("scripts"));
    for (String name : Path.of("assets/scripts").toFile().list()) {
      Files.copy(Path.of("assets/scripts", name), scripts.resolve(name));
    }
    Path main = scripts.resolve("main.lua");
    String text = Files.readString(main);
    try (Desktop desktop = new Desktop(home)) {
      meetTheKeeperAndQuit(desktop);
      Files.write(folder.resolve("cut.sav"), new byte[3]);

      desktop.launch(PLAIN, elsewhere);
      desktop.type("key Down Return");
      // Only the load screen has so much background, and only a thumbnail has grass there.
      desktop.await(() -> desktop.count(BACKGROUND) > 100_000 && desktop.count(LIT_GRASS) > 100);
      desktop.type("key Return");

      Files.writeString(main, text + "not Lua");
      desktop.await(() -> desktop.output().contains("Cannot reload the scripts"));
      Files.writeString(main, text.replace("= Goal", "= 'Edited: ' .. Goal"));
      quickSaveUntilTheNameIs(desktop, "Edited: " + FETCH);
      quit(desktop);
      assertThat(desktop.output()).containsOnlyOnce("[" + Engine.NAME + "]");
    }
  }
}
