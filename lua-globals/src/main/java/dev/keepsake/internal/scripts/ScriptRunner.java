package dev.keepsake.internal.scripts;

import dev.keepsake.KeepsakeException;
import dev.keepsake.ScriptSource;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.ChunkRun;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;

/** Runs a game's scripts, and lets {@code require} find them. Each file runs once in each run. */
public final class ScriptRunner {
  /** Hears of each file that runs. */
  public interface Listener {
    /** Whether a file that starts now is no part of the scripts' own start. */
    boolean isLate();

    /**
     * Called before the file is added to {@link #files}, which a background save may be reading.
     */
    void starting(ScriptFile file);

    /** Called while the file still counts as running. */
    void returned(LuaValue module, LuaValue result, Collection<UpValue> locals);

    /** Called whether or not it raised. */
    void ended(ScriptFile file);
  }

  /** A mod's files, and the globals that they run in. */
  private record Mod(FolderScripts files, LuaTable globals) {}

  private static final String MAIN = "main.lua";

  private final Vm vm;
  private final ScriptSource source;
  private final LuaTable loaded;

  /** By id. Outside a mod, its files and modules have the id before their names. */
  private Map<String, Mod> mods = new HashMap<>();

  /** The modules that the libraries and the game's Java side supplied. */
  private final Set<LuaValue> hostModules = new HashSet<>();

  private final Set<LuaValue> chunkNames = new HashSet<>();

  /** By file, what it returned; nil while it runs. A file can be required under several names. */
  private Map<String, LuaValue> results = new HashMap<>();

  private final Listener listener;

  /** The files of this run, in the order in which they started, each with its top-level locals. */
  private Map<ScriptFile, Supplier<Map<String, UpValue>>> files = new LinkedHashMap<>();

  private Map<ScriptFile, UpValue> environments = new HashMap<>();
  private @Nullable ScriptFile runningFile;
  private @Nullable String onlyEntryPoint;

  public ScriptRunner(Vm vm, ScriptSource source, Listener listener) {
    this.listener = listener;
    this.vm = vm;
    this.source = source;
    LuaValue library = vm.globals().rawget("package");
    loaded = library.istable() ? library.get("loaded").checktable() : new LuaTable();
    if (library.istable() && library.get("searchers") instanceof LuaTable searchers) {
      searchers.insert(Math.min(2, searchers.length() + 1), Lua.function("searcher", this::search));
    }
  }

  /** Takes the modules that are loaded now as the host's, which no reload runs again. */
  public void keepLoadedModules() {
    hostModules.addAll(List.of(loaded.keys()));
  }

  /** Adds, by name, what the scripts' modules returned. */
  public void addModules(LuaTable modules) {
    Tables.forEach(
        loaded,
        (name, value) -> {
          if (!hostModules.contains(name) || vm.globals().rawget(name) != value) {
            modules.rawset(name, value);
          }
        });
  }

  /** The innermost file whose top level is running, if any. */
  public @Nullable ScriptFile runningFile() {
    return runningFile;
  }

  public Set<ScriptFile> files() {
    return Collections.unmodifiableSet(files.keySet());
  }

  public Map<String, UpValue> localsOf(ScriptFile file) {
    return files.getOrDefault(file, Map::of).get();
  }

  /**
   * A file's {@code _ENV}. That of a file which has not run is the globals of its mod, or the
   * game's.
   */
  public UpValue environmentOf(@Nullable ScriptFile file, String mod) {
    return Objects.requireNonNullElseGet(
        environments.get(file),
        () ->
            UpValue.holding(
                mod.isEmpty() ? vm.globals() : Objects.requireNonNull(mods.get(mod)).globals));
  }

  private @Nullable Mod modOf(String file) {
    return mods.get(PathSyntax.modOf(file));
  }

  /** A mod that requires a script which the game has not run gets a copy of its own. */
  private Optional<byte[]> read(String file) throws IOException {
    Mod mod = modOf(file);
    Optional<byte[]> own =
        mod == null ? source.read(file) : mod.files.read(PathSyntax.withoutMod(file));
    return own.isPresent() || mod == null ? own : source.read(PathSyntax.withoutMod(file));
  }

