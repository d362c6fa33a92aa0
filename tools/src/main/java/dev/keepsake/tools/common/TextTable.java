package dev.keepsake.tools.common;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.WCWidth;

/** Rows of text in aligned columns. Any text is safe to add. */
public final class TextTable {
  /** A longer cell pushes its own row aside, and no other. */
  private static final int MAX_WIDTH = 48;

  private final List<List<String>> rows = new ArrayList<>();
  private final Map<Integer, Integer> widths = new HashMap<>();

  public TextTable add(List<?> cells) {
    List<String> row = cells.stream().map(cell -> Terminal.line(cell.toString())).toList();
    for (int i = 0; i < row.size(); i++) {
      widths.merge(i, Math.min(MAX_WIDTH, width(row.get(i))), Math::max);
    }
    rows.add(row);
    return this;
  }

  public void print(PrintWriter out) {
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        int padding = Math.max(0, widths.getOrDefault(i, 0) - width(row.get(i)));
        line.append(row.get(i)).append(" ".repeat(padding + 2));
      }
      out.write(line.toString().stripTrailing() + "\n");
    }
  }

  private static int width(String text) {
    return text.codePoints().map(c -> c < 0x7F ? 1 : Math.max(0, WCWidth.wcwidth(c))).sum();
  }
}
