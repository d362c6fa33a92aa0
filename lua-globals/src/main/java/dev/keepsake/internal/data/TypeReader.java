package dev.keepsake.internal.data;

import dev.keepsake.KeepsakeException;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.internal.values.Api;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/** Reads the arguments of {@code DataType}. */
final class TypeReader {
  private static final List<String> KEYS =
      List.of("1", "2", "default", "min", "max", "live", "values", "of", "fields");
  private static final String KINDS =
      "bool, int, float, string, enum, color, vector, asset, list or struct";

  /**
   * This limit and the next stop a declaration that holds itself. The assets have a limit on
   * nesting of their own.
   */
  private static final int MAX_DEPTH = 64;

  private static final int MAX_FIELDS = 100_000;

  private final FieldValues literals;
  private int count;

  private TypeReader(FieldValues literals) {
    this.literals = literals;
  }

  static DataType read(FieldValues literals, Varargs arguments) {
    String name = Lua.text(arguments.arg1(), "DataType's name");
    try {
      return new DataType(name, new TypeReader(literals).struct(arguments.arg(2), "", 0));
    } catch (DataException | KeepsakeException e) {
      throw Failures.of("Cannot declare the data type " + name, e);
    }
  }

  private FieldType.StructOf struct(LuaValue given, String path, int depth) {
    List<Field> fields = new ArrayList<>();
    for (LuaValue field : list(given, path.isEmpty() ? "its fields" : "the fields of " + path)) {
      if (!(field instanceof LuaTable spec)) {
        throw Lua.wrongType("each field", "a table such as { \"speed\", \"float\" }", field);
      }
      fields.add(field(spec, path.isEmpty() ? "" : path + ".", depth));
    }
    return new FieldType.StructOf(fields);
  }

  private Field field(LuaTable spec, String prefix, int depth) {
    String name = Lua.text(spec.rawget(1), "a field's name");
    String path = prefix + name;
    Api.onlyKeys(spec, "the field " + path, KEYS);
    if (++count > MAX_FIELDS) {
      throw new KeepsakeException("it has more than the limit of " + MAX_FIELDS + " fields.");
    }
    FieldType type = type(spec.rawget(2), spec, path, depth);
    LuaValue initial = spec.rawget("default");
    LuaValue live = spec.rawget("live");
    return new Field(
        name,
        type,
        initial.isnil() ? null : literals.fromLua(initial, type, "the default of " + path),
        bound(spec, "min", path, Double.NEGATIVE_INFINITY),
        bound(spec, "max", path, Double.POSITIVE_INFINITY),
        !live.isnil() && Lua.flag(live, "live of " + path));
  }

  private static double bound(LuaTable spec, String key, String path, double none) {
    LuaValue bound = spec.rawget(key);
    return bound.isnil() ? none : Lua.number(bound, "the " + key + " of " + path);
  }

  private FieldType type(LuaValue word, LuaTable spec, String path, int depth) {
    if (depth > MAX_DEPTH) {
      throw new KeepsakeException("its fields nest too deeply, or hold themselves.");
    }
    String kind = word instanceof LuaString ? word.tojstring() : "";
    return switch (kind) {
      case "enum" ->
          new FieldType.EnumOf(
              list(spec.rawget("values"), "the values of " + path).stream()
                  .map(value -> Lua.text(value, "each value of " + path))
                  .toList());
      case "struct" -> struct(spec.rawget("fields"), path, depth + 1);
      case "list" -> new FieldType.ListOf(element(spec, path, depth + 1));
      default ->
          FieldType.Scalar.named(kind)
              .orElseThrow(() -> Lua.wrongType("the type of " + path, KINDS, word));
    };
  }

  /** {@code of} is a word, whose details stand beside it, or a table with a word and details. */
  private FieldType element(LuaTable spec, String path, int depth) {
    LuaValue of = spec.rawget("of");
    if (of instanceof LuaTable inner) {
      Api.onlyKeys(inner, "of in the field " + path, List.of("1", "values", "of", "fields"));
      return type(inner.rawget(1), inner, path + "[]", depth);
    } else if (of.isnil() || of.tojstring().equals("list")) {
      throw new KeepsakeException(
          "the list %s needs the type of its items.\nWrite of = \"int\", or for a list of lists of = { \"list\", of = \"int\" }."
              .formatted(path));
    }
    return type(of, spec, path + "[]", depth);
  }

  private static List<LuaValue> list(LuaValue given, String what) {
    if (!(given instanceof LuaTable table) || table.rawlen() != table.keyCount()) {
      throw Lua.wrongType(what, "a list", given);
    }
    List<LuaValue> items = new ArrayList<>();
    Tables.forEach(table, (at, item) -> items.add(item));
    return items;
  }
}
