package dev.keepsake.internal.values;

import static org.luaj.vm2.LuaValue.NIL;

import dev.keepsake.spi.Lua;
import dev.keepsake.values.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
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

/**
 * Copies between Lua values and the maps, lists and boxes that the store takes. Sharing and cycles
 * are kept. What has no Java form, such as a widget's click handler, passes as it is.
 */
final class Trees {
  private final Vectors vectors;

  Trees(Vectors vectors) {
    this.vectors = vectors;
  }

  /** Converts an argument that is a table of names, or nil for an empty one. */
  static Map<String, Object> toMap(LuaValue argument, String what) {
    Map<String, Object> root = new LinkedHashMap<>();
    if (argument instanceof LuaTable table) {
      Map<LuaValue, Object> copies = new IdentityHashMap<>(Map.of(table, root));
      Deque<Runnable> unfilled = new ArrayDeque<>();
      fill(root, table, copies, unfilled);
      drain(unfilled);
    } else if (!argument.isnil()) {
      throw Lua.wrongType(what, "a table", argument);
    }
    return root;
  }

  private static void fill(
      Map<String, Object> map,
      LuaTable table,
      Map<LuaValue, Object> copies,
      Deque<Runnable> unfilled) {
    Tables.forEach(table, (key, value) -> map.put(key.tojstring(), copy(value, copies, unfilled)));
  }

  private static Object copy(
      LuaValue value, Map<LuaValue, Object> copies, Deque<Runnable> unfilled) {
    if (!(value instanceof LuaTable table)) {
      return toJava(value);
    }
    return copies.computeIfAbsent(
        table,
        unused -> {
          if (isList(table)) {
            List<Object> list = new ArrayList<>();
            unfilled.add(
                () -> Tables.forEach(table, (i, item) -> list.add(copy(item, copies, unfilled))));
            return list;
          }
          Map<String, Object> map = new LinkedHashMap<>();
          unfilled.add(() -> fill(map, table, copies, unfilled));
          return map;
        });
  }

  private static boolean isList(LuaTable table) {
    return table.rawlen() > 0 && table.rawlen() == table.keyCount();
  }

  /** Converts one value, and leaves a table as it is. */
  static Object toJava(LuaValue value) {
    if (value instanceof LuaNumber) {
      return value.todouble();
    } else if (value instanceof LuaBoolean) {
      return value.toboolean();
    } else if (value instanceof LuaString text) {
      return Texts.toJava(text);
    } else if (value instanceof LuaVector vector) {
      LuaVector.Parts v = vector.parts();
      return v.w() == 0 ? new Vector(v.x(), v.y(), v.z()) : List.of(v.x(), v.y(), v.z(), v.w());
    }
    return value instanceof LuaBinding binding ? binding.binding : value;
  }

  LuaValue toLua(@Nullable Object root) {
    if (!(root instanceof Map || root instanceof List)) {
      return leaf(root);
    }
    Deque<Runnable> unfilled = new ArrayDeque<>();
    LuaValue result = table(root, new IdentityHashMap<>(), unfilled);
    drain(unfilled);
    return result;
  }

  private LuaValue table(
      @Nullable Object value, Map<Object, LuaValue> copies, Deque<Runnable> unfilled) {
    LuaValue known = copies.get(value);
    if (known != null) {
      return known;
    }
    LuaTable table = new LuaTable();
    if (value instanceof Map<?, ?> map) {
      unfilled.add(() -> map.forEach((k, v) -> table.rawset(leaf(k), table(v, copies, unfilled))));
    } else if (value instanceof List<?> list) {
      unfilled.add(() -> list.forEach(item -> table.insert(0, table(item, copies, unfilled))));
    } else {
      return leaf(value);
    }
    copies.put(value, table);
    return table;
  }

  private LuaValue leaf(@Nullable Object value) {
    if (value instanceof Number number) {
      return LuaValue.valueOf(number.doubleValue());
    } else if (value instanceof Boolean flag) {
      return LuaValue.valueOf(flag);
    } else if (value instanceof Vector v) {
      return vectors.of(v.x(), v.y(), v.z(), 0);
    } else if (value instanceof LuaValue own) {
      return own;
    }
    return value == null ? NIL : Texts.toLua(value.toString());
  }

  private static void drain(Deque<Runnable> steps) {
    while (!steps.isEmpty()) {
      steps.remove().run();
    }
  }
}
