package dev.keepsake.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one benchmark at a time, each in its own JVM with the same heap. */
public final class Jmh {
  private static final List<String> HEAP = List.of("-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch");

  /** Our runtime, with the default stack. */
  public static final Jmh OURS = new Jmh(List.of());

  /** Stock LuaJ in place of our runtime, with the stack that a recursive serializer needs. */
  public static final Jmh STOCK =
      new Jmh(List.of("-Xbootclasspath/a:benchmarks/target/stock-luaj.jar", "-Xss1g"));

  private final List<String> options = new ArrayList<>(HEAP);

  private Jmh(List<String> more) {
    options.addAll(more);
  }

  /** The median of a benchmark, in its own unit. {@code params} alternate names and values. */
  public double median(Class<?> type, String method, String... params) {
    return run(select(type, method, params)).getPrimaryResult().getStatistics().getPercentile(50);
  }

  /** The mean, for a job whose median would hide the collections that fall in some of its calls. */
  public double mean(Class<?> type, String method, String... params) {
    return run(select(type, method, params).measurementIterations(8)).getPrimaryResult().getScore();
  }

  /**
   * The median of so many calls, after as many, so that the JIT has come as far in a slow job as in
   * a quick one.
   */
  public double medianOfCalls(int calls, Class<?> type, String method, String... params) {
    return run(select(type, method, params)
            .mode(Mode.SingleShotTime)
            .warmupIterations(calls)
            .measurementIterations(calls))
        .getPrimaryResult()
        .getStatistics()
        .getPercentile(50);
  }

  /** The bytes that a benchmark allocates in each call. */
  public double allocation(Class<?> type, String method, String... params) {
    RunResult result = run(select(type, method, params).addProfiler(GCProfiler.class));
    var allocated = result.getSecondaryResults().get("gc.alloc.rate.norm");
    return allocated == null ? Double.NaN : allocated.getScore();
  }

  private ChainedOptionsBuilder select(Class<?> type, String method, String... params) {
    System.err.println(type.getSimpleName() + "." + method + " " + String.join(" ", params));
    ChainedOptionsBuilder builder =
        new OptionsBuilder()
            .include(Pattern.quote(type.getCanonicalName() + "." + method) + "$")
            .jvmArgs(options.toArray(String[]::new))
            .warmupTime(TimeValue.seconds(1))
            .measurementTime(TimeValue.seconds(1))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    for (int i = 0; i < params.length; i += 2) {
      builder.param(params[i], params[i + 1]);
    }
    return builder;
  }

  private static RunResult run(ChainedOptionsBuilder options) {
    try {
      return new Runner(options.build()).runSingle();
    } catch (RunnerException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Runs a class in the same kind of JVM, for figures that are not times, and returns them. */
  public double[] figures(Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.add("-XX:MarkSweepDeadRatio=0"); // A full collection then leaves no garbage behind.
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return figures(command, "");
  }

  /** Runs a program with that input, and returns the numbers that it prints, one to a line. */
  public static double[] figures(List<String> command, String input) throws IOException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (var in = process.outputWriter(StandardCharsets.UTF_8)) {
      in.write(input);
    }
    double[] figures = process.inputReader().lines().mapToDouble(Double::parseDouble).toArray();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command.get(0) + " failed; its output is above.");
    }
    return figures;
  }
}
