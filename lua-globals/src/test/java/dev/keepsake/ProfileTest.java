package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.persistence.SaveStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** When the profile is written, and from Java. The scenarios have the rest. */
final class ProfileTest {
  private static final String GAME = "ProfileVar('Unlocks', {})";

  @TempDir Path saves;

  private static KeepsakeBuilder game(Path saves) {
    return MemoryScripts.game(GAME).saves(saves);
  }

  private String stored() {
    try (Keepsake game = game(saves).build()) {
      return game.run(
              "local all = {} for key in pairs(Unlocks) do all[#all + 1] = key end table.sort(all) return table.concat(all, ' ')")
          .tojstring(1);
    }
  }

  @Test
  @Timeout(60)
  void itIsWrittenWithEachSaveAndWithinAFewSecondsOfFrames() throws InterruptedException {
    try (Keepsake game = game(saves).build()) {
      game.run("NewGame() Unlocks.a = true SaveGame('slot') Unlocks.b = true");
      assertThat(stored()).isEqualTo("a");
      var saved = game.saveAsync("slot");
      game.run("Unlocks.c = true");
      saved.join();
      assertThat(stored()).isEqualTo("a b");
      game.endFrame(3);
      while (!stored().equals("a b c")) {
        Thread.sleep(5);
      }
    }
  }

  @Test
  void oneThatHasNotChangedIsNotWrittenAgain() {
    stored();
    try (Keepsake game = game(saves).build()) {
      game.run("NewGame() SaveGame('slot') engine.step(10) SaveProfile()");
    }
    assertThat(SaveStore.folder(saves).profile().history()).hasSize(1);
  }

  static final class Options {
    int volume = 5;
    Set<String> seen = new HashSet<>();
  }

  @Test
  void twoCopiesEachWriteOnlyWhatTheyChanged() {
    KeepsakeBuilder builder = game(saves);
    Variable<Options> options = builder.profileVar("Options", Options.class, Options::new);
    try (Keepsake first = builder.build();
        Keepsake second = builder.build()) {
      first.run("Unlocks.red = true");
      options.get(first).volume = 9;
      options.get(first).seen.add("intro");
      first.profile().save();
      second.run("Unlocks.blue = true");
      options.get(second).seen.add("credits");
      second.profile().save();
      first.run("Unlocks.green = true");
    }
    assertThat(stored()).isEqualTo("blue green red");
    try (Keepsake game = builder.build()) {
      assertThat(options.get(game).volume).isEqualTo(9);
      assertThat(options.get(game).seen).containsExactlyInAnyOrder("intro", "credits");
    }
  }

  @Test
  void theGameIsToldOfADamagedOne() throws IOException {
    try (Keepsake game = game(saves).build()) {
      game.run("Unlocks.a = true SaveProfile() Unlocks.b = true");
    }
    try (Stream<Path> files = Files.walk(saves)) {
      byte[] current = SaveStore.folder(saves).profile().read(0).bytes();
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Arrays.equals(Files.readAllBytes(file), current)) {
          Files.write(file, Arrays.copyOf(current, current.length - 1));
        }
      }
    }
    List<Notice> notices = new ArrayList<>();
    try (Keepsake game = game(saves).notices(notices::add).build()) {
      game.run("assert(Unlocks.a and not Unlocks.b)");
      assertThat(notices).hasSize(1);
      assertThat(game.profile().problem())
          .contains(notices.get(0).message())
          .get()
          .asString()
          .contains("set aside");
    }
  }

  /** A game that is never closed. */
  public static void main(String[] arguments) {
    game(Path.of(arguments[0])).build().run(arguments[1]);
  }

  @Test
  void itIsWrittenAtExit() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    for (String code : List.of("Unlocks.a = true os.exit(0)", "Unlocks.b = true")) {
      Process process =
          new ProcessBuilder(
                  java,
                  "-cp",
                  System.getProperty("java.class.path"),
                  ProfileTest.class.getName(),
                  saves.toString(),
                  code)
              .inheritIO()
              .start();
      assertThat(process.waitFor()).isZero();
    }
    assertThat(stored()).isEqualTo("a b");
  }
}
