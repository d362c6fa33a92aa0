package dev.keepsake.internal.definitions;

import dev.keepsake.internal.definitions.Edge.Rank;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.StoreListener;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/**
 * Where the scripts first stored each value, and which file made it. Once they have run, {@code
 * Plans.Attack} and {@code Default} look alike; only the order of the stores tells the definition
 * from its alias.
 */
public final class StoreLog implements StoreListener {
  /** How many of a value's stores are remembered. */
  private static final int MAX_STORES = 8;

  private record Store(WeakReference<LuaTable> table, LuaValue key, boolean spelled) {
    /** A list may have been sorted, or had items inserted, since. */
    boolean isAt(LuaTable owner, LuaValue at) {
      return table.get() == owner && (Tables.same(key, at) || (key.isinttype() && at.isinttype()));
    }
  }

  /** What is known of one value. */
  private static final class Home {
    final List<Store> stores = new ArrayList<>(1);

    /** The file that was running when the value was first seen. */
    final @Nullable ScriptFile file;

    /** The local that its first store read it from. */
    @Nullable String local;

    /** The first module that returned it. */
    @Nullable LuaValue module;

    boolean idIsSpelled;

    Home(@Nullable ScriptFile file) {
      this.file = file;
    }
  }

  private final Map<LuaValue, Home> homes = new WeakHashMap<>();

  /**
   * By Java object. A {@code WeakHashMap} would call the object's {@code equals}, so this holds
   * them strongly, and the next run drops those that are no definitions.
   */
  private final Map<Object, Home> homesOfObjects = new IdentityHashMap<>();

  /** By file and name, how many values were first stored from a local. */
  private final Map<List<Object>, Integer> storedFromLocal = new HashMap<>();

  /** The modules that only pass on what was made elsewhere. */
  private final Set<LuaValue> aliasModules = new HashSet<>();

  /** How many times the scripts have started to run. */
  int run;

  private final Supplier<@Nullable ScriptFile> runningFile;

  /** While a module runs in play, the tables and functions that it has made. */
  private @Nullable Set<LuaValue> madeLate;

  public StoreLog(Supplier<@Nullable ScriptFile> runningFile) {
    this.runningFile = runningFile;
  }

  /** Notes that the scripts are about to run, and what exists without them. */
  public void startRun(DefinitionIndex earlier, LuaTable globals) {
    run++;
    storedFromLocal.clear();
    homesOfObjects.keySet().retainAll(earlier.elsewhere.keySet());

    if (earlier.all().isEmpty()) {
      References.forEach(
          globals,
          Moment.NOW,
          (kind, key, field, library) -> {
            home(library);
            References.forEach(
                library, Moment.NOW, (innerKind, name, place, member) -> home(member));
          });
    }
  }

  /** Starts to note what is made, and returns the set that takes it. */
  public Set<LuaValue> startLateRun() {
    madeLate = Lua.identitySet();
    return madeLate;
  }

  public void endLateRun() {
    madeLate = null;
  }

  /** Whether the latest run of the scripts has left an earlier one's definition alone. */
  boolean isLeftover(@Nullable Definition earlier) {
    return earlier != null
        && earlier.index.stores == this
        && earlier.index.run != run
        && !earlier.permanent
        && earlier.storedInRun != run;
  }

  private void touch(LuaValue value) {
    if (Tables.ownerOf(value) instanceof Definition earlier) {
      earlier.storedInRun = run;
    }
  }

  boolean isStoredTwice(LuaValue value) {
    return storesOf(value).size() > 1;
  }

  private Home home(LuaValue value) {
    return value instanceof LuaUserdata
        ? homesOfObjects.computeIfAbsent(
            Tables.identity(value), unused -> new Home(runningFile.get()))
        : homes.computeIfAbsent(value, unused -> new Home(runningFile.get()));
  }

  private @Nullable Home known(LuaValue value) {
    return value instanceof LuaUserdata
        ? homesOfObjects.get(Tables.identity(value))
        : homes.get(value);
  }

  @Override
  public void made(LuaValue value) {
    if (madeLate != null) {
      madeLate.add(value);
    }
  }

