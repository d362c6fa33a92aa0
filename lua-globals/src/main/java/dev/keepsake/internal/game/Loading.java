package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.definitions.Roots;
import dev.keepsake.internal.definitions.StoreLog;
import dev.keepsake.internal.definitions.Survey;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Lua;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** The time in which the scripts load, and the definitions that it leaves. */
public final class Loading {
  static final String VERSION = "SavegameVersion";
  static final String FIRST_LOAD = "FirstLoad";

  /** Tables of Keepsake's that collect declarations. A script that replaced one would lose them. */
  final Map<String, LuaValue> collectors = new LinkedHashMap<>();

  /** Names that are permanent in every game. */
  final Map<String, LuaValue> predefined = new LinkedHashMap<>();

  final StoreLog homes;

  private final Engine engine;

  private boolean loading = true;
  private boolean running;
  private boolean announcingReload;
  private Map<String, LuaValue> formerVariables = Map.of();
  private DefinitionIndex index = DefinitionIndex.EMPTY;

  private ScriptValues scriptValues = ScriptValues.NONE;

  /** {@code PersistableGlobals} as the scripts left it. */
  private LuaTable scriptPersistable = new LuaTable();

  Loading(Engine engine) {
    this.engine = engine;
    this.homes = new StoreLog(() -> engine.scripts.runningFile());
  }

  public boolean isLoading() {
    return loading;
  }

  /** Whether the game's own files are running, as opposed to a driver after them. */
  public boolean scriptsAreRunning() {
    return running;
  }

  /**
   * Whether the next reload runs the present code again: the scripts, or a handler of ReloadLua.
   */
  public boolean willRunAgain() {
    return running || announcingReload;
  }

  void announceReload(LuaValue report) {
    boolean outer = announcingReload;
    announcingReload = true;
    try {
      engine.messages.send("ReloadLua", report);
    } finally {
      announcingReload = outer;
    }
  }

  boolean wasVariable(String name) {
    return formerVariables.containsKey(name);
  }

  public DefinitionIndex index() {
    return index;
  }

  /** The value that the scripts gave a global. */
  public LuaValue scriptValue(String name) {
    return scriptValues.get(name);
  }

  LuaTable scriptPersistable() {
    return scriptPersistable;
  }

  /** Takes {@code PersistableGlobals} as it stands for the scripts' doing, and not play's. */
  void notePersistable() {
    scriptPersistable = copyOf(engine.variables.persistable);
  }

  /** Runs the scripts for the first time. They count as loading until {@link #finish}. */
  public void start() {
    for (String library : NamePolicy.LIBRARIES) {
      predefined.put(library, engine.globals.rawget(library));
    }
    engine.scripts.keepLoadedModules();
    engine.variables.set(FIRST_LOAD, LuaValue.TRUE);
    runScripts(false);
    engine.variables.set(FIRST_LOAD, LuaValue.FALSE);
  }

  /**
   * Runs the scripts again.
   *
   * @param variables the values of the variables until now
   */
  void runAgain(Map<String, LuaValue> variables) {
    boolean wasLoading = loading;
    loading = true;
    formerVariables = variables;
    try {
      engine.exclusively("while the scripts reload", () -> runScripts(true));
    } finally {
      loading = wasLoading;
      formerVariables = Map.of();
    }
  }

  private void runScripts(boolean reloading) {
    engine.extensions.forEach(extension -> extension.beforeScripts(reloading));
    running = true;
    homes.startRun(index);
    engine.vm.listenToStores(homes);
    try {
      engine.scripts.run();
    } finally {
      engine.vm.listenToStores(null);
      running = false;
    }
    collectors.forEach(this::requireInPlace);
    version();
    notePersistable();
    scriptValues = new ScriptValues(engine, scriptValues, formerVariables);
    engine.extensions.forEach(extension -> extension.afterScripts(reloading));
  }

  private void requireInPlace(String name, LuaValue table) {
    if (engine.variables.get(name) != table) {
      throw new KeepsakeException(
          "The scripts replaced "
              + name
              + ", so what they put in it would be ignored.\nSet its fields one by one, as in "
              + name
              + ".Name = ...");
    }
  }

  /** The scripts' {@code SavegameVersion}. */
  public long version() {
    LuaValue version = engine.variables.get(VERSION);
    if (!version.isnil()
        && !(version instanceof LuaNumber && version.islong() && version.tolong() >= 0)) {
      throw Lua.wrongType(VERSION, "a whole number from 0 up", version);
    }
    return version.tolong();
  }

  /** Why a save is too new for these scripts, as a clause, or null if it is not. */
  @Nullable String tooNew(SaveHeader save) {
    return save.savegameVersion() <= version()
        ? null
        : "the save has SavegameVersion "
            + save.savegameVersion()
            + ", and these scripts have "
            + version();
  }

  /** Ends the first load, if it has not ended: what exists now is the definitions. */
  public void finish() {
    surveySoFar();
    loading = false;
  }

  /** While the first load lasts, takes what exists now as the definitions. */
  void surveySoFar() {
    if (loading) {
      survey(value -> false, Set.of());
    }
  }

  /**
   * Finds the definitions.
   *
   * @param changed the definitions that play had changed before this run of the scripts
   */
  void survey(Predicate<LuaValue> madeInPlay, Set<LuaValue> changed) {
    Predicate<LuaValue> excluded =
        value -> madeInPlay.test(value) || engine.codecs.isBuiltIn(value);
    index =
        new Survey(engine.offered, homes, excluded, scriptValues::contents).index(roots(), changed);
  }

  private Roots roots() {
    Program program = engine.program;
    Map<String, LuaValue> permanents = new LinkedHashMap<>(predefined);
    permanents.putAll(values(program.permanents));
    Map<String, LuaValue> initials = new LinkedHashMap<>();
    Map<String, LuaValue> metatables = new LinkedHashMap<>();
    for (Declaration<LuaValue> variable : program.variables.all()) {
      initials.put(variable.name(), variable.initial());
      if (variable.metatable() != null) {
        metatables.put(variable.name(), variable.metatable());
      }
    }
    engine.variables.plainGlobals().forEach(name -> initials.put(name, scriptValue(name)));
    LuaTable unsaved = copyOf(engine.globals);
    engine.variables.all().keySet().forEach(name -> unsaved.rawset(LuaText.of(name), LuaValue.NIL));
    return new Roots(
        permanents,
        engine.globals,
        unsaved,
        engine.scripts.modules(),
        initials,
        metatables,
        program.handlers,
        values(program.fixups));
  }

  private static Map<String, LuaValue> values(Map<String, Program.Given> given) {
    Map<String, LuaValue> values = new LinkedHashMap<>();
    given.forEach((name, each) -> values.put(name, each.value()));
    return values;
  }

  private static LuaTable copyOf(LuaTable table) {
    LuaTable copy = new LuaTable();
    Tables.forEach(table, copy::rawset);
    return copy;
  }

  /** Returns what puts this back as it is now, after a reload that fails. */
  Runnable checkpoint() {
    DefinitionIndex indexThen = index;
    ScriptValues valuesThen = scriptValues;
    LuaTable persistableThen = scriptPersistable;
    return () -> {
      index = indexThen;
      scriptValues = valuesThen;
      scriptPersistable = persistableThen;
    };
  }
}
