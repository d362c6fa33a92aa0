package dev.keepsake.tools.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.tools.live.Cli;
import dev.keepsake.tools.live.Http;
import dev.keepsake.tools.live.http.Announcement;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RunCommandTest {
  @TempDir Path folder;
  private final List<Process> started = new ArrayList<>();

  @BeforeEach
  void writeGame() throws IOException {
    Files.writeString(
        folder.resolve("main.lua"),
        """
        GameVar("Gold", 5)
        car = entity.spawn("car")
        car.values.set("brake", false)
        car.values.subscribe("brake", function(on) if on then print("braking") end end)
        """);
  }

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : started) {
      process.destroyForcibly().waitFor();
    }
  }

  private Process run(String... args) throws IOException {
    Process process =
        Cli.start(
            folder, Stream.concat(Stream.of("run", "."), Stream.of(args)).toArray(String[]::new));
    started.add(process);
    return process;
  }

  /** The first line of standard error, which shows too that the web server logs nothing. */
  private static URI address(Process process) throws IOException {
    String line = process.errorReader(UTF_8).readLine();
    assertThat(line).matches("Serving at http://127\\.0\\.0\\.1:\\d+/\\?token=[0-9a-f]{32}");
    return URI.create(line.substring("Serving at ".length()));
  }

  /** The endpoint opens before the scripts have made the car. */
  private static void brake() throws InterruptedException {
    while (!Cli.run("values", "list").out().contains("brake")) {
      Thread.sleep(20);
    }
    assertThat(Cli.run("values", "set", "car", "brake", "true").out())
        .isEqualTo("car.brake = true\n");
  }

  @Test
  void codeRunsAfterTheDriver() throws Exception {
    Files.writeString(folder.resolve("driver.lua"), "NewGame() Gold = Gold + 1");
    assertThat(Cli.finish(run("driver.lua", "-e", "print(Gold)"), ""))
        .isEqualTo(new Cli.Result(0, "6\n", ""));
  }

  @Test
  void anErrorHasItsPlaceAndNoTrace() {
    assertThat(Cli.run("run", folder.toString(), "-e", "error('no fuel')"))
        .isEqualTo(new Cli.Result(1, "", "-e:1: no fuel\n"));
  }

  @Test
  void thePipedConsolePrintsValuesAndGoesOnAfterAnError() throws Exception {
    String input =
        """
        NewGame()
        for i = 1, 2 do
          Gold = Gold * 2
        end
        error("no fuel")
        Gold, { 1, name = "Ada" }
        if Gold then
        """;
    assertThat(Cli.finish(run(), input))
        .isEqualTo(
            new Cli.Result(
                1,
                "20\t{ 1, name = \"Ada\" }\n",
                "console:1: no fuel\nThe input ended in the middle of a statement.\n"));
  }

  @Test
  void aServedDriverIsAnsweredWhileItLoopsAndTheConsoleFollowsIt() throws Exception {
    Process process =
        run("--serve", "-e", "repeat engine.step(0.01) until car.values.get('brake')");
    URI page = address(process);
    brake();
    assertThat(Http.get(page, "/runtime/values/car").body()).contains("true");
    // The driver has ended, or is about to, and the console waits for its first line.
    for (int i = 0; i < 2; i++) {
      assertThat(Http.get(page, "/api/live/tree").json().at("/nodes/1/key").asText())
          .isEqualTo("Gold");
    }
    assertThat(Cli.finish(process, "engine.step(1)\nNewGame()\nGold\n"))
        .isEqualTo(new Cli.Result(0, "braking\n5\n", ""));
    assertThat(Announcement.running()).isEmpty();
  }

  @Test
  void scriptsThatHoldTheLoopThemselvesAreServed() throws Exception {
    Path main = folder.resolve("main.lua");
    Files.writeString(
        main, Files.readString(main) + "repeat engine.step(0.01) until car.values.get('brake')");
    Process process = run("--serve", "-e", "print('done')");
    address(process);
    brake();
    assertThat(Cli.finish(process, "").out()).endsWith("done\n");
  }

  @Test
  void withNothingToRunAServedGamePlaysUntilItIsKilled() throws Exception {
    Process process = run("--serve");
    process.getOutputStream().close();
    address(process);
    brake();
    assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("braking");
    process.destroyForcibly().waitFor();
    assertThat(Announcement.running()).isEmpty();
  }

  @Test
  void tabCompletesGlobalsFieldsAndMethods() {
    try (Keepsake game = Keepsake.builder().scripts(folder).build()) {
      game.run("Hero = setmetatable({ health = 1 }, { __index = { heal = print } })");
      assertThat(Completion.names(game.globals(), "Gol")).containsExactly("Gold");
      assertThat(Completion.names(game.globals(), "Hero:he"))
          .containsExactly("Hero:heal", "Hero:health");
      assertThat(Completion.names(game.globals(), "Nobody.x.")).isEmpty();
    }
  }
}
