package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Brief;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.luaj.vm2.LuaValue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A mod's variables beside the game's, and many kept maps beside one. */
public class LifetimeBenchmark {
  private static final int PAUSES = 60;
  private static final String COUNT =
      " function Count%1$s() for _ = 1, 1000 do %1$s = (%1$s + 1) %% 100 end end";

  /** Each map has 1,000 tables and 10 threads. */
  private static final String MAPS =
      """
      MapVar("Things", function() local all = {} for i = 1, 1000 do all[i] = { id = i } end return all end)
      function Patrol() while true do Sleep(1000) end end
      function OnMsg.NewMap() KeepMap() for _ = 1, 10 do MapThread(Patrol) end end
      """;

  private LifetimeBenchmark() {}

  /** Reads and writes a variable 1,000 times. */
  @State(Scope.Thread)
  public static class Counting extends Brief {
    @Param("CountGold")
    public String function;

    private Path mods;
    private LuaValue count;

    @Setup
    public void start() throws IOException {
      mods = Resources.newFolder();
      Path mod = Files.createDirectory(mods.resolve("mod"));
      Files.writeString(mod.resolve("mod.json"), "{ \"id\": \"mod\", \"version\": \"1\" }");
      Files.writeString(
          mod.resolve("main.lua"),
          "GameVar('Score', 0)" + COUNT.formatted("Score") + COUNT.formatted("Gold"));
      Keepsake game = Games.of("GameVar('Gold', 0)" + COUNT.formatted("Gold")).mods(mods).build();
      game.newGame();
      count = game.run("return " + function).arg1();
    }

    @TearDown
    public void close() throws IOException {
      Resources.delete(mods);
    }

    @Benchmark
    public LuaValue count() {
      return count.call();
    }
  }

  /** A game with so many maps put aside. */
  @State(Scope.Thread)
  public static class Travelling extends Brief {
    @Param("1")
    public int kept;

    private Path saves;
    private Keepsake game;
    private int changes;

    @Setup
    public void start() throws IOException {
      saves = Resources.newFolder();
      game = Games.of(MAPS).saves(saves).build();
      game.newGame();
      for (int map = 0; map <= kept; map++) {
        game.changeMap("" + map);
        game.endFrame(0);
      }
    }

    @TearDown
    public void close() throws IOException {
      game.close();
      Resources.delete(saves);
    }

    @Benchmark
    public void changeMap() {
      game.changeMap("" + (changes++ & 1));
    }

    @Benchmark
    public void pause(Pending pending) {
      pending.save = game.saveAsync("auto");
    }
  }

  /** A background save that ends before the next begins. */
  @State(Scope.Thread)
  public static class Pending {
    CompletableFuture<String> save = CompletableFuture.completedFuture("");

    @TearDown(Level.Invocation)
    public void await() {
      save.join();
    }
  }

  public static void compare(Results report) {
    report.comparisons("Mods and kept maps");
    double own = count("CountGold");
    report.comparison(
        "A mod reads and writes its variable",
        count("Mods.mod.CountScore"),
        "The game does",
        own,
        "ns",
        1.2);
    report.comparison(
        "It reads and writes the game's",
        count("Mods.mod.CountGold"),
        "The game does",
        own,
        "ns",
        2);
    report.comparison(
        "A map change with 100 kept", changeMap(100), "With one", changeMap(1), "µs", 1.2);
    report.inTurns(
        "The pause with 100 kept", () -> pause(100), "With one", () -> pause(1), "µs", 1.2);
  }

  private static double count(String function) {
    return Jmh.OURS.median(Counting.class, "count", "function", function);
  }

  private static double changeMap(int kept) {
    return Jmh.OURS.median(Travelling.class, "changeMap", "kept", "" + kept);
  }

  private static double pause(int kept) {
    return Jmh.OURS.medianOfCalls(PAUSES, Travelling.class, "pause", "kept", "" + kept);
  }
}