  private LuaClosure compile(byte[] text, String file) {
    Mod mod = modOf(file);
    return mod == null
        ? vm.loadScript(text, file)
        : vm.loadForStranger(text, file, PathSyntax.modOf(file), mod.globals);
  }

  /**
   * Compiles each retired release's file of either name, the latest release first. It runs none.
   */
  public List<ScriptFile> retired(String name, String realName) {
    List<ScriptFile> found = new ArrayList<>();
    try {
      Mod mod = modOf(name);
      String id = mod == null ? "" : PathSyntax.modOf(name);
      ScriptSource files = mod == null ? source : mod.files;
      for (String release : files.retired()) {
        for (String file : new LinkedHashSet<>(List.of(realName, name))) {
          String path = release + "/" + (mod == null ? file : PathSyntax.withoutMod(file));
          byte[] text = file.contains("..") ? null : files.read(path).orElse(null);
          if (text != null) {
            ScriptFile retired =
                new ScriptFile(name, "", text, compile(text, PathSyntax.inMod(id, path)).p, false);
            retired.retiredAs = file;
            found.add(retired);
          }
        }
      }
      return found;
    } catch (IOException | UncheckedIOException e) {
      throw unreadable("the retired scripts", e);
    }
  }

  /** Whether a function comes from the scripts, as opposed to Java, a driver or a console. */
  public boolean made(LuaValue function) {
    return function instanceof LuaClosure closure && chunkNames.contains(closure.p.source);
  }

  /**
   * Forgets the modules of the last run, and returns what brings back this class's part of that.
   */
  public Runnable forget() {
    for (LuaValue name : loaded.keys()) {
      if (!hostModules.contains(name)) {
        loaded.rawset(name, LuaValue.NIL);
      }
    }
    Runnable undo = checkpoint();
    environments.clear();
    results.clear();
    files.clear();
    return undo;
  }

  /** Returns what puts this class's part back as it is now. */
  public Runnable checkpoint() {
    Map<String, LuaValue> resultsThen = new HashMap<>(results);
    Map<ScriptFile, Supplier<Map<String, UpValue>>> filesThen = new LinkedHashMap<>(files);
    Map<ScriptFile, UpValue> environmentsThen = new HashMap<>(environments);
    Map<String, Mod> modsThen = new HashMap<>(mods);
    return () -> {
      environments = environmentsThen;
      results = resultsThen;
      files = filesThen;
      mods = modsThen;
    };
  }

  public void run() {
    try {
      List<String> entryPoints = source.entryPoints();
      onlyEntryPoint = entryPoints.size() == 1 ? entryPoints.get(0) : null;
      runAll(entryPoints);
    } catch (IOException | UncheckedIOException e) {
      throw unreadable("the scripts", e);
    }
  }

  /** Runs a mod's scripts, if it has any. */
  public void runMod(String id, FolderScripts scripts, LuaTable globals) {
    mods.put(id, new Mod(scripts, globals));
    try {
      runAll(scripts.entryPointsIfAny().stream().map(file -> PathSyntax.inMod(id, file)).toList());
    } catch (IOException | UncheckedIOException e) {
      throw unreadable("its scripts", e);
    }
  }

  private void runAll(List<String> entryPoints) throws IOException {
    for (String file : entryPoints) {
      if (!results.containsKey(nameAsRun(file))) {
        byte[] text = read(file).orElseThrow(() -> new IOException(file + " is missing"));
        LuaValue module = LuaValue.valueOf(file.replaceFirst("(?i)\\.lua$", "").replace('/', '.'));
        run(file, text, module);
      }
    }
  }

  /** The name, outside a mod, of the module that it gets if it requires one. */
  public String moduleFor(String mod, String module) {
    Mod own = mods.get(mod);
    if (own == null || modOf(module) != null) {
      return module;
    }
    String name = PathSyntax.inMod(mod, module);
    try {
      for (String file : filesOf(module)) {
        if (own.files.read(file).isPresent()) {
          return name;
        }
      }
    } catch (IOException e) {
      throw unreadable(name, e);
    }
    return loaded.rawget(LuaValue.valueOf(name)).isnil()
            && !loaded.rawget(LuaValue.valueOf(module)).isnil()
        ? module
        : name;
  }

