package dev.keepsake.tools.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.qa.spi.GameBoot;
import dev.keepsake.tools.live.ToolsEndpoint;
import dev.keepsake.tools.live.http.LocalServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** A copy of the sample game, which is served as a folder or as a running game. */
final class Arena implements AutoCloseable {
  final Path game;
  final SaveStore saves;

  private final Path mods;
  private final List<AutoCloseable> opened = new ArrayList<>();
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private Keepsake running;
  private ToolsEndpoint tools;
  private Future<?> frames;

  Arena(Path folder) throws IOException {
    game = folder.resolve("arena");
    mods = Files.createDirectories(folder.resolve("mods"));
    saves = SaveStore.folder(folder.resolve("saves"));
    Path sample = Path.of("src/test/resources/arena");
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.toList()) {
        Files.copy(file, game.resolve(sample.relativize(file)));
      }
    }
  }

  private KeepsakeBuilder scriptsAlone() {
    return Keepsake.builder().scripts(game).mods(mods);
  }

  /** Appends code to the game's script. */
  void add(String code) throws IOException {
    Files.writeString(game.resolve("main.lua"), read("main.lua") + code + "\n");
  }

  /** Installs a mod, and returns its folder. */
  Path addMod(String id, String code) throws IOException {
    Path mod = Files.createDirectories(mods.resolve(id));
    Files.writeString(mod.resolve("mod.json"), "{\"id\": \"" + id + "\", \"version\": \"1.0\"}");
    Files.writeString(mod.resolve("main.lua"), code);
    return mod;
  }

  private Keepsake build(GameProvider provider) {
    Keepsake built = provider.get().saves(saves).seed(1).notices(n -> {}).build();
    built.newGame();
    return built;
  }

  /** Plays a new game that nobody watches, for its saves. */
  void play(String code) {
    try (Keepsake played = build(this::scriptsAlone)) {
      played.run(code);
    }
  }

  LocalServer inspect() {
    LocalServer server =
        new LocalServer(
            routes -> Inspector.addTo(routes, GameBoot.of(game, List.of()).withMods(mods), saves));
    opened.add(server);
    return server;
  }

  /** Starts the game on a thread of its own, and returns its endpoint's address. */
  URI start() throws Exception {
    return start(this::scriptsAlone, ToolsEndpoint::open);
  }

  URI start(GameProvider provider) throws Exception {
    return start(provider, it -> ToolsEndpoint.open(it, provider));
  }

  private URI start(GameProvider provider, Function<Keepsake, ToolsEndpoint> serve)
      throws Exception {
    running = thread.submit(() -> build(provider)).get();
    startFrames();
    tools = serve.apply(running);
    opened.add(tools);
    opened.add(() -> thread.submit(running::close).get());
    return tools.address();
  }

  void startFrames() {
    frames =
        thread.scheduleWithFixedDelay(() -> running.endFrame(0.01), 0, 10, TimeUnit.MILLISECONDS);
  }

  /** Ends the running game, and closes its endpoint. */
  void stop() throws Exception {
    stopFrames();
    tools.close();
    opened.remove(tools);
  }

  void stopFrames() {
    frames.cancel(false);
  }

  /** Runs Lua in the running game, and returns its result as text. */
  String lua(String code) throws Exception {
    return thread.submit(() -> running.run(code).arg1().tojstring()).get();
  }

  void reload() throws Exception {
    thread.submit(running::reload).get();
  }

  String read(String file) throws IOException {
    return Files.readString(game.resolve(file));
  }

  void replace(String file, String before, String after) throws IOException {
    assertThat(read(file)).contains(before);
    Files.writeString(game.resolve(file), read(file).replace(before, after));
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable each : opened) {
      each.close();
    }
    thread.shutdown();
  }
}
