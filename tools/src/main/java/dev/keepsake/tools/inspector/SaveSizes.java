package dev.keepsake.tools.inspector;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    if (at.isEmpty()) {
      view.variables()
          .forEach(v -> parts.add(new Part(v.name(), v.bytes(), SaveTree.handle(v.value()))));
      view.sections().forEach(s -> parts.add(new Part("section " + s.name(), s.bytes(), null)));
      return largest(parts, parts.stream().mapToLong(Part::bytes).sum());
    }
    SavedValue.Table table = SaveTree.table(view, at);
    List<SaveView.Entry> inner = housed(view, table).toList();
    long total = view.bytesOf(table);
    List<SavedValue.Table> small = new ArrayList<>();
    for (SaveView.Entry entry : inner) {
      SavedValue.Table value = (SavedValue.Table) entry.value();
      if (inner.size() <= LARGEST || view.bytesOf(value) * LARGEST >= total) {
        parts.add(
            new Part(SaveTree.key(view, entry.key()), view.bytesOf(value), SaveTree.handle(value)));
      } else {
        small.add(value);
      }
    }
    parts.addAll(byField(view, small));
    return largest(parts, total);
  }

  /** The entries that are the homes of their tables. */
  private static Stream<SaveView.Entry> housed(SaveView view, SavedValue.Table table) {
    List<SaveView.Entry> entries = view.entries(table);
    List<SavedValue> items = table.items();
    List<SavedValue> values = table.values();
    // Making an entry spells out its path, so scalars are passed over first.
    return IntStream.range(0, entries.size())
        .filter(
            i ->
                (i < items.size() ? items.get(i) : values.get(i - items.size()))
                    instanceof SavedValue.Table)
        .mapToObj(entries::get)
        .filter(entry -> !entry.link());
  }

  /** Of thousands of like tables no single one matters, but what all their bags take does. */
  private static List<Part> byField(SaveView view, List<SavedValue.Table> tables) {
    Map<String, Long> sums = new LinkedHashMap<>();
    for (SavedValue.Table table : tables) {
      long own = view.bytesOf(table);
      for (SaveView.Entry entry : housed(view, table).toList()) {
        long bytes = view.bytesOf((SavedValue.Table) entry.value());
        String field = entry.key() instanceof SavedValue.Text name ? "." + name.value() : "[*]";
        sums.merge("[*]" + field, bytes, Long::sum);
        own -= bytes;
      }
      sums.merge("[*] (their own entries)", own, Long::sum);
    }
    return sums.entrySet().stream()
        .map(sum -> new Part(sum.getKey(), sum.getValue(), null))
        .toList();
  }

  private static List<Part> largest(List<Part> parts, long total) {
    parts.sort(Comparator.comparingLong(Part::bytes).reversed());
    List<Part> shown = new ArrayList<>(parts.subList(0, Math.min(LARGEST, parts.size())));
    long rest = total - shown.stream().mapToLong(Part::bytes).sum();
    shown.add(new Part(parts.size() > LARGEST ? "(the rest)" : "(its own entries)", rest, null));
    return shown.stream().filter(part -> part.bytes > 0).toList();
  }
}
