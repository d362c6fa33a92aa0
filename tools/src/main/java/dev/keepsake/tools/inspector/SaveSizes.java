package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What takes the space in a save, one level at a time. */
final class SaveSizes {
  /** As many as a treemap can label. */
  private static final int LARGEST = 40;

  /** A share of the space. If it has parts, {@code at} is what to ask for. */
  record Part(String name, long bytes, @Nullable String at) {}

  private SaveSizes() {}

  /** The largest parts of the table at a path, or of the whole save, and the rest as one. */
  static List<Part> below(SaveView view, String at) {
    List<Part> parts = new ArrayList<>();
    long total;
    if (at.isEmpty()) {
      view.variables()
          .forEach(v -> parts.add(new Part(v.name(), v.bytes(), SaveTree.handle(v.value()))));
      view.sections().forEach(s -> parts.add(new Part("section " + s.name(), s.bytes(), null)));
      total = parts.stream().mapToLong(Part::bytes).sum();
    } else {
      SavedValue.Table table = SaveTree.table(view, at);
      for (SaveView.Entry entry : view.entries(table)) {
        if (entry.value() instanceof SavedValue.Table inner && !entry.link()) {
          parts.add(
              new Part(
                  SaveTree.key(view, entry.key()), view.bytesOf(inner), SaveTree.handle(inner)));
        }
      }
      total = view.bytesOf(table);
    }
    parts.sort(Comparator.comparingLong(Part::bytes).reversed());
    List<Part> shown = new ArrayList<>(parts.subList(0, Math.min(LARGEST, parts.size())));
    long rest = total - shown.stream().mapToLong(Part::bytes).sum();
    int hidden = parts.size() - shown.size();
    shown.add(
        new Part(hidden > 0 ? "(" + hidden + " smaller parts)" : "(its own entries)", rest, null));
    return shown.stream().filter(part -> part.bytes > 0).toList();
  }
}
