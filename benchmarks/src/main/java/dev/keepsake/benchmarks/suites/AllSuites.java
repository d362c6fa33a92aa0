package dev.keepsake.benchmarks.suites;

import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.features.DataBenchmark;
import dev.keepsake.benchmarks.features.DefinitionBenchmark;
import dev.keepsake.benchmarks.features.InterpreterBenchmark;
import dev.keepsake.benchmarks.features.LifetimeBenchmark;
import dev.keepsake.benchmarks.features.QaBenchmark;
import dev.keepsake.benchmarks.features.SlotBenchmark;
import dev.keepsake.benchmarks.features.ThreadBenchmark;
import dev.keepsake.benchmarks.features.ValueBenchmark;
import dev.keepsake.benchmarks.saving.Frames;
import dev.keepsake.benchmarks.saving.ManyGames;
import dev.keepsake.benchmarks.saving.ObjectBenchmark;
import dev.keepsake.benchmarks.saving.SavingSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the suites that are named, or all, from the root of the checkout. */
public final class AllSuites {
  public static final Path OUTPUT = Path.of("benchmarks", "target");

  /** The suites that fit in ten minutes. */
  private static final List<String> HEADLINE = List.of("kryo", "frames", "scripts");

  private interface Suite {
    void run(Results report) throws IOException;
  }

  private AllSuites() {}

  public static void main(String[] args) throws IOException {
    Map<String, Suite> suites = new LinkedHashMap<>();
    suites.put("saving", SavingSuite::run);
    suites.put("kryo", SavingSuite::headline);
    suites.put("frames", Frames::compare);
    suites.put("scripts", InterpreterBenchmark::compare);
    suites.put("games", ManyGames::compare);
    suites.put("definitions", DefinitionBenchmark::compare);
    suites.put("threads", ThreadBenchmark::compare);
    suites.put("objects", ObjectBenchmark::compare);
    suites.put("lifetimes", LifetimeBenchmark::compare);
    suites.put("slots", SlotBenchmark::compare);
    suites.put("qa", QaBenchmark::compare);
    suites.put("values", ValueBenchmark::compare);
    suites.put("data", DataBenchmark::compare);
    List<String> named = List.of(args).equals(List.of("headline")) ? HEADLINE : List.of(args);
    if (!suites.keySet().containsAll(named)) {
      System.err.println(
          "Give \"headline\" alone, or any of the suites: " + String.join(" ", suites.keySet()));
      System.exit(2);
    }
    Results report = new Results();
    for (Map.Entry<String, Suite> suite : suites.entrySet()) {
      if (named.isEmpty() || named.contains(suite.getKey())) {
        suite.getValue().run(report);
        Files.writeString(OUTPUT.resolve("results.md"), report.toString());
      }
    }
    System.out.print(report);
  }
}
