package dev.keepsake.benchmarks.saving;

import dev.keepsake.benchmarks.Results;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Draws the times as bars, on one scale: a panel for each kind, and a group for each world. */
final class Chart {
  private static final List<String> NAMES =
      List.of("Keepsake", "Kryo on stock LuaJ", "LuaJIT string.buffer");
  private static final List<String> COLOURS = List.of("#1769aa", "#d9822b", "#8a8f98");
  private static final int PANEL = 270;
  private static final int LONGEST_BAR = 220;

  private final StringBuilder svg = new StringBuilder();
  private final List<Figures> worlds;
  private final double longest;

  private Chart(List<Figures> worlds) {
    this.worlds = worlds;
    longest = worlds.stream().mapToDouble(world -> world.kryo().save()).max().orElseThrow();
  }

  static String of(List<Figures> worlds) {
    Chart chart = new Chart(worlds);
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 900 290' font-family='sans-serif' font-size='13'>");
    chart.add("<title>Milliseconds to pause, save and load each world. Shorter is better.</title>");
    chart.add("<rect width='900' height='290' fill='white'/>");
    chart.panel(0, "Game-thread pause", Figures.Side::pause);
    chart.panel(1, "Whole save", Figures.Side::save);
    chart.panel(2, "Load", Figures.Side::load);
    for (int i = 0; i < NAMES.size(); i++) {
      chart.add("<text x='14' y='%d'>%s</text>", 74 + 68 * i, worlds.get(i).world());
      chart.bar(80 + PANEL * i, 260, 14, i, NAMES.get(i));
    }
    return chart.svg + "</svg>\n";
  }

  private void panel(int column, String title, ToDoubleFunction<Figures.Side> time) {
    int x = 80 + PANEL * column;
    add("<text x='%d' y='28' font-weight='bold'>%s, ms</text>", x, title);
    for (int row = 0; row < worlds.size(); row++) {
      Figures world = worlds.get(row);
      List<Figures.Side> sides = List.of(world.ours(), world.kryo(), world.luajit());
      for (int i = 0; i < sides.size(); i++) {
        double value = time.applyAsDouble(sides.get(i));
        if (!Double.isNaN(value)) {
          bar(
              x,
              44 + 68 * row + 18 * i,
              Math.max(1, LONGEST_BAR * value / longest),
              i,
              Results.number(value));
        }
      }
    }
  }

  private void bar(int x, int y, double width, int contender, String label) {
    add(
        "<rect x='%d' y='%d' width='%.1f' height='14' fill='%s'/>",
        x, y, width, COLOURS.get(contender));
    add("<text x='%.1f' y='%d'>%s</text>", x + width + 5, y + 12, label);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not on the class path.
  private void add(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