  private LuaValue run(String file, byte[] text, LuaValue module) {
    LuaClosure chunk = compile(text, file);
    chunkNames.add(chunk.p.source);
    ScriptFile script =
        new ScriptFile(nameInPaths(file), module.tojstring(), text, chunk.p, listener.isLate());
    ChunkRun run = new ChunkRun(chunk);
    boolean finished = false;
    ScriptFile outer = runningFile;
    runningFile = script;
    try {
      listener.starting(script);
      environments.put(script, chunk.upValues[0]);
      files.put(script, run::locals);
      results.put(file, LuaValue.NIL);
      LuaValue result =
          run.run(
              script.mod.isEmpty()
                  ? module
                  : LuaValue.valueOf(PathSyntax.withoutMod(script.module)));
      Map<String, UpValue> locals = run.locals();
      files.put(script, () -> locals);
      results.put(file, result);
      listener.returned(module, result, locals.values());
      if (Tables.isReference(result) && !loaded.rawget(module).istable()) {
        loaded.rawset(module, result);
      }
      finished = true;
      return result;
    } finally {
      runningFile = outer;
      if (!finished) {
        results.remove(file);
        files.remove(script);
      }
      listener.ended(script);
    }
  }

  /** A game of one file is often renamed from release to release. */
  private String nameInPaths(String file) {
    return file.equals(onlyEntryPoint)
        ? MAIN
        : file.equals(MAIN) && onlyEntryPoint != null ? "./" + MAIN : file;
  }

  private static List<String> filesOf(String module) {
    String stem = module.replaceAll("[./\\\\]+", "/").replaceFirst("^/", "");
    return List.of(stem + ".lua", stem + "/init.lua");
  }

  /** Compiles a module without running it. Empty if there is none, or it has a syntax error. */
  Optional<ScriptFile> peek(String module) {
    try {
      for (String file : filesOf(module)) {
        byte[] text = read(file).orElse(null);
        if (text != null) {
          return Optional.of(
              new ScriptFile(nameInPaths(file), module, text, compile(text, file).p, true));
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw unreadable(module, e);
    } catch (LuaError notLua) {
      return Optional.empty();
    }
  }

  /**
   * Does what {@code require} does for one of the game's scripts, whatever that global now is.
   * Returns nil if there is no such script.
   */
  public LuaValue require(String module) {
    LuaValue name = LuaValue.valueOf(module);
    if (search(name) instanceof LuaFunction loader && loaded.rawget(name).isnil()) {
      LuaValue result = loader.call();
      if (loaded.rawget(name).isnil()) {
        loaded.rawset(name, result.isnil() ? LuaValue.TRUE : result);
      }
    }
    return loaded.rawget(name);
  }

  private Varargs search(Varargs arguments) {
    LuaValue module = arguments.checkstring(1);

    StringBuilder tried = new StringBuilder();
    for (String file : filesOf(module.tojstring())) {
      try {
        byte[] text = read(file).orElse(null);
        if (text != null) {
          String name = nameAsRun(file);
          return Lua.function(
              "loader",
              unused -> results.containsKey(name) ? results.get(name) : run(name, text, module));
        }
      } catch (IOException e) {
        throw unreadable(file, e);
      }
      tried.append("\n\tno file '").append(file).append("' among the game's scripts");
    }
    return LuaValue.valueOf(tried.toString());
  }

  /** The name under which the file has run, which may differ in case, or else the given one. */
  private String nameAsRun(String file) throws IOException {
    if (!results.containsKey(file)) {
      for (String earlier : results.keySet()) {
        if (earlier.equalsIgnoreCase(file) && isSameFile(file, earlier)) {
          return earlier;
        }
      }
    }
    return file;
  }

  /** A game's own kind of archive shows nothing of a file but its bytes. */
  private boolean isSameFile(String name, String other) throws IOException {
    if (source instanceof FolderScripts folder && modOf(name) == null) {
      return folder.isSameFile(name, other);
    }
    return Arrays.equals(read(name).orElse(null), read(other).orElse(null));
  }

  private static KeepsakeException unreadable(String what, Exception e) {
    return new KeepsakeException(
        "Cannot read " + what + ": " + e + ".\nCheck the files and their permissions.", e);
  }
}
