package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.definitions.Roots;
import dev.keepsake.internal.definitions.StoreLog;
import dev.keepsake.internal.definitions.Survey;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** Runs the scripts, and finds the definitions that they leave. */
public final class Loading {
  static final String VERSION = "SavegameVersion";
  static final String FIRST_LOAD = "FirstLoad";

  /** Tables of Keepsake's that collect declarations. A script that replaced one would lose them. */
  final Map<String, LuaValue> collectors = new LinkedHashMap<>();

  /** Names that are permanent in every game. */
  final Map<String, LuaValue> predefined = new LinkedHashMap<>();

  final List<Extension> extensions = new ArrayList<>();
  final ScriptRunner scripts;

  /** {@code PersistableGlobals} as the scripts left it. */
  LuaTable scriptPersistable = new LuaTable();

  private final StoreLog stores = new StoreLog(this::runningFile);
  private final Vm vm;
  private final Phase phase;
  private final Variables variables;
  private final Declarations declarations;
  private final Messages messages;
  private final LiveDefinitions definitions;

  Loading(
      ScriptSource source,
      Vm vm,
      Phase phase,
      Variables variables,
      Declarations declarations,
      Messages messages,
      LiveDefinitions definitions) {
    scripts = new ScriptRunner(vm, source, stores::returned);
    this.vm = vm;
    this.phase = phase;
    this.variables = variables;
    this.declarations = declarations;
    this.messages = messages;
    this.definitions = definitions;
  }

  private String runningFile() {
    return scripts.runningFile();
  }

  /** Takes {@code PersistableGlobals} as it stands for the scripts' doing, and not play's. */
  void notePersistable() {
    scriptPersistable = copyOf(variables.persistable);
  }

  /** Runs the scripts for the first time. They count as loading until {@link #finish}. */
  public void start() {
    for (String library : NamePolicy.LIBRARIES) {
      predefined.put(library, variables.get(library));
    }
    scripts.keepLoadedModules();
    variables.set(FIRST_LOAD, LuaValue.TRUE);
    runScripts(false);
    variables.set(FIRST_LOAD, LuaValue.FALSE);
  }

  /** Runs the scripts again, given the values of the variables until now. */
  void runAgain(Map<String, LuaValue> values) {
    boolean wasLoading = phase.loading;
    phase.loading = true;
    variables.beforeReload = values;
    try {
      phase.exclusively("while the scripts reload", () -> runScripts(true));
    } finally {
      phase.loading = wasLoading;
      variables.beforeReload = Map.of();
    }
  }

  private void runScripts(boolean reloading) {
    extensions.forEach(extension -> extension.beforeScripts(reloading));
    phase.scriptsAreRunning = true;
    stores.startRun(definitions.index);
    vm.listenToStores(stores);
    try {
      scripts.run();
    } finally {
      vm.listenToStores(null);
      phase.scriptsAreRunning = false;
    }
    collectors.forEach(this::requireInPlace);
    version();
    notePersistable();
    definitions.scriptValues = new ScriptValues(vm.globals(), variables, definitions.scriptValues);
    extensions.forEach(extension -> extension.afterScripts(reloading));
  }

  private void requireInPlace(String name, LuaValue table) {
    if (variables.get(name) != table) {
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
    LuaValue version = variables.get(VERSION);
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
    phase.loading = false;
  }

  /** While the first load lasts, takes what exists now as the definitions. */
  void surveySoFar() {
    if (phase.loading) {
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
        value -> madeInPlay.test(value) || definitions.codecs.isBuiltIn(value);
    definitions.index =
        new Survey(definitions.policy, stores, excluded, definitions.scriptValues::contents)
            .index(roots(), changed);
  }

  private Roots roots() {

    Map<String, LuaValue> permanents = new LinkedHashMap<>(predefined);
    permanents.putAll(Declarations.values(declarations.permanents));
    Map<String, LuaValue> initials = new LinkedHashMap<>();
    Map<String, LuaValue> metatables = new LinkedHashMap<>();
    for (Declaration<LuaValue> variable : variables.lifetimes.declared()) {
      initials.put(variable.name(), variable.initial());
      if (variable.metatable() != null) {
        metatables.put(variable.name(), variable.metatable());
      }
    }
    variables
        .plainGlobals()
        .forEach(name -> initials.put(name, definitions.scriptValues.get(name)));
    LuaTable unsaved = copyOf(vm.globals());
    variables.all().keySet().forEach(name -> unsaved.rawset(LuaText.of(name), LuaValue.NIL));
    return new Roots(
        permanents,
        vm.globals(),
        unsaved,
        scripts.modules(),
        initials,
        metatables,
        messages.handlers,
        Declarations.values(declarations.fixups));
  }

  private static LuaTable copyOf(LuaTable table) {
    LuaTable copy = new LuaTable();
    Tables.forEach(table, copy::rawset);
    return copy;
  }
}
