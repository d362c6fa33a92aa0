package dev.keepsake.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;

/**
 * Takes each of some measurements several times, in turn. A shared machine has slow minutes, and
 * these must not fall on one contender alone.
 */
public final class Rounds {
  private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("ROUNDS", "3"));

  private record Measurement(DoubleSupplier take, double[] results) implements DoubleSupplier {
    @Override
    public double getAsDouble() {
      return median(results);
    }
  }

  private final List<Measurement> measurements = new ArrayList<>();

  public static double median(double[] figures) {
    return Arrays.stream(figures).sorted().toArray()[figures.length / 2];
  }

  /** Returns what gives the median, once {@link #run} has ended. */
  public DoubleSupplier add(DoubleSupplier take) {
    Measurement measurement = new Measurement(take, new double[ROUNDS]);
    measurements.add(measurement);
    return measurement;
  }

  public void run() {
    for (int round = 0; round < ROUNDS; round++) {
      for (Measurement each : measurements) {
        each.results[round] = each.take.getAsDouble();
        System.err.println("  round " + (round + 1) + ": " + Results.number(each.results[round]));
      }
    }
  }
}
