package dev.keepsake.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.DoubleSupplier;

/** The results, as Markdown tables. */
public final class Results {
  private final StringBuilder text = new StringBuilder();

  /** Starts a table. */
  public void table(String title, String... columns) {
    text.append("\n### ").append(title).append("\n\n");
    row(columns);
    text.append("|---".repeat(columns.length)).append("|\n");
  }

  public void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  /** Starts a table for {@link #comparison}. */
  public void comparisons(String title) {
    table(title, "Measured", "Beside", "Ratio", "Target");
  }

  /** Adds a row whose first figure should be at most {@code target} times its second. */
  public void comparison(
      String label, double figure, String peer, double peerFigure, String unit, double target) {
    row(
        label + ": " + number(figure) + " " + unit,
        peer + ": " + number(peerFigure) + " " + unit,
        atMost(figure / peerFigure, target),
        "at most " + number(target));
  }

  /** Likewise for two figures that are close, and so take turns for several {@link Rounds}. */
  public void inTurns(
      String label,
      DoubleSupplier figure,
      String peer,
      DoubleSupplier peerFigure,
      String unit,
      double target) {
    Rounds rounds = new Rounds();
    DoubleSupplier first = rounds.add(figure);
    DoubleSupplier second = rounds.add(peerFigure);
    rounds.run();
    comparison(label, first.getAsDouble(), peer, second.getAsDouble(), unit, target);
  }

  /** Three significant digits, or a dash for what could not be measured. */
  public static String number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros().toPlainString()
        : "-";
  }

  public static String atMost(double ratio, double target) {
    return judged(ratio, ratio > target);
  }

  public static String atLeast(double ratio, double target) {
    return judged(ratio, ratio < target);
  }

  private static String judged(double ratio, boolean missed) {
    return missed ? "**" + number(ratio) + " (missed)**" : number(ratio);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
