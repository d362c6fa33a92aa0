package dev.keepsake.tools.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.runtime.Vm;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.PermissionOptions;
import dev.keepsake.tools.common.StoreOptions;
import dev.keepsake.tools.common.Terminal;
import dev.keepsake.tools.live.ToolsEndpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaError;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Load a game's scripts, then run a driver, some code, or a console.",
    footer = {
      "",
      "Examples:",
      "  keepsake run mygame",
      "  keepsake run mygame demo.lua",
      "  keepsake run mygame --serve",
      "  keepsake run scripts --classpath 'target/classes:lib/*'",
      "  keepsake run mygame -e 'LoadGame(\"quick\") print(Gold)'"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  private static final int FRAME_MILLIS = 16;

  @Parameters(index = "0", paramLabel = "GAME", description = GameOptions.GAME)
  Path scripts;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DRIVER.lua",
      description = "A script to run once the game has loaded.")
  @Nullable Path driver;

  @Option(names = "-e", paramLabel = "CODE", description = "Lua to run after the driver.")
  List<String> code = List.of();

  @Option(
      names = "--serve",
      description = {
        "Open the tools endpoint, for 'keepsake values' and the inspector.",
        "The console then follows the driver, and the run lasts until its input ends."
      })
  boolean serve;

  @Mixin GameOptions games;
  @Mixin StoreOptions saves;
  @Mixin PermissionOptions permissions;
  @Spec CommandSpec spec;

  private boolean lostSave;
  private @Nullable ToolsEndpoint tools;

  @Override
  public Integer call() throws IOException, InterruptedException {
    byte[] driverText = driver == null ? null : readDriver(driver);
    GameBoot boot = games.boot(scripts);

    boolean clean = true;
    try (Keepsake game =
        permissions
            .addTo(boot.builder(drivers()))
            .saves(saves.store())
            .notices(this::print)
            .beforeScripts(starting -> openEndpoint(starting, boot))
            .build()) {
      Vm vm = game.probe().vm();
      if (driverText != null) {
        vm.load(driverText, String.valueOf(driver)).call();
      }
      code.forEach(each -> vm.load(each.getBytes(UTF_8), "-e").call());
      boolean scripted = driver != null || !code.isEmpty();
      if (serve || !scripted) {
        Console console = new Console(game, spec.commandLine(), serve);
        clean = console.run();
        if (serve && !scripted && console.hadNoInput()) {
          playUntilStopped(game);
        }
      }
    } catch (LuaError e) {
      throw new KeepsakeException(Vm.message(e), e);
    } finally {
      System.out.flush();
      if (tools != null) {
        tools.close();
      }
    }
    return clean && !lostSave ? 0 : 1;
  }

  private List<Path> drivers() {
    return driver == null ? List.of() : List.of(driver);
  }

  /** This comes before the scripts, since they may hold the game's loop themselves. */
  private void openEndpoint(Keepsake game, GameBoot boot) {
    if (serve) {
      tools = ToolsEndpoint.open(game, () -> permissions.addTo(boot.builder(drivers())));
      spec.commandLine().getErr().println("Serving at " + tools.address());
    }
  }

  /** With nothing else to drive it, as in the background, a served game runs by the clock. */
  private static void playUntilStopped(Keepsake game) throws InterruptedException {
    for (long last = System.nanoTime(); ; ) {
      Thread.sleep(FRAME_MILLIS);
      long now = System.nanoTime();
      game.endFrame((now - last) / 1e9);
      last = now;
    }
  }

  private static byte[] readDriver(Path driver) throws IOException {
    if (Files.isDirectory(driver)) {
      throw new KeepsakeException("The driver " + driver + " is a folder.\nGive a Lua file.");
    }
    return Files.readAllBytes(driver);
  }

  private void print(Notice notice) {
    lostSave |= notice.kind() == Notice.Kind.SAVE_FAILED;
    String level = notice.kind() == Notice.Kind.WARNING ? "warning: " : "error: ";
    spec.commandLine().getErr().println(level + Terminal.lines(notice.message()));
  }
}
