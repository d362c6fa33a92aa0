package dev.keepsake.tools.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.Keepsake;
import dev.keepsake.files.UserFolders;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Kind;
import dev.keepsake.values.Vector;
import dev.keepsake.values.Writer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game here never ends a frame: named values must not need one. */
class ToolsEndpointTest {
  @TempDir Path folder;
  private Keepsake game;
  private ToolsEndpoint tools;
  private URI page;
  private Entity car;

  @BeforeEach
  void open() throws IOException {
    game = Keepsake.builder().scripts(Files.writeString(folder.resolve("main.lua"), "")).build();
    car = game.values().engine().add(7, "car");
    car.declare("rpm", Kind.NUMBER, 3200, 20.0, Writer.ENGINE);
    car.set("brake", false, Writer.SCRIPT);
    tools = ToolsEndpoint.open(game);
    page = tools.address();
  }

  @AfterEach
  void close() {
    tools.close();
    game.close();
  }

  private Path file() {
    String name = ProcessHandle.current().pid() + "-" + page.getPort() + ".json";
    return UserFolders.cache().resolve("games").resolve(name);
  }

  @Test
  void everyReadIsFresh() throws IOException {
    String rpm =
        """
        {"value":3200,"text":"3200","type":"number","writer":"engine","revision":1,"replicate":20}""";
    assertThat(Http.get(page, "/runtime/values").json().at("/entities/0/values/rpm"))
        .hasToString(rpm);
    car.set("rpm", 0.5, Writer.ENGINE);
    assertThat(Http.get(page, "/runtime/values/7").json().at("/values/rpm/value"))
        .hasToString("0.5");
    game.values().engine().remove(car);
    assertThat(Http.get(page, "/runtime/values/7").status()).isEqualTo(404);
  }

  @Test
  void refusesWhatLacksTheTokenOrComesFromElsewhere() throws IOException {
    String host = Http.host(page);
    String token = Http.bearer(page);
    assertThat(set(host)).isEqualTo(401);
    assertThat(set(host, "Authorization: Bearer wrong")).isEqualTo(401);
    assertThat(set("Host: site.invalid:" + page.getPort(), token)).isEqualTo(403);
    assertThat(set(host, token, "Origin: http://site.invalid")).isEqualTo(403);
    assertThat(set(host, token, "Origin: http://127.0.0.1")).isEqualTo(403);
    assertThat(set(host, token, "Origin: null")).isEqualTo(403);
    assertThat(Http.send(page, "GET /", "", host).status()).isEqualTo(401);
    assertThat(car.get("brake")).isEqualTo(false);

    assertThat(set(host, token, "Origin: http://" + page.getAuthority())).isEqualTo(200);
    assertThat(set("Host: localhost:" + page.getPort(), token)).isEqualTo(200);
    assertThat(Http.send(page, "GET /runtime/values?" + page.getQuery(), "", host).status())
        .isEqualTo(200);
    assertThat(car.get("brake")).isEqualTo(true);
  }

  private int set(String... headers) throws IOException {
    String body = "{\"name\": \"brake\", \"text\": \"true\"}";
    return Http.send(page, "POST /runtime/values/7", body, headers).status();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "{}", "[1]", "null"})
  void aMalformedBodyIsABadRequest(String body) throws IOException {
    assertThat(Http.post(page, "/runtime/values/7", body).status()).isEqualTo(400);
  }

  @Test
  void theManualsExamplesPrintWhatItShows() throws IOException {
    var examples =
        Pattern.compile("(?ms)^\\$ keepsake (values .*?)\n(.*?)(?=^\\$ |^```)")
            .matcher(Files.readString(Path.of("../docs/inspector.md")))
            .results()
            .toList();
    assertThat(examples).hasSize(3);
    for (var example : examples) {
      assertThat(Cli.run(example.group(1).split(" ", -1)))
          .isEqualTo(new Cli.Result(0, example.group(2), ""));
    }
    assertThat(car.get("brake")).isEqualTo(true);
  }

  @Test
  void setReadsEachKind() {
    Map<String, Object> typed =
        Map.of(
            "-1.5e2",
            -150.0,
            "TRUE",
            true,
            "-1,0,2.5",
            new Vector(-1, 0, 2.5),
            "(1, 2, 3)",
            new Vector(1, 2, 3),
            "\"12\"",
            "12",
            "Zoë 🚗",
            "Zoë 🚗");
    typed.forEach(
        (text, value) -> {
          assertThat(Cli.run("values", "set", "7", "x", text).err()).isEmpty();
          assertThat(car.get("x")).isEqualTo(value);
          assertThat(Cli.run("values", "set", "7", "x", "nil").out()).isEqualTo("car.x = nil\n");
        });
    car.set("gear", "N", Writer.SCRIPT);
    assertThat(Cli.run("values", "set", "car", "gear", "3").out()).isEqualTo("car.gear = \"3\"\n");
  }

  @Test
  void aWrongKindOrEntityIsNamedAndChangesNothing() {
    Cli.Result wrong = Cli.run("values", "set", "car", "rpm", "fast");
    assertThat(wrong.status()).isEqualTo(1);
    assertThatThrownBy(() -> car.set("rpm", "fast", Writer.SCRIPT)).hasMessage(wrong.err().strip());
    assertThat(Cli.run("values", "describe", "a/b").err())
        .isEqualTo(
            """
            No living entity has the name or id "a/b".
            Run 'keepsake values list' to see those that hold values.
            """);
    game.values().engine().add(8, "car").set("rpm", 1, Writer.ENGINE);
    assertThat(Cli.run("values", "set", "car", "rpm", "0").err())
        .isEqualTo("2 entities are named \"car\".\nGive an id instead, such as 7, 8.\n");
    assertThat(car.get("rpm")).isEqualTo(3200.0);
  }

  @Test
  void textCannotControlTheTerminal() {
    car.set("sign", "\u001b[2J\n", Writer.SCRIPT);
    assertThat(Cli.run("values", "list").out()).doesNotContain("\u001b").hasLineCount(4);
  }

  @Test
  void oneOfSeveralGamesMustBeChosen() {
    try (ToolsEndpoint second = ToolsEndpoint.open(game)) {
      String port = String.valueOf(second.address().getPort());
      assertThat(Cli.run("values", "list").err())
          .startsWith("Several games are running:\n  " + folder)
          .contains("port " + port)
          .endsWith("Give one's folder, process or port after --game.\n");
      assertThat(Cli.run("values", "list", "--game", port).out()).contains("3200");
    }
    assertThat(Cli.run("values", "list", "--game", folder.toString()).out()).contains("3200");
    assertThat(Cli.run("values", "list", "--game", "other").err())
        .startsWith("No running game is \"other\". These are running:\n");
  }

  @Test
  void theTokensFileIsPrivateAndGoesWithTheEndpoint() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
        .isEqualTo("rw-------");
    tools.close();
    assertThat(file()).doesNotExist();
    assertThat(Cli.run("values", "list").err())
        .isEqualTo(
            """
            No running game has a tools endpoint.
            Start one with 'keepsake run GAME --serve', or call ToolsEndpoint.open(game).
            """);
  }

  @Test
  void aFileOlderThanItsProcessIsStale() throws IOException {
    String old = Files.readString(file()).replaceFirst("\"opened\":\\d+", "\"opened\":1");
    Path stale = Files.writeString(file().resolveSibling("stale.json"), old);
    assertThat(Cli.run("values", "list").status()).isZero();
    assertThat(stale).doesNotExist();
  }
}
