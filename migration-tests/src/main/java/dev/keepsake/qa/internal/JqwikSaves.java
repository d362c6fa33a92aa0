package dev.keepsake.qa.internal;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.spi.LooseSaves;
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
  private record Spot(String place, String path, SavedValue value) {}

  private record Pending(List<SaveView.Entry> entries, String place, int depth) {}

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
      Set<List<Object>> seen = new HashSet<>();
      for (Spot spot : spots(SaveView.of(LooseSaves.read(path)))) {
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
    SaveView save = SaveView.of(LooseSaves.read(path));
    List<Spot> spots =
        spots(save).stream()
            .filter(
                spot ->
                    open.contains(spot.place)
                        && choices.getOrDefault(spot.place, List.of()).size() > 1)
            .toList();
    if (swaps.isEmpty() || spots.isEmpty()) {
      return save.file().bytes();
    }
    Map<String, SavedValue> scalars = new HashMap<>();
    for (Swap swap : swaps) {
      Spot spot = spots.get(swap.spot % spots.size());
      List<SavedValue> known = Objects.requireNonNull(choices.get(spot.place));
      scalars.put(spot.path, known.get(swap.choice % known.size()));
    }
    return save.withScalars(scalars).bytes();
  }

  private static List<Spot> spots(SaveView save) {
    List<Spot> spots = new ArrayList<>();
    Set<SavedValue> seen = new HashSet<>();
    Deque<Pending> queue =
        new ArrayDeque<>(
            List.of(new Pending(save.entries(), save.file().header().savegameVersion() + " ", 0)));
    while (!queue.isEmpty()) {
      Pending at = queue.remove();
      for (SaveView.Entry entry : at.entries) {
        SavedValue value = entry.value();
        String step = entry.key() instanceof SavedValue.Text name ? "." + name.value() : "[*]";
        if (value instanceof SavedValue.Table inner) {
          // A swap could give a set the same item twice.
          boolean isSet = inner.javaClass().orElse("").matches("\\w*Set(\\.of)?");
          if (inner.names().isEmpty() && !isSet && at.depth < MAX_DEPTH && seen.add(inner)) {
            queue.add(new Pending(save.entries(inner), at.place + step, at.depth + 1));
          }
        } else if (!(value instanceof SavedValue.External) && !TAGS.contains(step)) {
          spots.add(new Spot(at.place + step + " " + value.type(), entry.path(), value));
        }
      }
    }
    return spots;
  }
}
