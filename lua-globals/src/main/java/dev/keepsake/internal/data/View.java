package dev.keepsake.internal.data;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.data.AssetRef;
import dev.keepsake.data.TableRef;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * A read-only Lua table that shows a record, a data table, a row, or a list or struct within one.
 * Its entries are real, so reading one costs what any table read costs.
 */
final class View {
  /** The step from a data table to the list that {@code Rows} returns. */
  static final Integer ALL_ROWS = 0;

  final LuaTable table = new LuaTable();

  /** The file that it is in, or null if it shows a link that leads to no record or table. */
  final @Nullable AssetRef file;

  final @Nullable View parent;

  /** A field's name, a row's id, or a position in a list. For a link, the id that it holds. */
  final Object step;

  /** The views within it, by step. One that is gone stays, since a reload may bring it back. */
  final Map<Object, View> children = new HashMap<>();

  /** What it shows, which changes identity when it changes. Null while it shows nothing. */
  @Nullable Object shown;

  /** For a link that is empty: the field that it was read from. */
  String origin = "";

  View(@Nullable AssetRef file, @Nullable View parent, Object step) {
    this.file = file;
    this.parent = parent;
    this.step = step;
    Tables.tag(table);
  }

  View root() {
    return parent == null ? this : parent.root();
  }

  boolean isRow() {
    return parent != null
        && parent.parent == null
        && file instanceof TableRef
        && step instanceof String;
  }

  /** The steps from its file to it. */
  List<Object> steps() {
    if (parent == null) {
      return new ArrayList<>();
    }
    List<Object> steps = parent.steps();
    steps.add(step);
    return steps;
  }

  /** Replaces the entries and the metatable. */
  void write(LuaTable metatable, Consumer<LuaTable> entries) {
    LuaTable fresh = new LuaTable();
    entries.accept(fresh);
    Tables.setReadOnly(table, null);
    LuaValue[] keys = table.keys();
    // With the same keys only values change, which a script that is within pairs can bear.
    if (!Arrays.equals(keys, fresh.keys())) {
      for (LuaValue key : keys) {
        table.rawset(key, NIL);
      }
    }
    Tables.forEach(fresh, table::rawset);
    table.setmetatable(metatable);
    Tables.setReadOnly(table, this::refusal);
  }

  private String refusal(LuaValue key) {
    return "Cannot assign to %s of %s: it is read-only.\nChange a Copy(), or tune a live field with data.tune."
        .formatted(Steps.literal(key), this);
  }

  /** Its name in messages, as in {@code drops[2] of the data asset "fast"}. */
  @Override
  public String toString() {
    if (file == null) {
      return origin.isEmpty() ? "the asset with the id \"" + step + "\"" : origin;
    }
    return describe(file instanceof TableRef, file.path(), steps());
  }

  static String describe(boolean inTable, String path, List<Object> steps) {
    String whole = (inTable ? "the data table \"" : "the data asset \"") + path + "\"";
    if (inTable && !steps.isEmpty()) {
      Object row = steps.get(0);
      whole = (row instanceof String ? "the row \"" + row + "\"" : "the rows") + " of " + whole;
    }
    StringBuilder field = new StringBuilder();
    for (Object step : steps.subList(Math.min(steps.size(), inTable ? 1 : 0), steps.size())) {
      field.append(step instanceof String ? (field.isEmpty() ? "" : ".") + step : "[" + step + "]");
    }
    return field.isEmpty() ? whole : field + " of " + whole;
  }
}
