package dev.keepsake.tools.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.keepsake.KeepsakeException;
import dev.keepsake.tools.live.http.Announcement;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Finds one of the user's running games, and asks its endpoint. */
final class GameClient {
  private static final int PATIENCE_MILLIS = 20_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Announcement game;

  private GameClient(Announcement game) {
    this.game = game;
  }

  /**
   * Picks the only game, or else the only one that was started in this folder.
   *
   * @param wanted a process id, a port, or the folder of a game's scripts; null for any
   */
  static GameClient find(@Nullable String wanted) {
    List<Announcement> all = Announcement.running();
    if (all.isEmpty()) {
      throw new KeepsakeException(
          "No running game has a tools endpoint.\n"
              + "Start one with 'keepsake run GAME --serve', or call ToolsEndpoint.open(game).");
    }
    List<Announcement> fitting = all.stream().filter(g -> wanted == null || is(g, wanted)).toList();
    String here = Path.of("").toAbsolutePath().toString();
    List<Announcement> near = fitting.stream().filter(g -> g.workingFolder().equals(here)).toList();
    if (fitting.size() == 1 || near.size() == 1) {
      return new GameClient((fitting.size() == 1 ? fitting : near).get(0));
    }
    StringJoiner message = new StringJoiner("\n");
    message.add(
        fitting.isEmpty()
            ? "No running game is \"" + wanted + "\". These are running:"
            : "Several games are running:");
    (fitting.isEmpty() ? all : fitting).forEach(each -> message.add("  " + each));
    message.add("Give one's folder, process or port after --game.");
    throw new KeepsakeException(message.toString());
  }

  private static boolean is(Announcement game, String wanted) {
    Path folder = Path.of(game.game());
    return List.of("" + game.pid(), "" + game.port()).contains(wanted)
        || folder.endsWith(wanted)
        || folder.equals(Path.of(wanted).toAbsolutePath().normalize());
  }

  JsonNode all() {
    return ask("/runtime/values", null);
  }

  JsonNode entity(String nameOrId) {
    return ask("/runtime/entity?name=" + URLEncoder.encode(nameOrId, UTF_8), null);
  }

  /** Returns the entity as it is afterwards. */
  JsonNode set(String nameOrId, String name, String text) {
    String id = entity(nameOrId).path("id").asText();
    return ask("/runtime/values/" + id, new ValueRoutes.Assignment(name, text));
  }

  private JsonNode ask(String path, @Nullable Object body) {
    try {
      var link =
          (HttpURLConnection) game.page().resolve(path).toURL().openConnection(Proxy.NO_PROXY);
      link.setConnectTimeout(PATIENCE_MILLIS);
      link.setReadTimeout(PATIENCE_MILLIS);
      link.setRequestProperty("Authorization", "Bearer " + game.token());
      if (body != null) {
        link.setDoOutput(true);
        link.setRequestProperty("Content-Type", "application/json; charset=utf-8");
        JSON.writeValue(link.getOutputStream(), body);
      }
      if (link.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST
          && link.getErrorStream() != null) {
        throw new KeepsakeException(JSON.readTree(link.getErrorStream()).path("error").asText());
      }
      return JSON.readTree(link.getInputStream());
    } catch (IOException e) {
      throw new KeepsakeException(
          "The game " + game + " did not answer: " + e.getMessage() + ".\nSee that it still runs.",
          e);
    }
  }
}
