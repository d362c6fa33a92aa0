package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.definitions.Rebase;
import dev.keepsake.internal.definitions.Roots;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.definitions.StoreLog;
import dev.keepsake.internal.definitions.Survey;
import dev.keepsake.internal.scripts.ScriptRunner;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.Vm;
import dev.keepsake.runtime.spi.Permissions;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.WrappedObjects;

/** Runs the scripts, and finds the definitions that they leave. */
public final class Loading implements ScriptRunner.Listener {
  static final String VERSION = "SavegameVersion";
  static final String FIRST_LOAD = "FirstLoad";

  /** A module that play has required, while its top level runs. */
  private record LateRun(
      ScriptFile file,
      Rebase rebase,
      Set<LuaValue> made,
      Predicate<Object> wrappedBefore,
      Set<ScriptFile> before) {}

  /** Tables of Keepsake's that collect declarations. A script that replaced one would lose them. */
  final Map<String, LuaValue> collectors = new LinkedHashMap<>();

  /** Names that are permanent in every game. */
  final Map<String, LuaValue> predefined = new LinkedHashMap<>();

  final List<Extension> extensions = new ArrayList<>();
  final ScriptRunner scripts;

  /** {@code PersistableGlobals} as the scripts left it. */
  LuaTable scriptPersistable = new LuaTable();

  final StateMarks marks;
  final OptionalGlobals optional;

  /** Makes the limits on the scripts hold. A load does so even during their first run. */
  Runnable limitScripts = () -> {};

  /** Runs the mods. */
  Runnable runMods = () -> {};

  /** Gives the profile's variables that have none their values. */
  Runnable startProfile = () -> {};

  /** Whether a table is the profile's, and so no definition even if the scripts keep it. */
  Supplier<Predicate<LuaValue>> inProfile = () -> value -> false;

  private boolean modsArePending;
  private final StoreLog stores = new StoreLog(this::runningFile);
  private final Vm vm;
  private final Phase phase;
  private final Variables variables;
  private final Declarations declarations;
  private final Messages messages;
  private final LiveDefinitions definitions;
  private final UndeclaredGlobals undeclared;
  private long digest;
  private @Nullable LateRun lateRun;

  Loading(
      ScriptSource source,
      Vm vm,
      Phase phase,
      Variables variables,
      Declarations declarations,
      Messages messages,
      LiveDefinitions definitions,
      UndeclaredGlobals undeclared) {
    this.vm = vm;
    this.phase = phase;
    this.variables = variables;
    this.declarations = declarations;
    this.messages = messages;
    this.definitions = definitions;
    this.undeclared = undeclared;
    scripts = new ScriptRunner(vm, source, this);
    marks =
        new StateMarks(
            phase,
            name ->
                Optional.ofNullable(runningFile())
                    .map(file -> scripts.localsOf(file).get(name))
                    .orElse(null));
    optional = new OptionalGlobals(vm.globals(), definitions.policy);
  }

  private @Nullable ScriptFile runningFile() {
    return scripts.runningFile();
  }

  /** Takes the globals that exist now as Lua's and Keepsake's. */
  public void reserveGlobals() {
    declarations.reserveGlobals(optional::has);
  }

  void drewRandomNumber() {
    ScriptFile file = runningFile();
    if (file != null && (phase.loading || phase.moduleIsLoading)) {
      file.random = true;
    }
  }

  /** Takes {@code PersistableGlobals} as it stands for the scripts' doing, and not play's. */
  void notePersistable() {
    scriptPersistable = Lua.copyOf(variables.persistable);
  }

  /** Runs the scripts for the first time. They count as loading until {@link #finish}. */
  public void start(Permissions permissions, boolean withMods) {
    limitScripts = vm.limitScripts(permissions, withMods);
    for (String library : NamePolicy.LIBRARIES) {
      if (variables.get(library).istable()) {
        predefined.put(library, variables.get(library));
      }
    }
    if (!vm.itemIterator().isnil()) {
      predefined.put(PathSyntax.part("keepsake", "ipairs"), vm.itemIterator());
    }
    scripts.keepLoadedModules();
    variables.set(FIRST_LOAD, LuaValue.TRUE);
    runScripts(false);
    variables.set(FIRST_LOAD, LuaValue.FALSE);
    limitScripts.run();
    startProfile.run();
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
    stores.startRun(definitions.index, vm.globals());
    modsArePending = true;
    try {
      scripts.run();
      runPendingMods();
    } finally {
      modsArePending = false;
      phase.scriptsAreRunning = false;
    }
    collectors.forEach(this::requireInPlace);
    version();
    notePersistable();
    definitions.scriptValues = new ScriptValues(vm.globals(), variables, definitions.scriptValues);
    extensions.forEach(extension -> extension.afterScripts(reloading));
    takeDigest();
  }

  /** A script that starts a game from its top level has the mods run before that. */
  private void runPendingMods() {
    if (modsArePending) {
      modsArePending = false;
      runMods.run();
    }
  }

  private void takeDigest() {
    digest = 0;
    scripts.files().stream()
        .filter(file -> !file.late)
        .forEach(file -> digest = Digests.mix(digest, file.digest()));
    extensions.forEach(extension -> digest = Digests.mix(digest, extension.digest()));
  }

  @Override
  public boolean isLate() {
    return !phase.scriptsAreRunning || !phase.loading;
  }

