package dev.keepsake.tools.editor;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeException;
import dev.keepsake.data.AssetRef;
import dev.keepsake.data.DataAssets;
import dev.keepsake.data.DataException;
import dev.keepsake.data.DataRef;
import dev.keepsake.data.DataType;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.TableRef;
import dev.keepsake.format.text.Literals;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.luaj.vm2.LuaValue;

/**
 * A class for each of a game's data types, and for each asset's name the class that it gives. Of
 * the type {@code mygame.Loot}, a record is a {@code data.Loot} and a table a {@code table.Loot}.
 */
final class DataStubs {
  private static final String TABLE =
      """

      ---@class row.NAME: data.NAME
      ---@field id string The row's id.

      ---@class rows.NAME: keepsake.Data
      ---@field [integer] row.NAME
      ---@overload fun(): string, row.NAME

      ---@class table.NAME: keepsake.DataTable
      ---@field Row fun(self: table.NAME, id: string|number): row.NAME # Returns a row, and raises if there is none.
      ---@field Rows fun(self: table.NAME): rows.NAME # Returns the list of rows, in the file's order. `for id, row in t:Rows()` works too.
      """;

  private final StringBuilder lua = new StringBuilder();
  private final Map<LuaValue, String> classes = new IdentityHashMap<>();

  DataStubs(Keepsake game) {
    DataAssets assets;
    try {
      assets = game.data();
    } catch (KeepsakeException hasNoFolder) {
      return;
    }
    assets.types().forEach(type -> struct("data." + type.shortName(), type.struct()));
    Map<String, List<AssetRef>> records = new TreeMap<>();
    Map<String, List<AssetRef>> tables = new TreeMap<>();
    for (AssetRef file : assets.all()) {
      try {
        if (file instanceof DataRef<?> record) {
          add(records, record.type(), file);
        } else if (file instanceof TableRef<?> table) {
          add(tables, table.type(), file);
        }
      } catch (DataException unreadable) {
        // Beside a game that is one file, there may be assets of another.
      }
    }
    tables.keySet().forEach(type -> lua.append(TABLE.replace("NAME", type)));
    lua.append("\n---@class keepsake.data\nlocal data = {}\n");
    names(game, "asset", "data.", records);
    names(game, "table", "table.", tables);
  }

  String text() {
    return lua.toString();
  }

  /** The class of each record and table, as scripts hold it. */
  Map<LuaValue, String> classes() {
    return classes;
  }

  private static void add(Map<String, List<AssetRef>> byType, DataType type, AssetRef file) {
    byType.computeIfAbsent(type.shortName(), unused -> new ArrayList<>()).add(file);
  }

  /**
   * The language server prefers the form of a function that spells out the argument. It offers the
   * names only if the form also takes the string that has been typed so far.
   */
  private void names(Keepsake game, String call, String prefix, Map<String, List<AssetRef>> all) {
    all.forEach(
        (type, files) -> {
          files.forEach(file -> classes.put(game.toLua(file), prefix + type));
          lua.append("\n---@param name " + oneOf(files.stream().map(AssetRef::path).toList()));
          lua.append(
              "|string\n---@return " + prefix + type + "\nfunction data." + call + "(name) end\n");
        });
  }

  private static String oneOf(List<String> texts) {
    return texts.stream().map(LuaSource::quoted).collect(Collectors.joining("|"));
  }

  private String struct(String name, FieldType.StructOf struct) {
    StringBuilder fields = new StringBuilder();
    for (Field field : struct.fields()) {
      String type = typeOf(field.type(), name + "." + field.name());
      fields.append(LuaSource.field(field.name(), type, help(field)));
    }
    return declare(name, fields.toString());
  }

  private String declare(String name, String fields) {
    lua.append("\n---@class " + name + ": keepsake.Data\n" + fields);
    return name;
  }

  /** {@code name} is for the class that a struct or a list needs. */
  private String typeOf(FieldType type, String name) {
    if (type instanceof FieldType.StructOf struct) {
      return struct(name, struct);
    } else if (type instanceof FieldType.ListOf list) {
      return declare(name, "---@field [integer] " + typeOf(list.element(), name + ".item") + "\n");
    } else if (type instanceof FieldType.EnumOf words) {
      return oneOf(words.values());
    }
    return switch ((FieldType.Scalar) type) {
      case BOOL -> "boolean";
      case INT -> "integer";
      case FLOAT -> "number";
      case STRING -> "string";
      case COLOR -> "keepsake.Color";
      case VECTOR -> "keepsake.Vector";
      case ASSET -> "any";
    };
  }

  private static String help(Field field) {
    return (Double.isFinite(field.min()) ? "At least " + Literals.number(field.min()) + ". " : "")
        + (Double.isFinite(field.max()) ? "At most " + Literals.number(field.max()) + ". " : "")
        + (field.live() ? "It can be tuned in play." : "");
  }
}
