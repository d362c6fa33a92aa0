package dev.keepsake.tools.editor;

import dev.keepsake.spi.GameProbe;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;

/**
 * Gives a variable's type from its initial value. Play goes on to change that value, so where it
 * does not show what may come, the type allows anything.
 */
final class ValueTypes {
  /** Both end the walk of a table that is huge, or holds itself. The rest is a plain "table". */
  private static final int DEEPEST = 6;

  private static final int MOST_ENTRIES = 500;

  private final GameProbe probe;
  private final Map<LuaValue, String> dataClasses;
  private int entriesLeft;

  ValueTypes(GameProbe probe, Map<LuaValue, String> dataClasses) {
    this.probe = probe;
    this.dataClasses = dataClasses;
  }

  String of(LuaValue value) {
    entriesLeft = MOST_ENTRIES;
    return of(value, 0);
  }

  /** {@code false} stands for "nothing yet" too, so it says nothing of what comes later. */
  private String of(LuaValue value, int depth) {
    return switch (value.type()) {
      case LuaValue.TNIL -> "any";
      case LuaValue.TBOOLEAN -> value.toboolean() ? "boolean" : "any";
      case LuaValue.TTABLE -> ofTable(value.checktable(), depth);
      case LuaValue.TUSERDATA -> ofObject(value);
      default -> value.typename();
    };
  }

  /** Keepsake's own objects are known by their fields. A Java object may have any. */
  private static String ofObject(LuaValue object) {
    if (object instanceof LuaUserdata) {
      return "any";
    } else if (object.get(1).isnumber()) {
      return "keepsake.Vector";
    }
    return object.get("setParent").isfunction() ? "keepsake.Entity" : "any";
  }

  private String ofTable(LuaTable table, int depth) {
    if (dataClasses.containsKey(table)) {
      return dataClasses.get(table);
    }
    TableImage scripts = probe.scriptContents(table);
    TableImage contents = scripts == null ? TableImage.pin(table) : scripts;
    int size = contents.length() + contents.fields();
    if (contents.metatable() != null || depth == DEEPEST || size > entriesLeft) {
      return "table";
    }
    entriesLeft -= size;
    StringJoiner fields = new StringJoiner(", ");
    Set<String> others = new LinkedHashSet<>();
    contents.forEach(
        (key, value) -> {
          if (key instanceof LuaString name && name.isValidUtf8()) {
            fields.add(LuaSource.key(name.tojstring()) + ": " + of(value, depth + 1));
          } else {
            others.add(of(value, depth + 1));
          }
        });
    if (fields.length() > 0) {
      boolean closed = probe.isRecord(table) && others.isEmpty();
      return "{ " + fields + (closed ? "" : ", [any]: any") + " }";
    }
    boolean isList = size == contents.length() && others.size() == 1;
    return isList ? others.iterator().next() + "[]" : "table";
  }
}
