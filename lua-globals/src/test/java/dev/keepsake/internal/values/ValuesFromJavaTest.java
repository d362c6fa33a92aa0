package dev.keepsake.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.spi.proto.SaveFile;
import dev.keepsake.values.Entity;
import dev.keepsake.values.Handle;
import dev.keepsake.values.NamedValues;
import dev.keepsake.values.Vector;
import dev.keepsake.values.Writer;
import dev.keepsake.values.bind.Material;
import dev.keepsake.values.net.TcpChannel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.Globals;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.jse.JsePlatform;

class ValuesFromJavaTest {
  private record Script(String text) implements ScriptSource {
    @Override
    public List<String> entryPoints() {
      return List.of("main.lua");
    }

    @Override
    public Optional<byte[]> read(String name) {
      return Optional.of(text.getBytes(UTF_8));
    }
  }

  private static KeepsakeBuilder with(String script) {
    return Keepsake.builder().scripts(new Script(script));
  }

  @Test
  void thePagesJavaIsRunHere() throws IOException {
    Pages.assertJavaIsIn("named-values.md", getClass());
  }

  @Test
  void scriptsHearWhatAnEngineWrites() {
    try (Keepsake game =
        with("values.onAnyChange(function(v, _, id) Heard = v + id end)").build()) {
      Entity car = game.values().engine().add(42, "car");
      Handle.OfNumber rpm = car.numberHandle("engine.rpm");
      game.globals().set("Car", game.toLua(car));

      rpm.set(3200);
      game.endFrame(1 / 60.0);
      game.run("assert(Heard == 3242 and Car.values.describe()['engine.rpm'].writer == 'engine')");
      assertThat(game.toEntity(game.run("return entity.find('car')").arg1())).isSameAs(car);
    }
  }

  @Test
  void aFailedReloadLeavesNoVoicePlaying() {
    String script =
        """
        Car = entity.find("car") or entity.spawn("car")
        Car.component.add("Audio", { clip = FirstLoad and "first" or "again" })
        if not FirstLoad then error("no", 0) end
        """;
    try (Keepsake game = with(script).build()) {
      assertThatThrownBy(game::reload).hasMessage("Cannot reload the scripts: no");
      assertThat(game.values().builtIn().components(game.values().find("car").orElseThrow()))
          .extracting(component -> component.fields().get("clip"))
          .containsExactly("first");
    }
  }

  @Test
  void aSavedReferenceComesAliveWhenTheGameAddsItsId() {
    byte[] save;
    try (Keepsake game = with("GameVar('Car') NewGame()").build()) {
      game.globals().set("Car", game.toLua(game.values().engine().add(-7, "car")));
      save = game.saveToBytes();
    }
    try (Keepsake game = with("GameVar('Car')").build()) {
      game.load(save);
      game.run("assert(not Car.valid and Car.id == -7)");
      Entity car = game.values().engine().add(-7, "car");
      game.run("Car.values.set('rpm', 1) assert(Car == entity.find('car'))");
      assertThat(car.get("rpm")).isEqualTo(1.0);
    }
  }

  @Test
  void javaReadsTheBindingsThatScriptsMake() {
    String script =
        """
        car = entity.spawn("car")
        car.values.set("heat", 2)
        asset.create("material", "hot", { shader = "s", values = { glow = { value = "heat", scale = 2 } } })
        ui.registerScreen("dash", { type = "label", props = { text = values.bind(car, "heat", { format = "%.1f" }) } })
        """;
    try (Keepsake game =
        with(script)
            .beforeScripts(
                g -> g.bindings().describeShader("s", Map.of("glow", Material.Type.COLOR)))
            .build()) {
      double[] out = new double[4];
      Entity car = game.values().find("car").orElseThrow();
      game.bindings().material("hot").orElseThrow().bound().get(0).read(car, out);
      assertThat(out).containsOnly(4);
      assertThat(game.bindings().screen("dash").orElseThrow().prop("text")).isEqualTo("2.0");
    }
  }

  @Test
  void aGamesOwnGlobalsStay() {
    Globals globals = JsePlatform.standardGlobals();
    globals.set("ui", "the game's");
    try (Keepsake game = with("").globals(globals).build()) {
      game.run("require('keepsake.ui').registerScreen(ui, { type = 'box' })");
      assertThat(game.bindings().screen("the game's")).isPresent();
    }
  }

