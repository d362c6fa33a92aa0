package dev.keepsake.internal.definitions;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;

/** Where the paths to definitions start, and what the scripts have said of them. */
public final class Roots {
  /** By name, the values given to {@code Permanent}. */
  public final Map<String, LuaValue> permanents = new LinkedHashMap<>();

  /**
   * The globals of the game or of a mod.
   *
   * @param unsaved those of its entries that are no variables
   */
  public record Environment(String mod, LuaTable globals, LuaTable unsaved) {}

  /** The game's first. */
  public final List<Environment> environments = new ArrayList<>();

  /** By name, what {@code require} returned. */
  public final LuaTable modules = new LuaTable();

  /** Each file's top-level locals. */
  public final Map<ScriptFile, Map<String, UpValue>> files = new LinkedHashMap<>();

  /** By variable or saved plain global, the value, table or function that it starts from. */
  public final Map<String, LuaValue> initials = new LinkedHashMap<>();

  public final Set<String> plainGlobals = new HashSet<>();

  /** By variable, the metatable that it was declared with. */
  public final Map<String, LuaValue> metatables = new LinkedHashMap<>();

  public final Map<String, List<LuaValue>> handlers = new LinkedHashMap<>();
  public final Map<String, LuaValue> fixups = new LinkedHashMap<>();

  /** The arguments of {@code GameState}: values, and locals as their {@link UpValue}s. */
  public final List<Object> states = new ArrayList<>();

  /** The arguments of {@code Transient}, in the same form, and Lua's and Keepsake's own tables. */
  public final List<Object> transients = new ArrayList<>();

  /** The globals that {@code PersistableGlobals} sets to false. */
  public final Set<String> excludedGlobals = new HashSet<>();

  public final Map<LuaTable, Set<LuaValue>> transientFields = new IdentityHashMap<>();
}
