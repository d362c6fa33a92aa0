package dev.keepsake.internal.definitions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * What turns one table into another, key order included.
 *
 * @param set the fields that were set, in order, and any new sequence or metatable
 * @param removed the keys that were removed. One that is in {@code set} too has moved to the end
 * @param newSequence whether the sequence of {@code set} replaces the table's whole
 */
public record Changes(
    TableImage set, List<LuaValue> removed, boolean newSequence, boolean newMetatable) {
  public static final Changes NONE =
      new Changes(TableImage.of(new LuaTable(), null, null), List.of(), false, false);

  public static Changes between(TableImage before, TableImage after, Set<LuaValue> ignored) {
    boolean newMetatable = before.metatable() != after.metatable();
    if (!newMetatable && before.sharesStorage(after)) {
      return NONE;
    }
    boolean newSequence = !sameSequence(before, after);
    // A background save's walk looks into this table when it spells the path to a value.
    LuaTable set =
        Tables.unshared(newSequence ? sequenceOf(after, UnaryOperator.identity()) : new LuaTable());
    List<LuaValue> removed = new ArrayList<>();
    forEachField(
        before,
        (key, value) -> {
          if (after.position(key) < 0 && !ignored.contains(key)) {
            removed.add(key);
          }
        });
    // New keys go last, so every key from the first that is out of the old order was added.
    int[] last = {-1};
    forEachField(
        after,
        (key, value) -> {
          if (!ignored.contains(key)) {
            int position = before.position(key);
            boolean inPlace = position > last[0];
            last[0] = inPlace ? position : Integer.MAX_VALUE;
            if (!inPlace && position >= 0) {
              removed.add(key);
            }
            if (!inPlace || !Tables.same(value, before.get(key))) {
              set.rawset(key, value);
            }
          }
        });
    Changes changes =
        new Changes(
            TableImage.of(set, newMetatable ? after.metatable() : null, after),
            removed,
            newSequence,
            newMetatable);
    return changes.isEmpty() ? NONE : changes;
  }

  /** What gives these keys the values that they have in an image. */
  static Changes toKeep(Set<LuaValue> keys, TableImage image) {
    LuaTable set = new LuaTable();
    keys.forEach(key -> set.rawset(key, image.get(key)));
    return new Changes(
        TableImage.of(set, null, null),
        keys.stream().filter(key -> image.get(key).isnil()).toList(),
        false,
        false);
  }

  public static boolean sameSequence(TableImage a, TableImage b) {
    boolean same = a.length() == b.length();
    for (int i = 0; same && a.items() != b.items() && i < a.length(); i++) {
      same = Tables.same(item(a, i), item(b, i));
    }
    return same;
  }

  private static LuaValue item(TableImage table, int position) {
    return Objects.requireNonNullElse(table.item(position), LuaValue.NIL);
  }

  private static LuaTable sequenceOf(TableImage table, UnaryOperator<LuaValue> replacement) {
    LuaValue[] items = new LuaValue[table.length()];
    Arrays.setAll(items, i -> replacement.apply(item(table, i)));
    return new LuaTable(null, items, null);
  }

  static void forEachField(TableImage table, BiConsumer<LuaValue, LuaValue> visitor) {
    for (int at = 0; at < table.positions(); at++) {
      LuaValue value = table.value(at);
      if (value != null) {
        visitor.accept(table.key(at), value);
      }
    }
  }

  public boolean isEmpty() {
    return !newSequence && !newMetatable && set.fields() == 0 && removed.isEmpty();
  }

  /** Returns a lasting image of the table with these changes on top. */
  public TableImage applyTo(TableImage table) {
    if (isEmpty()) {
      return table;
    }
    LuaTable gone = new LuaTable();
    removed.forEach(key -> gone.rawset(key, LuaValue.TRUE));
    LuaTable result = sequenceOf(newSequence ? set : table, UnaryOperator.identity());
    forEachField(
        table,
        (key, value) -> {
          if (gone.rawget(key).isnil() && result.rawget(key).isnil()) {
            result.rawset(key, value);
          }
        });
    forEachField(set, result::rawset);
    return TableImage.of(result, (newMetatable ? set : table).metatable(), null);
  }

  /** These changes to a table, less those that only move one of its keys to the end. */
  public Changes withoutMoves(TableImage table) {
    TableImage changed =
        set.filter((key, value) -> table.position(key) < 0 || !Tables.same(value, table.get(key)));
    return new Changes(
        changed,
        removed.stream().filter(key -> set.position(key) < 0).toList(),
        newSequence,
        newMetatable);
  }

  /** The same changes, with each key, value and metatable replaced. */
  public Changes map(UnaryOperator<LuaValue> replacement) {
    return isEmpty()
        ? this
        : new Changes(
            map(set, replacement),
            removed.stream().map(replacement).toList(),
            newSequence,
            newMetatable);
  }

  public static TableImage map(TableImage table, UnaryOperator<LuaValue> replacement) {
    LuaTable result = sequenceOf(table, replacement);
    forEachField(
        table, (key, value) -> result.rawset(replacement.apply(key), replacement.apply(value)));
    LuaValue metatable = table.metatable();
    return TableImage.of(result, metatable == null ? null : replacement.apply(metatable), null);
  }
}
