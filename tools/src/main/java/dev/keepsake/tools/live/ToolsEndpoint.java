package dev.keepsake.tools.live;

import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeException;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.tools.inspector.Inspector;
import dev.keepsake.tools.live.http.Announcement;
import dev.keepsake.tools.live.http.LocalServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code keepsake values} and the inspector look at a running game. Open it in development
 * builds only: whoever has its token can change the game's values, assets and saves.
 *
 * <pre>{@code
 * try (ToolsEndpoint tools = ToolsEndpoint.open(game)) {
 *   System.out.println(tools.address());
 *   play(game);
 * }
 * }</pre>
 *
 * <p>Named values are served at any time. Variables and data assets are read and written on the
 * game's thread, inside {@link Keepsake#endFrame} or {@link Keepsake#deliver}.
 */
public final class ToolsEndpoint implements AutoCloseable {
  private final LocalServer server;
  private final Announcement announcement;

  private ToolsEndpoint(LocalServer server, Announcement announcement) {
    this.server = server;
    this.announcement = announcement;
  }

  /** Listens on a free loopback port, where this user's {@code keepsake} finds it. */
  public static ToolsEndpoint open(Keepsake game) {
    return serve(game, null);
  }

  /** Likewise, and the inspector tries each save in a new instance from this provider. */
  public static ToolsEndpoint open(Keepsake game, GameProvider provider) {
    return serve(game, provider);
  }

  private static ToolsEndpoint serve(Keepsake game, @Nullable GameProvider provider) {
    String name =
        game.probe().scripts() instanceof FolderScripts scripts
            ? scripts.folder().toString()
            : "game";
    LocalServer server =
        new LocalServer(
            routes -> {
              new ValueRoutes(game.values()).addTo(routes);
              Inspector.addTo(routes, game, provider, name);
            });
    try {
      return new ToolsEndpoint(server, Announcement.publish(server, name));
    } catch (IOException e) {
      server.close();
      throw new KeepsakeException(
          "Cannot open the tools endpoint: its token cannot be written ("
              + e
              + ").\nMake the user's cache folder writable.",
          e);
    }
  }

  /** The inspector's page for this game. The address holds the token, so keep it out of logs. */
  public URI address() {
    return announcement.page();
  }

  /** Stops listening. The game goes on. */
  @Override
  public void close() {
    try (server) {
      announcement.withdraw();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