  @Override
  public void stored(
      LuaTable table, LuaValue key, LuaValue value, @Nullable String localName, boolean spelled) {
    touch(table);
    touch(value);
    Home home = home(value);
    if (value != table && !Tables.isReference(key) && home.stores.size() < MAX_STORES) {
      if (home.stores.isEmpty() && localName != null && home.file != null) {
        home.local = localName;
        storedFromLocal.merge(List.of(home.file, localName), 1, Integer::sum);
      }
      home.stores.add(new Store(new WeakReference<>(table), key, spelled));
    }
  }

  @Override
  public void numbered(LuaTable table, boolean spelled) {
    home(table).idIsSpelled = spelled;
  }

  /** Notes what the running file returns as that module, and what its locals then hold. */
  public void returned(LuaValue module, LuaValue value, Collection<UpValue> locals) {
    locals.stream().map(UpValue::getValue).filter(Tables::isReference).forEach(this::home);
    if (Tables.isReference(value)) {
      Home home = home(value);
      home.module = Objects.requireNonNullElse(home.module, module);
      boolean madeHere =
          home.stores.isEmpty() || (home.local != null && home.file == runningFile.get());
      if (home.module.raweq(module) && madeHere) {
        aliasModules.remove(module);
      } else {
        aliasModules.add(module);
      }
    }
  }

  /** The file that made a value, or {@code otherwise} if it has not been seen. */
  @Nullable ScriptFile fileOf(LuaValue value, @Nullable ScriptFile otherwise) {
    Home home = known(value);
    return home == null ? otherwise : home.file;
  }

  private List<Store> storesOf(LuaValue value) {
    Home home = known(value);
    return home == null ? List.of() : home.stores;
  }

  boolean isKeySpelled(LuaTable table, LuaValue key, LuaValue value) {
    return storesOf(value).stream()
        .anyMatch(
            store -> store.spelled && store.table.get() == table && Tables.same(store.key, key));
  }

  boolean isIdSpelled(LuaValue item) {
    Home home = known(item);
    return home != null && home.idIsSpelled;
  }

  Rank ofModule(LuaValue module) {
    return aliasModules.contains(module) ? Rank.ALIAS : Rank.MODULE;
  }

  /** How many stores of the value came before that one, or -1 if it is not among the first. */
  int turn(LuaTable table, LuaValue key, LuaValue value) {
    List<Store> stores = storesOf(value);
    for (int i = 0; i < stores.size(); i++) {
      if (stores.get(i).isAt(table, key)) {
        return i;
      }
    }
    return -1;
  }

  Rank ofEntry(LuaTable table, LuaValue key, LuaValue value) {
    Home home = known(value);
    if (home == null
        || home.stores.isEmpty()
        || (key instanceof LuaString && key.tojstring().equalsIgnoreCase(home.local))) {
      return Rank.HOME;
    } else if (!home.stores.get(0).isAt(table, key)) {
      return Rank.ALIAS;
    }
    return home.local == null ? Rank.HOME : Rank.FIRST_STORE;
  }

  /**
   * Whether a value was made in the local of that name. One that a loop filled again and again ends
   * up with whatever came last, so it is no more than an alias.
   */
  boolean isMadeIn(String local, @Nullable ScriptFile file, LuaValue value) {
    Home home = known(value);
    if (home == null || home.file == null) {
      return home == null || home.stores.isEmpty();
    }
    return (file == null || home.file.name.equals(file.name))
        && (home.stores.isEmpty()
            || (local.equals(home.local)
                && (file == null
                    || storedFromLocal.getOrDefault(List.of(home.file, local), 0) <= 1)));
  }

  /** For a field of a Java object. */
  Rank ofField(LuaValue value) {
    return storesOf(value).isEmpty() ? Rank.HOME : Rank.ALIAS;
  }

  /** For a metatable, or a declaration's argument: a local that keeps the value names it better. */
  Rank ofArgument(LuaValue value) {
    return storesOf(value).isEmpty() ? Rank.FIRST_STORE : Rank.ALIAS;
  }
}
