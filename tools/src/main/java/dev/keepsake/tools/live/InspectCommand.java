package dev.keepsake.tools.live;

import dev.keepsake.persistence.SaveStore;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.tools.common.GameOptions;
import dev.keepsake.tools.common.StoreOptions;
import dev.keepsake.tools.inspector.Inspector;
import dev.keepsake.tools.live.http.LocalServer;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "inspect",
    description = "Look at saves, running games and data assets in a browser.",
    footer = {
      "",
      "Examples:",
      "  keepsake inspect --saves from-players",
      "  keepsake inspect mygame"
    })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class InspectCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "GAME",
      description = "A jar, a Lua file or a folder, for its assets and to try loading saves.")
  @Nullable Path game;

  @Option(names = "--no-browser", description = "Only print the address.")
  boolean noBrowser;

  @Mixin GameOptions games;
  @Mixin StoreOptions saves;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws InterruptedException {
    if (game == null && games.given().isPresent()) {
      throw new ParameterException(
          spec.commandLine(), games.given().get() + " needs GAME: the game's scripts, or its jar.");
    }
    GameBoot boot = game == null ? null : games.boot(game);
    SaveStore store = saves.store();
    try (LocalServer server = new LocalServer(routes -> Inspector.addTo(routes, boot, store))) {
      spec.commandLine().getOut().println(server.page());
      spec.commandLine().getErr().println("The inspector is at that address. Ctrl-C stops it.");
      if (!noBrowser) {
        browse(server.ticket());
      }
      server.join();
    }
    return 0;
  }

  /** Without a desktop, xdg-open would start a text browser on top of this terminal. */
  private void browse(URI address) {
    String system = System.getProperty("os.name");
    List<String> command;
    if (system.startsWith("Windows")) {
      command = List.of("rundll32", "url.dll,FileProtocolHandler", address.toString());
    } else if (system.startsWith("Mac")) {
      command = List.of("open", address.toString());
    } else if (System.getenv("DISPLAY") != null || System.getenv("WAYLAND_DISPLAY") != null) {
      command = List.of("xdg-open", address.toString());
    } else {
      return;
    }
    try {
      new ProcessBuilder(command)
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      spec.commandLine().getErr().println("No browser could be started. Open the address in one.");
    }
  }
}
