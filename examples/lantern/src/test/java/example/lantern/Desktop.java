package example.lantern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A player's computer: a screen with no monitor, a keyboard, and a home folder of its own. */
final class Desktop implements AutoCloseable {
  private static final String XVFB =
      "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 960x560x24 -fbdir .";

  private final Path home;
  private final Process screen;
  private final String display;
  private Process game;

  Desktop(Path home) throws IOException {
    require(isInstalled("Xvfb") && isInstalled("xdotool"), "Xvfb and xdotool");
    this.home = home;
    screen =
        new ProcessBuilder(XVFB.split(" "))
            .directory(home.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    display = ":" + screen.inputReader(UTF_8).readLine();
    assertThat(display).as("the display that Xvfb opened").matches(":\\d+");
  }

  static void require(boolean isThere, String what) {
    assumeTrue(isThere || System.getenv("CI") != null, "This needs " + what + ".");
    assertThat(isThere).as("CI must have %s", what).isTrue();
  }

  private static boolean isInstalled(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  private ProcessBuilder command(List<String> words) {
    ProcessBuilder command = new ProcessBuilder(words).redirectErrorStream(true);
    command.environment().keySet().removeIf(name -> name.matches("XDG_.*|WAYLAND_.*"));
    command
        .environment()
        .putAll(Map.of("DISPLAY", display, "HOME", home.toString(), "LIBGL_ALWAYS_SOFTWARE", "1"));
    return command;
  }

  /** Starts the jar in a working folder, and returns once its window takes keys. */
  void launch(Path jar, Path folder) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    game =
        command(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", jar.toAbsolutePath().toString()))
            .directory(folder.toFile())
            .redirectOutput(home.resolve("output.txt").toFile())
            .start();
    await(() -> xdotool("search --onlyvisible --name Lantern windowfocus --sync") == 0);
  }

  /** Takes a command of xdotool's, such as {@code key Return}. */
  void type(String keys) throws Exception {
    assertThat(xdotool(keys)).isZero();
  }

  private int xdotool(String words) throws Exception {
    return command(List.of(("xdotool " + words).split(" ")))
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }

  void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      assertThat(game.isAlive()).as("the game runs, but printed: %s", output()).isTrue();
      Thread.sleep(100);
    }
  }

  void awaitExit() throws Exception {
    assertThat(game.waitFor()).as("the exit status, after: %s", output()).isZero();
  }

  String output() throws IOException {
    return Files.readString(home.resolve("output.txt"));
  }

  /** How many of the screen's pixels have about a colour. They are the end of Xvfb's file. */
  long count(int rgb) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(home.resolve("Xvfb_screen0")));
    file.order(ByteOrder.LITTLE_ENDIAN);
    return IntStream.rangeClosed(1, 960 * 560)
        .filter(i -> isNear(file.getInt(file.limit() - 4 * i), rgb))
        .count();
  }

  private static boolean isNear(int pixel, int rgb) {
    return IntStream.of(0, 8, 16)
        .allMatch(at -> Math.abs((pixel >> at & 255) - (rgb >> at & 255)) < 5);
  }

  @Override
  public void close() {
    if (game != null) {
      game.destroyForcibly().onExit().join();
    }
    screen.destroy();
    screen.onExit().join();
  }
}
