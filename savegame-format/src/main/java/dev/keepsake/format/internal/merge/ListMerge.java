package dev.keepsake.format.internal.merge;

import static dev.keepsake.format.SavedValue.Nil.NIL;
import static dev.keepsake.format.internal.merge.Alignment.GONE;

import dev.keepsake.format.SavedValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Applies my removals, replacements, moves and insertions to their version of a list. */
final class ListMerge {
  /**
   * One side's version of the list.
   *
   * @param places for each item of the base, its index here
   */
  record Version(List<SavedValue> items, int[] places) {}

  private final Choices choices;
  private final List<SavedValue> base;
  private final Version mine;
  private final Version theirs;

  /** Their items, with nil for those that go. */
  private final List<SavedValue> kept;

  /** For each of my items, its index in {@link #kept}, or GONE. */
  private final int[] homes;

  /** My items that are new or changed, and that their list has no place for. */
  private final BitSet added = new BitSet();

  /** Their items that are new or changed, which one of {@link #added} may repeat. */
  private final BitSet fresh = new BitSet();

  private ListMerge(Choices choices, List<SavedValue> base, Version mine, Version theirs) {
    this.choices = choices;
    this.base = base;
    this.mine = mine;
    this.theirs = theirs;
    kept = new ArrayList<>(theirs.items);
    homes = new int[mine.items.size()];
    Arrays.fill(homes, GONE);
    added.set(0, homes.length);
    fresh.set(0, kept.size());
  }

  static List<SavedValue> merge(
      Choices choices, List<SavedValue> base, Version mine, Version theirs) {
    ListMerge merge = new ListMerge(choices, base, mine, theirs);
    IntStream.range(0, base.size()).forEach(merge::follow);
    merge.reorder();
    merge.dropRepeats();
    return merge.withInsertions();
  }

  private void follow(int index) {
    SavedValue before = base.get(index);
    int own = mine.places[index];
    int other = theirs.places[index];
    boolean changed = own != GONE && choices.isChanged(before, mine.items.get(own));
    if (other == GONE) {
      if (own != GONE && !changed) {
        added.clear(own);
      }
      return;
    }
    boolean replaced = !choices.toTheirs.isStill(before, kept.get(other));
    if (own != GONE) {
      added.clear(own);
      homes[own] = other;
      if (changed) {
        kept.set(other, mine.items.get(own));
      }
      fresh.set(other, replaced && !changed);
    } else if (!replaced || isOfFixedLength()) {
      kept.set(other, NIL);
      fresh.clear(other);
    }
  }

  /**
   * A list that has the same length in all three saves may be a row of slots, and should not grow.
   */
  private boolean isOfFixedLength() {
    return mine.items.size() == base.size() && theirs.items.size() == base.size();
  }

  /** If I moved any of the items that both have, they take my order, in their places. */
  private void reorder() {
    int[] inOldOrder = Arrays.stream(mine.places).filter(own -> own != GONE).toArray();
    if (IntStream.range(1, inOldOrder.length).allMatch(i -> inOldOrder[i - 1] < inOldOrder[i])) {
      return;
    }
    PrimitiveIterator.OfInt places =
        Arrays.stream(homes.clone()).filter(home -> home != GONE).sorted().iterator();
    List<SavedValue> before = List.copyOf(kept);
    BitSet wasFresh = (BitSet) fresh.clone();
    for (int own = 0; own < homes.length; own++) {
      if (homes[own] != GONE) {
        int place = places.nextInt();
        kept.set(place, before.get(homes[own]));
        fresh.set(place, wasFresh.get(homes[own]));
        homes[own] = place;
      }
    }
  }

  /**
   * Keeps one of an item that both added. That includes an item from an earlier write of mine,
   * which was stored although it seemed to fail.
   */
  private void dropRepeats() {
    int[] own = added.stream().toArray();
    int[] repeats =
        Alignment.ofMembers(
            choices.contents,
            choices.joined,
            Arrays.stream(own).mapToObj(mine.items::get).toList(),
            fresh.stream().mapToObj(kept::get).toList());
    for (int i = 0; i < own.length; i++) {
      added.set(own[i], repeats[i] == GONE);
    }
  }

  /** Each of my new items goes before the next one that both have, or else at the end. */
  private List<SavedValue> withInsertions() {
    Map<Integer, List<SavedValue>> before = new HashMap<>();
    List<SavedValue> run = new ArrayList<>();
    for (int own = 0; own < homes.length; own++) {
      if (added.get(own)) {
        run.add(mine.items.get(own));
      } else if (homes[own] != GONE && !run.isEmpty()) {
        before.put(homes[own], run);
        run = new ArrayList<>();
      }
    }
    List<SavedValue> result = new ArrayList<>();
    for (int place = 0; place < kept.size(); place++) {
      result.addAll(before.getOrDefault(place, List.of()));
      if (kept.get(place) != NIL) {
        result.add(kept.get(place));
      }
    }
    result.addAll(run);
    return result;
  }
}