  @Override
  public void starting(ScriptFile file) {
    if (file.mod.isEmpty()) {
      optional.yieldTo(file.code);
    }
    if (!phase.loading && lateRun == null) {
      definitions.finishWalk.run();
      lateRun =
          new LateRun(
              file,
              new Rebase(definitions.index),
              stores.startLateRun(),
              WrappedObjects.soFar(),
              Set.copyOf(scripts.files()));
      phase.moduleIsLoading = true;
    }
    vm.listenToStores(stores);
  }

  @Override
  public void returned(LuaValue module, LuaValue result, Collection<UpValue> locals) {
    stores.returned(module, result, locals);
  }

  @Override
  public void ended(ScriptFile file) {
    if (lateRun != null && lateRun.file == file) {
      endLateRun();
    } else if (runningFile() == null) {
      vm.listenToStores(null);
    }
  }

  /** Adds what the module has made so far to the definitions. What it does after that is play. */
  private void endLateRun() {
    LateRun run = lateRun;
    if (run == null) {
      return;
    }
    lateRun = null;
    phase.moduleIsLoading = false;
    vm.listenToStores(null);
    stores.endLateRun();
    undeclared.settle(false);
    Roots roots = roots();
    roots.files.keySet().removeAll(run.before);
    Predicate<LuaValue> madeInPlay =
        value ->
            (value.istable() || value.isclosure())
                ? !run.made.contains(value)
                : definitions.objects.isSavable(value)
                    && (!definitions.objects.hasContents(value)
                        || run.wrappedBefore.test(Tables.identity(value)));
    new Survey(definitions.index, definitions.policy, excluding(madeInPlay), this::contentsOf)
        .run(roots, run.rebase.absorb(run.file));
  }

  private void requireInPlace(String name, LuaValue table) {
    if (variables.get(name) != table) {
      throw replaced(name);
    }
  }

  static KeepsakeException replaced(String name) {
    return new KeepsakeException(
        "The scripts replaced "
            + name
            + ", so what they put in it would be ignored.\nSet its fields one by one, as in "
            + name
            + ".Name = ...");
  }

  /** The scripts' {@code SavegameVersion}. */
  long version() {
    return version(variables.get(VERSION));
  }

  static long version(LuaValue version) {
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

  /**
   * Ends the first load, or a module's, if it has not ended: what exists now is the definitions.
   */
  void finish() {
    runPendingMods();
    if (phase.loading) {
      startProfile.run();
    }
    surveySoFar();
    phase.loading = false;
  }

  /** While the scripts load, takes what exists now as the definitions. */
  void surveySoFar() {
    endLateRun();
    if (phase.loading) {
      if (phase.scriptsAreRunning) {
        takeDigest();
      }
      vm.listenToStores(null);
      survey(inProfile.get(), this::contentsOf);
    }
  }

  /** Finds the definitions, given the scripts' contents of each table and local. */
  void survey(Predicate<LuaValue> madeInPlay, Function<Object, TableImage> scriptContents) {
    undeclared.settle(true);
    DefinitionIndex index = new DefinitionIndex(stores, definitions.objects, vm::where, digest);
    new Survey(index, definitions.policy, excluding(madeInPlay), scriptContents)
        .run(roots(), List.of());
    definitions.index = index;
  }

  private Predicate<LuaValue> excluding(Predicate<LuaValue> madeInPlay) {
    return madeInPlay.or(definitions.codecs::isBuiltIn);
  }

  /** The contents of a table, a local or a Java object that play has not written. */
  TableImage contentsOf(Object holder) {
    if (holder instanceof LuaUserdata object) {
      return definitions.objects.imageOf(object, null);
    }
    return holder instanceof UpValue local
        ? Definition.holding(local.getValue())
        : definitions.scriptValues.contents((LuaTable) holder);
  }

  private Roots roots() {
    Roots roots = new Roots();
    roots.permanents.putAll(predefined);
    roots.permanents.putAll(Declarations.values(declarations.permanents));
    roots.transients.addAll(predefined.values());
    for (Declaration<LuaValue> variable : variables.lifetimes.declared()) {
      roots.initials.put(variable.name(), variable.initial());
      if (variable.metatable() != null) {
        roots.metatables.put(variable.name(), variable.metatable());
      }
    }
    roots.plainGlobals.addAll(variables.plainGlobals());
    variables
        .plainGlobals()
        .forEach(name -> roots.initials.put(name, definitions.scriptValues.get(name)));
    addEnvironment(roots, "", vm.globals());
    variables.mods.globals.forEach((mod, globals) -> addEnvironment(roots, mod, globals));
    Stream.of(variables.persistable.keys())
        .map(LuaValue::tojstring)
        .filter(variables::isExcluded)
        .forEach(roots.excludedGlobals::add);
    scripts.addModules(roots.modules);
    scripts.files().forEach(file -> roots.files.put(file, scripts.localsOf(file)));
    roots.handlers.putAll(messages.handlers);
    roots.fixups.putAll(Declarations.values(declarations.fixups));
    declarations.profileFixups.forEach(
        (name, fixup) -> roots.fixups.put("profile " + name, fixup.value()));
    marks.addTo(roots);
    return roots;
  }

  private void addEnvironment(Roots roots, String mod, LuaTable globals) {
    LuaTable unsaved = Lua.copyOf(globals);
    variables.all().keySet().stream()
        .filter(name -> variables.homeOf(name) == globals)
        .forEach(name -> unsaved.rawset(variables.keyOf(name), LuaValue.NIL));
    roots.environments.add(new Roots.Environment(mod, globals, unsaved));
  }
}
