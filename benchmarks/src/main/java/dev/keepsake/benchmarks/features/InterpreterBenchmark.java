package dev.keepsake.benchmarks.features;

import static java.util.stream.Collectors.joining;

import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Resources;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Rounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.ZeroArgFunction;

/** Whole scripts, on our runtime and three others. One Lua program times them on all four. */
public final class InterpreterBenchmark {
  private static final List<String> JOBS =
      List.of(
          "steering",
          "methods",
          "pathfinding",
          "text",
          "coroutines",
          "vectors",
          "callbacks",
          "sorting",
          "inventory");
  private static final int ROUNDS = 3;

  private InterpreterBenchmark() {}

  private static String program(int warmUp) {
    return "function Time(CLOCK) local WARM_UP, ROUNDS, JOBS = %d, 7, {%s} local work = (function() %s end)() %s end"
        .formatted(
            warmUp,
            JOBS.stream().map(job -> "'" + job + "'").collect(joining(", ")),
            Resources.text("worlds/scripts.lua"),
            Resources.text("time-scripts.lua"));
  }

  /** Times them on the runtime that this JVM has. */
  public static void main(String[] args) {
    Globals globals =
        Games.isStock()
            ? Games.withoutKeepsake(program(3))
            : Games.of(program(20)).build().globals();
    long start = System.nanoTime();
    LuaValue clock =
        new ZeroArgFunction() {
          @Override
          public LuaValue call() {
            return valueOf((double) (System.nanoTime() - start) / 1e9);
          }
        };
    globals.get("Time").call(clock);
    System.exit(0); // Stock LuaJ leaves a thread for each coroutine.
  }

  public static void compare(Results report) throws IOException {
    String inC = program(1) + " Time(os.clock)";
    List<double[]> ours = new ArrayList<>();
    List<double[]> lua = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(Jmh.OURS.figures(InterpreterBenchmark.class));
      lua.add(Jmh.figures(List.of("lua5.2", "-"), inC));
    }
    List<double[]> stock = List.of(Jmh.STOCK.figures(InterpreterBenchmark.class));
    List<double[]> luajit = List.of(Jmh.figures(List.of("luajit", "-joff", "-"), inC));
    report.table(
        "Scripts against C Lua",
        "Job",
        "`lua5.2`, ms",
        "Keepsake (at most 1.7 times that)",
        "Stock LuaJ",
        "LuaJIT's interpreter");
    List<List<double[]>> others = List.of(ours, stock, luajit);
    double[] means = {1, 1, 1};
    for (int job = 0; job < JOBS.size(); job++) {
      double[] ratios = new double[others.size()];
      for (int i = 0; i < ratios.length; i++) {
        if (others.get(i).get(0)[2 * job] != lua.get(0)[2 * job]) {
          throw new IllegalStateException("The answers to " + JOBS.get(job) + " differ.");
        }
        ratios[i] = median(others.get(i), job) / median(lua, job);
        means[i] *= Math.pow(ratios[i], 1.0 / JOBS.size());
      }
      row(report, JOBS.get(job), Results.number(median(lua, job)), ratios, 1.7);
    }
    row(report, "Geometric mean (at most 1.3)", "", means, 1.3);
  }

  private static void row(Results report, String label, String time, double[] ratios, double most) {
    report.row(
        label,
        time,
        Results.atMost(ratios[0], most),
        Results.number(ratios[1]),
        Results.number(ratios[2]));
  }

  private static double median(List<double[]> rounds, int job) {
    return Rounds.median(rounds.stream().mapToDouble(figures -> figures[2 * job + 1]).toArray());
  }
}
