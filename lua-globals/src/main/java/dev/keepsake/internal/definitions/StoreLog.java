package dev.keepsake.internal.definitions;

import dev.keepsake.internal.definitions.Edge.Rank;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Lua;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.StoreListener;
import org.luaj.vm2.Tables;

/**
 * Where the scripts first stored each value. Once they have run, {@code Plans.Attack} and {@code
 * Default} look alike; only the order of the stores tells the definition from its alias.
 */
public final class StoreLog implements StoreListener {
  /** How many of a value's stores are remembered. */
  private static final int MAX_STORES = 8;

  private record Store(WeakReference<LuaTable> table, LuaValue key) {
    /** A list may have been sorted, or had items inserted, since. */
    boolean isAt(LuaTable owner, LuaValue at) {
      return table.get() == owner && (Tables.same(key, at) || (key.isinttype() && at.isinttype()));
    }
  }

  /** A value's first stores, with the local and the file that the very first came from. */
  private record Home(List<Store> stores, @Nullable String local, String file) {}

  private final Map<LuaValue, Home> homes = new WeakHashMap<>();

  /** For what a module returned, the first module that did. */
  private final Map<LuaValue, LuaValue> returnedBy = new WeakHashMap<>();

  /** The modules that only pass on what was made elsewhere. */
  private final Set<LuaValue> aliasModules = new HashSet<>();

  /** The definitions of the run before, less those that this run has stored or stored into. */
  private final Set<LuaValue> leftovers = Lua.identitySet();

  private final Supplier<String> runningFile;

  public StoreLog(Supplier<String> runningFile) {
    this.runningFile = runningFile;
  }

  /** Notes that the scripts are about to run, with the definitions that they have made so far. */
  public void startRun(DefinitionIndex earlier) {
    leftovers.clear();
    earlier.all().stream()
        .filter(each -> !each.permanent)
        .forEach(each -> leftovers.add(each.value));
  }

  /** Whether an earlier run of the scripts made the value, and the latest has left it alone. */
  boolean isLeftover(LuaValue value) {
    return leftovers.contains(value);
  }

  @Override
  public void stored(LuaTable table, LuaValue key, LuaValue value, @Nullable String localName) {
    leftovers.remove(table);
    leftovers.remove(value);
    if (value != table && !Tables.isReference(key)) {
      Home home =
          homes.computeIfAbsent(
              value, unused -> new Home(new ArrayList<>(1), localName, runningFile.get()));
      if (home.stores.size() < MAX_STORES) {
        home.stores.add(new Store(new WeakReference<>(table), key));
      }
    }
  }

  /** Notes what the running file returns as that module. */
  public void returned(LuaValue module, LuaValue value) {
    if (Tables.isReference(value)) {
      Home home = homes.get(value);
      boolean madeHere =
          home == null || (home.local != null && home.file.equals(runningFile.get()));
      if (returnedBy.computeIfAbsent(value, unused -> module).raweq(module) && madeHere) {
        aliasModules.remove(module);
      } else {
        aliasModules.add(module);
      }
    }
  }

  Rank ofModule(LuaValue module) {
    return aliasModules.contains(module) ? Rank.ALIAS : Rank.MODULE;
  }

  /** How many stores of the value came before that one, or -1 if it is not among the first. */
  int turn(LuaTable table, LuaValue key, LuaValue value) {
    Home home = homes.get(value);
    for (int i = 0; home != null && i < home.stores.size(); i++) {
      if (home.stores.get(i).isAt(table, key)) {
        return i;
      }
    }
    return -1;
  }

  Rank ofEntry(LuaTable table, LuaValue key, LuaValue value) {
    Home home = homes.get(value);
    if (home == null
        || (key instanceof LuaString && LuaText.toJava(key).equalsIgnoreCase(home.local))) {
      return Rank.HOME;
    }
    if (!home.stores.get(0).isAt(table, key)) {
      return Rank.ALIAS;
    }
    return home.local == null ? Rank.HOME : Rank.FIRST_STORE;
  }

  Rank ofLocal(String name, LuaValue value) {
    Home home = homes.get(value);
    return home == null || name.equals(home.local) ? Rank.LOCAL : Rank.ALIAS;
  }

  /** For a metatable, or a declaration's argument: a local that keeps the value names it better. */
  Rank ofArgument(LuaValue value) {
    return homes.containsKey(value) ? Rank.ALIAS : Rank.FIRST_STORE;
  }
}
