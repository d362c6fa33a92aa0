package dev.keepsake.gdx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs in a process of its own, whose player has a home folder for the test. */
final class MyGameTest {
  @TempDir Path home;

  public static void main(String[] arguments) {
    new HeadlessApplication(
        new MyGame() {
          @Override
          public void render() {
            super.render();
            Gdx.app.exit();
          }

          @Override
          public void dispose() {
            System.out.println("Launch " + keepsake.game().globals().get("Launches"));
          }
        });
  }

  private String launch() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java, "-cp", System.getProperty("java.class.path"), MyGameTest.class.getName());
    for (String variable : List.of("HOME", "XDG_DATA_HOME", "APPDATA")) {
      command.environment().put(variable, home.toString());
    }
    Process game = command.redirectErrorStream(true).start();
    String printed = new String(game.getInputStream().readAllBytes(), UTF_8);
    assertThat(game.waitFor()).as(printed).isZero();
    return printed;
  }

  @Test
  void itGoesOnFromThePlayersFolder() throws Exception {
    assertThat(launch()).contains("Launch 1");
    assertThat(launch()).contains("Launch 2");
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(file -> file.toString().endsWith(".sav")))
          .hasSize(2)
          .allSatisfy(save -> assertThat(save.getParent()).endsWith(Path.of("My Game", "saves")));
    }
  }
}
