package dev.keepsake.internal.definitions;

import dev.keepsake.internal.definitions.Edge.Rank;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.StoreListener;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Where the scripts first stored each value. Once they have run, {@code Plans.Attack} and {@code
 * Default} look alike; only the order of the stores tells the definition from its alias.
 */
public final class Homes implements StoreListener {
  private record Home(WeakReference<LuaTable> table, LuaValue key, @Nullable String local) {}

  private final Map<LuaValue, Home> homes = new WeakHashMap<>();

  @Override
  public void stored(LuaTable table, LuaValue key, LuaValue value, @Nullable String localName) {
    if (value != table && !Tables.isReference(key) && !homes.containsKey(value)) {
      homes.put(value, new Home(new WeakReference<>(table), key, localName));
    }
  }

  Rank ofEntry(LuaTable table, LuaValue key, LuaValue value) {
    Home home = homes.get(value);
    if (home == null
        || (key instanceof LuaString && LuaText.toJava(key).equalsIgnoreCase(home.local))) {
      return Rank.HOME;
    }
    // A list may have been sorted, or had items inserted, since.
    boolean sameKey = Tables.same(home.key, key) || (key.isinttype() && home.key.isinttype());
    if (home.table.get() != table || !sameKey) {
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
