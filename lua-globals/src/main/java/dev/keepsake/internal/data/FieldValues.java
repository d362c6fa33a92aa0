package dev.keepsake.internal.data;

import dev.keepsake.KeepsakeException;
import dev.keepsake.data.Field;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Value;
import dev.keepsake.internal.values.Api;
import dev.keepsake.internal.values.LuaVector;
import dev.keepsake.internal.values.Vectors;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** Converts the values of fields to what scripts read, and back. */
final class FieldValues {
  private static final List<String> CHANNELS = List.of("r", "g", "b", "a");
  private static final double FULL = 255;

  private final Views views;

  FieldValues(Views views) {
    this.views = views;
  }

  static LuaValue key(Object step) {
    return step instanceof Integer position
        ? LuaValue.valueOf(position.intValue())
        : LuaValue.valueOf(step.toString());
  }

  /** Returns null for a value that scripts read as a table. */
  static @Nullable LuaValue atom(Value value, Vectors vectors) {
    if (value instanceof Value.Bool bool) {
      return LuaValue.valueOf(bool.value());
    } else if (value instanceof Value.Int number) {
      return LuaValue.valueOf((double) number.value());
    } else if (value instanceof Value.Real number) {
      return LuaValue.valueOf(number.value());
    } else if (value instanceof Value.Text text) {
      return LuaValue.valueOf(text.value());
    }
    return value instanceof Value.Vector v ? vectors.of(v.x(), v.y(), v.z(), v.w()) : null;
  }

  /** The entries of a struct, a list or a colour, whose channels run from 0 to 1. */
  static Map<Object, Value> parts(Value value) {
    Map<Object, Value> parts = new LinkedHashMap<>();
    if (value instanceof Value.Struct struct) {
      parts.putAll(struct.fields());
    } else if (value instanceof Value.Items list) {
      list.items().forEach(item -> parts.put(parts.size() + 1, item));
    } else if (value instanceof Value.Color c) {
      for (int channel : List.of(c.red(), c.green(), c.blue(), c.alpha())) {
        parts.put(CHANNELS.get(parts.size()), new Value.Real(channel / FULL));
      }
    }
    return parts;
  }

  /** A value as a plain table that the script owns, like the result of {@code Copy}. */
  LuaValue toLua(Value value, Vectors vectors, String origin) {
    LuaValue atom = atom(value, vectors);
    if (atom != null) {
      return atom;
    } else if (value instanceof Value.Asset link) {
      return views.of(link, origin).table;
    }
    LuaTable table = new LuaTable();
    parts(value).forEach((step, part) -> table.rawset(key(step), toLua(part, vectors, origin)));
    return table;
  }

  /**
   * Converts a default or a tuning. What does not fit the type is converted only far enough for the
   * assets to name the fault, so the type bounds the recursion.
   */
  Value fromLua(LuaValue value, @Nullable FieldType type, String what) {
    if (value instanceof LuaBoolean) {
      return new Value.Bool(value.toboolean());
    } else if (value instanceof LuaNumber) {
      return value.isinttype() ? new Value.Int(value.toint()) : new Value.Real(value.todouble());
    } else if (value instanceof LuaString) {
      // As text it could be a path, and a script's tuning must not write that file a sidecar.
      String text = value.tojstring();
      return type == FieldType.Scalar.ASSET ? new Value.Asset(text) : new Value.Text(text);
    } else if (value instanceof LuaVector vector) {
      LuaVector.Parts v = vector.parts();
      return new Value.Vector(List.of(v.x(), v.y(), v.z(), v.w()).subList(0, v.w() == 0 ? 3 : 4));
    } else if (!(value instanceof LuaTable)) {
      throw Lua.wrongType(what, type == null ? "a field's value" : "of the type " + type, value);
    }
    View view = views.find(value);
    if (view != null && view.parent == null && !(type instanceof FieldType.StructOf)) {
      return link(view, what);
    }
    LuaTable table = (LuaTable) value;
    if (type == FieldType.Scalar.COLOR) {
      return color(table, what);
    }
    return type == null ? Value.Struct.EMPTY : compound(table, type, what);
  }

  private static Value link(View view, String what) {
    String id = view.file == null ? (String) view.step : view.file.id().orElse(null);
    if (id == null) {
      throw new KeepsakeException(
          "%s cannot refer to %s: that has no id.\nGive its file a .meta sidecar."
              .formatted(what, view));
    }
    return new Value.Asset(id);
  }

  private Value compound(LuaTable table, FieldType type, String what) {
    if (table.rawlen() == table.keyCount()) {
      FieldType element = type instanceof FieldType.ListOf list ? list.element() : null;
      List<Value> items = new ArrayList<>();
      Tables.forEach(table, (at, item) -> items.add(fromLua(item, element, what)));
      return new Value.Items(items);
    }
    Map<String, Value> fields = new LinkedHashMap<>();
    Tables.forEach(
        table,
        (key, field) -> {
          String name = key.tojstring();
          fields.put(name, fromLua(field, typeOf(type, name), what));
        });
    return new Value.Struct(fields);
  }

  /** The type of a struct's field, or null if there is no such field. */
  static @Nullable FieldType typeOf(@Nullable FieldType type, String name) {
    return type instanceof FieldType.StructOf struct
        ? struct.field(name).map(Field::type).orElse(null)
        : null;
  }

  private static Value color(LuaTable table, String what) {
    Api.onlyKeys(table, what, CHANNELS);
    int rgba = 0;
    for (String name : CHANNELS) {
      LuaValue channel = table.rawget(name);
      channel = channel.isnil() && name.equals("a") ? LuaValue.ONE : channel;
      if (!(channel instanceof LuaNumber && channel.todouble() >= 0 && channel.todouble() <= 1)) {
        throw Lua.wrongType(what + ": its " + name, "a number from 0 to 1", channel);
      }
      rgba = (rgba << Byte.SIZE) | (int) Math.round(channel.todouble() * FULL);
    }
    return new Value.Color(rgba);
  }
}
