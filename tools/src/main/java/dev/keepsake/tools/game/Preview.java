package dev.keepsake.tools.game;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.GameProbe;
import dev.keepsake.spi.Steps;
import java.util.StringJoiner;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A value as the console shows it: Lua source, cut off where it is long or deep. */
record Preview(GameProbe probe) {
  private static final int DEPTH = 2;
  private static final int ENTRIES = 12;

  String of(LuaValue value) {
    return of(value, DEPTH);
  }

  private String of(LuaValue value, int depth) {
    LuaValue describe = value.isstring() ? LuaValue.NIL : value.metatag(LuaValue.TOSTRING);
    if (describe.isfunction()) {
      return describe.call(value).tojstring();
    }
    GameProbe.JavaObject object = probe.fieldsOf(value);
    if (object != null) {
      return object.className() + " " + of(object.fields(), depth);
    }
    if (!(value instanceof LuaTable table)) {
      return value.isstring() ? Steps.literal(value) : value.tojstring();
    }
    StringJoiner entries = new StringJoiner(", ", "{ ", " }").setEmptyValue("{}");
    int shown = 0;
    for (Varargs at = table.next(LuaValue.NIL); !at.isnil(1); at = table.next(at.arg1())) {
      if (depth == 0 || shown++ == ENTRIES) {
        return entries.add("...").toString();
      }
      boolean item = at.arg1().isinttype() && at.toint(1) == shown;
      String key = item ? "" : PathSyntax.first(Steps.to(at.arg1())) + " = ";
      entries.add(key + of(at.arg(2), depth - 1));
    }
    return entries.toString();
  }
}
