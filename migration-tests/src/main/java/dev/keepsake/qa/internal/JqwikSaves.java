package dev.keepsake.qa.internal;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.Graph;
import dev.keepsake.format.internal.view.GraphReader;
import dev.keepsake.format.internal.view.GraphWriter;
import dev.keepsake.format.internal.view.TableNode;
import dev.keepsake.qa.internal.play.Saves;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Saves that mix the values of a corpus. Tables, keys and types stay as they were saved. */
public final class JqwikSaves {
  private static final int MAX_SWAPS = 12;
  private static final int MAX_CHOICES = 64;
  private static final int MAX_DEPTH = 16;

  /** These tell what a record is, and its other fields would not fit another. */
  private static final Set<String> TAGS = Set.of(".id", ".kind", ".type");

  private record Swap(int spot, int choice) {}

  /** A scalar. Those with one {@code place} have the same version, path and type. */
  private record Spot(String place, SavedValue value, Consumer<SavedValue> set) {}

  private record Pending(TableNode table, String path, int depth) {}

  private final List<Path> files = new ArrayList<>();
  private final Map<String, List<SavedValue>> choices = new HashMap<>();

  /**
   * The places to swap at. A string that no save repeats at its place may be a key, so it stays.
   */
  private final Set<String> open = new HashSet<>();

  private JqwikSaves() {}

  public static Arbitrary<byte[]> like(Path corpus) {
    JqwikSaves saves = new JqwikSaves();
    Corpus.files(List.of(corpus)).forEach(saves::learn);
    if (saves.files.isEmpty()) {
      throw new KeepsakeException(
          "There is no intact save at " + corpus + ".\nGive a folder of saves.");
    }
    Arbitrary<Integer> index = Arbitraries.integers().greaterOrEqual(0);
    return Combinators.combine(
            Arbitraries.of(saves.files),
            Combinators.combine(index, index).as(Swap::new).list().ofMaxSize(MAX_SWAPS))
        .as(saves::mix);
  }

  private void learn(Path path) {
    try {
      SaveFile file = Saves.read(path);
      Set<List<Object>> seen = new HashSet<>();
      for (Spot spot : spots(GraphReader.read(file, SaveLimits.DEFAULT), file)) {
        if (!(spot.value instanceof SavedValue.Text)
            || !seen.add(List.of(spot.place, spot.value))) {
          open.add(spot.place);
        }
        List<SavedValue> known = choices.computeIfAbsent(spot.place, unused -> new ArrayList<>());
        if (known.size() < MAX_CHOICES && !known.contains(spot.value)) {
          known.add(spot.value);
        }
      }
      files.add(path);
    } catch (SaveException e) {
      // It has no values to lend. Compatibility reports it.
    }
  }

  private byte[] mix(Path path, List<Swap> swaps) {
    SaveFile file = Saves.read(path);
    Graph graph = GraphReader.read(file, SaveLimits.DEFAULT);
    List<Spot> spots =
        spots(graph, file).stream()
            .filter(
                spot ->
                    open.contains(spot.place)
                        && choices.getOrDefault(spot.place, List.of()).size() > 1)
            .toList();
    if (swaps.isEmpty() || spots.isEmpty()) {
      return file.bytes();
    }
    for (Swap swap : swaps) {
      Spot spot = spots.get(swap.spot % spots.size());
      List<SavedValue> known = Objects.requireNonNull(choices.get(spot.place));
      spot.set.accept(known.get(swap.choice % known.size()));
    }
    List<SavedValue> values =
        unnumbered(graph).values().stream().filter(each -> each != SavedValue.Nil.NIL).toList();
    return GraphWriter.write(
            file.header(),
            new byte[0],
            graph.manifest().toBuilder().clearObjects().clearOrigins(),
            values,
            SaveLimits.DEFAULT)
        .bytes();
  }

  /** The writer numbers the tables itself, and takes only new ones. */
  private static TableNode unnumbered(Graph graph) {
    List<TableNode> copies = Stream.generate(TableNode::new).limit(graph.tables().length).toList();
    UnaryOperator<SavedValue> copyOf =
        value -> value instanceof TableNode table ? copies.get(table.number()) : value;
    Function<List<SavedValue>, SavedValue[]> all =
        values -> values.stream().map(copyOf).toArray(SavedValue[]::new);
    for (TableNode table : graph.tables()) {
      TableNode copy = copies.get(table.number());
      copy.setItems(all.apply(table.items()));
      copy.setFields(all.apply(table.keys()), all.apply(table.values()));
      copy.setMetatable(copyOf.apply(table.metatable()));
      copy.setOrigin(table.origin());
    }
    return copies.get(0);
  }

  private static List<Spot> spots(Graph graph, SaveFile file) {
    List<Spot> spots = new ArrayList<>();
    Set<SavedValue> seen = new HashSet<>();
    Deque<Pending> queue =
        new ArrayDeque<>(
            List.of(new Pending(graph.root(), file.header().savegameVersion() + " ", 0)));
    while (!queue.isEmpty()) {
      Pending at = queue.remove();
      SavedValue[] keys = at.table.keys().toArray(SavedValue[]::new);
      SavedValue[] values = at.table.values().toArray(SavedValue[]::new);
      SavedValue[] items = at.table.items().toArray(SavedValue[]::new);
      at.table.setFields(keys, values);
      at.table.setItems(items);
      for (int i = 0; i < items.length + values.length; i++) {
        SavedValue[] array = i < items.length ? items : values;
        int index = i < items.length ? i : i - items.length;
        SavedValue value = array[index];
        String step =
            array == values && keys[index] instanceof SavedValue.Text name
                ? "." + name.value()
                : "[*]";
        if (value instanceof TableNode inner) {
          if (inner.names().isEmpty() && at.depth < MAX_DEPTH && seen.add(inner)) {
            queue.add(new Pending(inner, at.path + step, at.depth + 1));
          }
        } else if (!(value instanceof SavedValue.External) && !TAGS.contains(step)) {
          spots.add(
              new Spot(at.path + step + " " + value.type(), value, other -> array[index] = other));
        }
      }
    }
    return spots;
  }
}