  @Test
  void peersScriptsShareAValue() throws Exception {
    String secret = "a test's secret";
    try (Keepsake server = with("").build();
        Keepsake client = with("values.onAnyChange(function(v) Heard = v end)").build()) {
      try (TcpChannel host = TcpChannel.listen(0, secret);
          TcpChannel guest = TcpChannel.connect(host.address(), secret)) {
        server.values().replicate(host);
        client.values().replicate(guest);
        server.run("entity.spawnSynced('car').values.declare('a', {default='\\255', replicate=9})");
        while (client.globals().get("Heard").isnil()) {
          server.endFrame(0.1);
          client.endFrame(0.1);
          Thread.sleep(1);
        }
        client.run("assert(Heard == '\\255' and values.stats().replication.received == 1)");
        client.run("assert(entity.find('car').values.describe().a.writer == 'remote')");
      }
    }
  }

  @Test
  void instancesThatShareAStoreEachHearOnTheirOwnThread() throws Exception {
    int frames = 300;
    NamedValues store = new NamedValues();
    Entity car = store.builtIn().spawn("car", null);
    CountDownLatch subscribed = new CountDownLatch(3);
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Keepsake driver = with("car = entity.find('car')").values(store).build()) {
      List<Future<List<Integer>>> heard =
          IntStream.range(0, 3)
              .mapToObj(n -> threads.submit(() -> listen(store, "vm" + n, frames, subscribed)))
              .toList();
      subscribed.await();
      driver.run("for n = 1, " + frames + " do car.values.set('n', n) engine.step(0) end");
      for (int n = 0; n < heard.size(); n++) {
        assertThat(heard.get(n).get()).isEqualTo(IntStream.rangeClosed(1, frames).boxed().toList());
        assertThat(car.get("vm" + n)).isEqualTo((double) frames);
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(store.stats().subscriptions()).isZero();
  }

  private static List<Integer> listen(
      NamedValues store, String name, int frames, CountDownLatch subscribed) throws Exception {
    Thread own = Thread.currentThread();
    List<Integer> heard = new ArrayList<>();
    String script =
        """
        local car = entity.find("car")
        car.values.subscribe("n", function(n) car.values.set("%s", n) Msg("Heard", n) end)
        """;
    try (Keepsake game = with(script.formatted(name)).values(store).build()) {
      game.onMessage("Heard", n -> heard.add(Thread.currentThread().equals(own) ? n.toint(1) : -1));
      subscribed.countDown();
      while (heard.size() < frames) {
        game.deliver();
        Thread.sleep(1);
      }
    }
    return heard;
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored") // The nested futures are what it looks at.
  void aTaskRunsOnTheGamesThreadBetweenFrames() throws Exception {
    CompletableFuture<String> late;
    Keepsake game = with("").build();
    try (game) {
      CompletableFuture<Thread> ran =
          CompletableFuture.supplyAsync(() -> game.submit(g -> Thread.currentThread())).get();
      CompletableFuture<Varargs> failed = game.submit(g -> g.run("error('no', 0)"));
      game.submit(g -> g.run("Cancelled = 1")).cancel(false);
      CompletableFuture<CompletableFuture<String>> outer = game.submit(g -> g.submit(h -> "inner"));
      assertThat(ran).isNotDone();
      game.run("engine.step(0)");
      assertThat(ran).isCompletedWithValue(Thread.currentThread());
      assertThatThrownBy(failed::get).cause().hasMessage("no");
      assertThat(game.globals().get("Cancelled").isnil()).isTrue();
      late = outer.get();
      assertThat(late).isNotDone();
    }
    for (CompletableFuture<String> task : List.of(late, game.submit(g -> "after"))) {
      assertThatThrownBy(task::get)
          .isInstanceOf(ExecutionException.class)
          .cause()
          .hasMessage("The game was closed before it could run the task.");
    }
  }

  @Provide
  Arbitrary<Map<String, Object>> readings() {
    Arbitrary<Object> value =
        Arbitraries.oneOf(
            Arbitraries.doubles(),
            Arbitraries.of(true, false),
            Arbitraries.strings(),
            Arbitraries.doubles().map(x -> new Vector(x, 1, 2)));
    return Arbitraries.maps(Arbitraries.strings().alpha().ofLength(3), value).ofMaxSize(20);
  }

  @Property(seed = "6", tries = 50)
  void savingAndLoadingIgnoreTheValues(@ForAll("readings") Map<String, Object> readings)
      throws IOException {
    String script = "GameVar('Cars', function() return { [entity.spawn('car')] = 3 } end)";
    try (Keepsake game = with(script).build()) {
      game.newGame();
      byte[] without = game.saveToBytes();
      Entity car = game.values().find("car").orElseThrow();
      readings.forEach((name, value) -> car.set(name, value, Writer.ENGINE));
      game.run(
          "local car = next(Cars) for k, v in pairs(car.values.list()) do values.set(car, k, v) end");
      game.endFrame(0);
      assertThat(SaveFile.parseFrom(game.saveToBytes()).getBody())
          .isEqualTo(SaveFile.parseFrom(without).getBody());
      game.load(without);
      assertThat(car.list()).isEqualTo(readings);
    }
  }
}
