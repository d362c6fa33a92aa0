package dev.keepsake.benchmarks.saving;

import dev.keepsake.Keepsake;
import dev.keepsake.benchmarks.Resources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One of the scripts in {@code worlds}, at a scale. It is written as in "colony x10". */
public record World(String name, double scale) {
  public static World parse(String text) {
    String[] parts = Pattern.compile(" x").split(text, -1);
    return new World(parts[0], parts.length > 1 ? Double.parseDouble(parts[1]) : 1);
  }

  public String source() {
    return Resources.text("worlds/" + name + ".lua");
  }

  public String script() {
    return "WORLD_SCALE = " + scale + " " + source();
  }

  /** The variables of a running game, by name. */
  static LuaTable state(Keepsake game) {
    LuaTable state = new LuaTable();
    for (LuaValue name : game.globals().get("PersistableGlobals").checktable().keys()) {
      if (!name.tojstring().equals("JavaObjects")) {
        state.rawset(name, game.globals().rawget(name));
      }
    }
    return state;
  }

  /** Throws unless two states have the same entries and sharing, and the very same classes. */
  static void requireEqual(LuaTable original, LuaTable loaded) {
    record Entry(LuaValue key, LuaValue value, LuaValue twin) {}
    Map<LuaValue, LuaValue> twins = new IdentityHashMap<>(Map.of(original, loaded));
    Deque<LuaValue> queue = new ArrayDeque<>(List.of(original));
    List<Entry> underTables = new ArrayList<>();
    while (!queue.isEmpty()) {
      LuaTable table = queue.remove().checktable();
      LuaTable twin = twins.getOrDefault(table, LuaValue.NIL).checktable();
      require(table != twin && table.keyCount() == twin.keyCount());
      require(table.getmetatable() == twin.getmetatable());
      for (Varargs at = table.next(LuaValue.NIL); !at.isnil(1); at = table.next(at.arg1())) {
        LuaValue value = at.arg(2);
        LuaValue found = twin.rawget(at.arg1());
        if (at.istable(1)) {
          underTables.add(new Entry(at.arg1(), value, twin));
        } else if (!value.istable()) {
          require(value.raweq(found));
        } else if (twins.putIfAbsent(value, found) == null) {
          queue.add(value);
        } else {
          require(twins.get(value) == found);
        }
      }
    }
    for (Entry entry : underTables) {
      require(entry.value.raweq(entry.twin.rawget(twins.getOrDefault(entry.key, LuaValue.NIL))));
    }
  }

  private static void require(boolean equal) {
    if (!equal) {
      throw new IllegalStateException("The loaded world differs from the saved one.");
    }
  }
}
