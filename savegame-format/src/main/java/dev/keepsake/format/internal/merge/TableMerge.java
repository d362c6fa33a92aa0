package dev.keepsake.format.internal.merge;

import static dev.keepsake.format.SavedValue.Nil.NIL;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.view.TableNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges the entries of two versions of one table. The result holds values of both sides. */
final class TableMerge {
  private final Choices choices;
  private final TableNode base;
  private final TableNode mine;
  private final TableNode theirs;

  private TableMerge(Choices choices, TableNode base, TableNode mine, TableNode theirs) {
    this.choices = choices;
    this.base = base;
    this.mine = mine;
    this.theirs = theirs;
  }

  static TableNode merge(Choices choices, TableNode mine, TableNode theirs) {
    TableNode base = choices.baseOf(mine, theirs);
    if (base == null) {
      base = new TableNode();
    } else if (choices.toTheirs.isUntouched(base, theirs)) {
      return mine;
    } else if (isLeftAlone(choices, base, mine)) {
      return theirs;
    }
    return TableKinds.canMix(mine, theirs)
        ? new TableMerge(choices, base, mine, theirs).mixed()
        : mine;
  }

  private static boolean isLeftAlone(Choices choices, TableNode base, TableNode mine) {
    return choices.toMine.isUntouched(base, mine)
        && IntStream.range(0, base.slots())
            .noneMatch(slot -> choices.isChanged(base.at(slot), mine.at(slot)));
  }

  private TableNode mixed() {
    List<SavedValue> list = mergedList();
    Map<SavedValue, SavedValue> fields = mergedEntries(list == null);
    List<SavedValue> items = list != null ? list : takeSequence(fields);
    TableNode table = new TableNode();
    table.setItems(items.toArray(SavedValue[]::new));
    table.setFields(fields);
    table.setMetatable(
        TableKinds.isJava(mine)
            ? (TableKinds.isUntyped(mine) ? theirs : mine).metatable()
            : choices.choose(base.metatable(), mine.metatable(), theirs.metatable()));
    table.setOrigin(mine.origin());
    return table;
  }

  /** Returns null if the sequence merges by position, like any other keys. */
  private @Nullable List<SavedValue> mergedList() {
    int[] own = base.length() == 0 ? new int[0] : choices.toMine.placesOf(base);
    int[] other = base.length() == 0 ? new int[0] : choices.toTheirs.placesOf(base);
    List<TableNode> all = List.of(base, mine, theirs);
    boolean numbers =
        all.stream().flatMap(each -> each.items().stream()).allMatch(TableKinds::isNumberOrBoolean);
    boolean fixedArray = TableKinds.isJavaArray(mine) && mine.length() == theirs.length();
    if (fixedArray
        || own == null
        || other == null
        || !all.stream().allMatch(TableKinds::isList)
        || (numbers && !TableKinds.isJavaSet(mine))) {
      return null;
    }
    return ListMerge.merge(
        choices,
        base.items(),
        new ListMerge.Version(mine.items(), own),
        new ListMerge.Version(theirs.items(), other));
  }

  /** Their keys keep their order, and my new ones follow. */
  private Map<SavedValue, SavedValue> mergedEntries(boolean withNumbers) {
    Alignment.ofMembers(
        choices.contents, choices.joined, TableKinds.tableKeys(mine), TableKinds.tableKeys(theirs));
    Map<Object, Contents.Entry> before = choices.contents.entries(base, choices::identity);
    Map<Object, Contents.Entry> own = choices.contents.entries(mine, choices::identity);
    Map<Object, Contents.Entry> other = choices.contents.entries(theirs, choices::identity);
    Map<Object, Contents.Entry> all = new LinkedHashMap<>(other);
    own.forEach(all::putIfAbsent);
    Map<SavedValue, SavedValue> merged = new LinkedHashMap<>();
    all.forEach(
        (token, entry) -> {
          if (withNumbers || !(entry.key() instanceof SavedValue.Num)) {
            SavedValue value =
                choices.choose(
                    Contents.at(before, token), Contents.at(own, token), Contents.at(other, token));
            if (value != NIL) {
              merged.put(entry.key(), value);
            }
          }
        });
    return merged;
  }

  /**
   * Moves the values of the keys from 1 up into a sequence. That ends at the first gap, unless a
   * side's had holes too. A Java list closes its gaps.
   */
  private List<SavedValue> takeSequence(Map<SavedValue, SavedValue> fields) {
    boolean closesGaps = TableKinds.isJava(mine) && !TableKinds.isJavaMap(mine);
    boolean passesGaps = closesGaps || mine.items().contains(NIL) || theirs.items().contains(NIL);
    int longest = passesGaps ? Math.max(mine.length(), theirs.length()) : 0;
    List<SavedValue> items = new ArrayList<>();
    for (int key = 1; key <= longest || fields.containsKey(new SavedValue.Num(key)); key++) {
      SavedValue item = fields.remove(new SavedValue.Num(key));
      if (item != null || !closesGaps) {
        items.add(Objects.requireNonNullElse(item, NIL));
      }
    }
    while (!items.isEmpty() && items.get(items.size() - 1) == NIL) {
      items.remove(items.size() - 1);
    }
    return items;
  }
}
