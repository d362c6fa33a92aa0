package dev.keepsake.internal.definitions;

import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** What a save may name at all. Players trade saves, so one must not be able to name {@code os}. */
public final class NamePolicy {
  /** The libraries whose functions a save may name. */
  public static final List<String> LIBRARIES =
      List.of("math", "string", "table", "coroutine", "bit32");

  /** The global functions that only compute. */
  private static final String COMPUTING =
      "assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen rawset select setmetatable tonumber tostring type xpcall";

  private final Set<LuaValue> javaFunctions = Lua.identitySet();
  private final Set<LuaValue> environments = Lua.identitySet();
  private final Map<LuaValue, String> withheld = new IdentityHashMap<>();

  /** Takes note of the libraries, before any script can add to them. */
  public NamePolicy(Globals globals) {
    for (String name : LIBRARIES) {
      if (globals.rawget(name) instanceof LuaTable library) {
        Tables.forEach(library, (key, function) -> javaFunctions.add(function));
      }
    }

    Stream.of(COMPUTING.split(" "))
        .map(globals::rawget)
        .filter(Builtin.class::isInstance)
        .forEach(javaFunctions::add);
    withholdGlobals("_G", globals);
    for (String name : List.of("os", "io", "debug", "luajava", "package")) {
      withhold(name, globals.rawget(name));
    }
    if (globals.rawget("package") instanceof LuaTable library) {
      Tables.forEach(library, (key, value) -> withhold("package." + key.tojstring(), value));
    }
  }

  /** Keeps a table out of every save, by name and by contents. */
  public void withhold(String name, LuaValue value) {
    if (value instanceof LuaTable table) {
      Tables.tag(table);
      withheld.putIfAbsent(table, name);
    }
  }

  /** Keeps the globals of the game or of a mod out of every save. */
  public void withholdGlobals(String name, LuaTable globals) {
    withhold(name, globals);
    environments.add(globals);
  }

  /** The name of a table that is kept out of saves, or null for any other value. */
  public @Nullable String withheldName(LuaValue value) {
    return withheld.get(value);
  }

  /**
   * Whether a global is {@code unpack} and the same as {@code table.unpack}. A save must hold the
   * library's name, as a later release may give the global a function of its own.
   */
  static boolean isLibraryAlias(LuaTable globals, LuaValue name) {
    return name.tojstring().equals("unpack")
        && globals.rawget("table") instanceof LuaTable library
        && library.rawget(name) == globals.rawget(name);
  }

  boolean isGlobals(LuaValue value) {
    return environments.contains(value);
  }

  /** Whether a path may lead to this reference. */
  boolean allows(LuaValue value) {
    return switch (value.type()) {
      case LuaValue.TTABLE -> !withheld.containsKey(value);
      case LuaValue.TFUNCTION -> value instanceof LuaClosure || javaFunctions.contains(value);
      case LuaValue.TUSERDATA -> !Vm.isLibraryObject(Tables.identity(value));
      default -> false;
    };
  }
}
