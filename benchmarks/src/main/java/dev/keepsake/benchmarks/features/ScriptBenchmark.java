package dev.keepsake.benchmarks.features;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Brief;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Rounds;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaValue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What scripts do all day, on our runtime in a running game and on stock LuaJ. */
@State(Scope.Thread)
public class ScriptBenchmark extends Brief {
  private static final String SCRIPT =
      """
      GameVar("Gold", 0)
      local units, flags = {}, {}
      for i = 1, 1000 do
        units[i] = { id = i, hp = 10, x = 0.5, y = 2, name = "u" }
        flags["flag" .. i] = 1
      end
      Jobs = {}
      function Jobs.fields()
        local sum = 0
        for i = 1, 1000 do local u = units[i]; u.hp = u.y + 8; sum = sum + u.hp + u.x end
        return sum
      end
      function Jobs.pairs()
        local sum = 0
        for _, v in pairs(flags) do sum = sum + v end
        for _, u in pairs(units) do sum = sum + 9.5 end
        return sum
      end
      function Jobs.creation()
        local list = {}
        for i = 1, 1000 do list[#list + 1] = { id = i, pos = { i, 2 }, alive = true } end
        return #list * 10.5
      end
      function Jobs.globals()
        Gold = 500
        for _ = 1, 1000 do Gold = Gold + 10 end
        return Gold
      end
      """;

  @Param("fields")
  public String job;

  private LuaValue function;

  @Setup
  public void start() {
    Globals globals;
    if (Games.isStock()) {
      globals = Games.withoutKeepsake(SCRIPT);
    } else {
      Keepsake game = Games.of(SCRIPT).build();
      game.newGame();
      globals = game.globals();
    }
    function = globals.get("Jobs").get(job);
    if (run().todouble() != 10500) {
      throw new IllegalStateException(job + " gave " + run());
    }
  }

  @Benchmark
  public LuaValue run() {
    return function.call();
  }

  public static void compare(Results report) {
    report.table(
        "Scripts", "1,000 rounds of", "Keepsake, µs", "Stock LuaJ, µs", "Ratio (at most 1)");
    for (String job : List.of("fields", "pairs", "creation", "globals")) {
      Rounds rounds = new Rounds();
      DoubleSupplier onOurs =
          rounds.add(() -> Jmh.OURS.median(ScriptBenchmark.class, "run", "job", job));
      DoubleSupplier onStock =
          rounds.add(() -> Jmh.STOCK.median(ScriptBenchmark.class, "run", "job", job));
      rounds.run();
      double ours = onOurs.getAsDouble();
      double stock = onStock.getAsDouble();
      report.row(job, Results.number(ours), Results.number(stock), Results.atMost(ours / stock, 1));
    }
  }
}
