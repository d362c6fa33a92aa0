package dev.keepsake;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Describes Lua values through LuaJ's own API alone, so that tests can compare two graphs. */
final class Graphs {
  final List<LuaTable> tables = new ArrayList<>();
  final List<String> lines = new ArrayList<>();
  private final Map<LuaValue, Integer> numbers = new IdentityHashMap<>();

  /** Numbers the tables as it meets them, with a line for each: length, metatable and entries. */
  Graphs(LuaValue root) {
    lines.add(describe(root));
    for (int i = 0; i < tables.size(); i++) {
      LuaTable table = tables.get(i);
      StringBuilder line = new StringBuilder("#" + table.rawlen());
      line.append(" meta ")
          .append(table.getmetatable() == null ? "-" : describe(table.getmetatable()));
      for (Varargs at = table.next(LuaValue.NIL); !at.isnil(1); at = table.next(at.arg1())) {
        line.append(' ').append(describe(at.arg1())).append('=').append(describe(at.arg(2)));
      }
      lines.add(line.toString());
    }
  }

  private String describe(LuaValue value) {
    if (value instanceof LuaTable table) {
      if (numbers.putIfAbsent(table, tables.size()) == null) {
        tables.add(table);
      }
      return "t" + numbers.get(table);
    } else if (value instanceof LuaString text) {
      return "s"
          + HexFormat.of().formatHex(text.m_bytes, text.m_offset, text.m_offset + text.m_length);
    }
    return value.type() == LuaValue.TNUMBER ? Double.toString(value.todouble()) : value.tojstring();
  }
}
