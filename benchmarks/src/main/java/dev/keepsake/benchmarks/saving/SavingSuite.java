package dev.keepsake.benchmarks.saving;

import static dev.keepsake.benchmarks.Results.atLeast;
import static dev.keepsake.benchmarks.Results.atMost;
import static dev.keepsake.benchmarks.Results.number;

import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Rounds;
import dev.keepsake.benchmarks.suites.AllSuites;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Measures every world, and sets the figures against their targets. */
public final class SavingSuite {
  private static final List<String> WORLDS = List.of("colony", "terrain", "journal");

  private final Results report;
  private final List<Figures> single = new ArrayList<>();
  private final List<Figures> tenfold = new ArrayList<>();
  private final List<Figures> all = new ArrayList<>();

  private SavingSuite(Results report) throws IOException {
    this.report = report;
    Rounds rounds = new Rounds();
    List<Supplier<Figures>> ones = new ArrayList<>();
    List<Supplier<Figures>> tens = new ArrayList<>();
    for (String world : WORLDS) {
      ones.add(Figures.plan(world, rounds));
      tens.add(Figures.plan(world + " x10", rounds));
    }
    Supplier<Figures> small = Figures.plan("small", rounds);
    rounds.run();
    ones.forEach(figures -> single.add(figures.get()));
    tens.forEach(figures -> tenfold.add(figures.get()));
    all.addAll(single);
    all.addAll(tenfold);
    all.add(small.get());
  }

  public static void run(Results report) throws IOException {
    SavingSuite suite = new SavingSuite(report);
    suite.ratios();
    suite.figures();
    suite.growth();
    suite.coldPause();
    Files.writeString(AllSuites.OUTPUT.resolve("performance.svg"), Chart.of(suite.single));
  }

  /** The three worlds against Kryo, in one round. */
  public static void headline(Results report) {
    report.table(
        "Kryo's time over ours",
        "World",
        "Pause (10 or more)",
        "Save (2.5 or more)",
        "Load (2.5 or more)");
    for (String world : WORLDS) {
      report.row(
          world, lead("pause", world, 10), lead("save", world, 2.5), lead("load", world, 2.5));
    }
  }

  private static String lead(String method, String world, double target) {
    double ours = Jmh.OURS.median(KeepsakeBenchmark.class, method, "world", world);
    double kryo = Jmh.STOCK.median(KryoBenchmark.class, method, "world", world);
    return atLeast(kryo / ours, target) + ": " + number(kryo) + " ms against " + number(ours);
  }

  private void ratios() {
    report.table("Against the targets", cells("Ratio (target)", all, Figures::world));
    row(
        "Kryo's serialization / our pause (10 or more)",
        f -> atLeast(f.kryo().pause() / f.ours().pause(), 10));
    row(
        "`string.buffer`'s encode / our pause (1 or more)",
        f -> atLeast(f.luajit().pause() / f.ours().pause(), 1));
    row("Kryo's save / ours (2.5 or more)", f -> atLeast(f.kryo().save() / f.ours().save(), 2.5));
    row("Kryo's load / ours (2.5 or more)", f -> atLeast(f.kryo().load() / f.ours().load(), 2.5));
    row(
        "The same, after a full collection",
        f -> atLeast(f.kryo().loadAlone() / f.ours().loadAlone(), 2.5));
    row(
        "`string.buffer`'s decode / our load (1 or more)",
        f -> atLeast(f.luajit().load() / f.ours().load(), 1));
    row("Our file / Kryo's (0.75 or less)", f -> atMost(f.ours().bytes() / f.kryo().bytes(), 0.75));
    row("Extra heap / the world's (0.5 or less)", f -> atMost(f.extraHeap() / f.heap(), 0.5));
  }

  private void figures() {
    report.table("Figures", cells("", all, Figures::world));
    figure("Pause, ms: Keepsake", f -> f.ours().pause());
    figure("Pause, ms: Kryo", f -> f.kryo().pause());
    figure("Pause, ms: `string.buffer`", f -> f.luajit().pause());
    figure("Save, ms: Keepsake", f -> f.ours().save());
    figure("Save, ms: Kryo", f -> f.kryo().save());
    figure("Load, ms: Keepsake", f -> f.ours().load());
    figure("Load, ms: Kryo", f -> f.kryo().load());
    figure("Load, ms: `string.buffer`", f -> f.luajit().load());
    figure("Load after a full collection, ms: Keepsake", f -> f.ours().loadAlone());
    figure("Load after a full collection, ms: Kryo", f -> f.kryo().loadAlone());
    figure("File, kB: Keepsake", f -> f.ours().bytes() / 1e3);
    figure("File, kB: Kryo", f -> f.kryo().bytes() / 1e3);
    figure("The world's heap, MB", f -> f.heap() / 1e6);
    figure("Extra heap in a save, MB", f -> f.extraHeap() / 1e6);
  }

  private void growth() {
    report.table("Ten times the world", cells("Growth (12 or less)", single, Figures::world));
    growth("Pause", f -> f.ours().pause());
    growth("Save", f -> f.ours().save());
    growth("Load", f -> f.ours().load());
    growth("Load after a full collection", f -> f.ours().loadAlone());
    growth("Heap, with that of a save", f -> f.heap() + f.extraHeap());
  }

  private void growth(String label, ToDoubleFunction<Figures> figure) {
    report.row(
        cells(
            label,
            single,
            f ->
                atMost(
                    figure.applyAsDouble(tenfold.get(single.indexOf(f))) / figure.applyAsDouble(f),
                    12)));
  }

  private void coldPause() {
    List<Figures> large = Stream.concat(single.stream(), tenfold.stream()).toList();
    report.table("The first save in a cold JVM", cells("", large, Figures::world));
    report.row(
        cells(
            "Pause, ms",
            large,
            f ->
                number(Jmh.OURS.median(KeepsakeBenchmark.class, "coldPause", "world", f.world()))));
  }

  private void figure(String label, ToDoubleFunction<Figures> figure) {
    row(label, f -> number(figure.applyAsDouble(f)));
  }

  private void row(String label, Function<Figures, String> cell) {
    report.row(cells(label, all, cell));
  }

  private static String[] cells(
      String label, List<Figures> worlds, Function<Figures, String> cell) {
    return Stream.concat(Stream.of(label), worlds.stream().map(cell)).toArray(String[]::new);
  }
}
