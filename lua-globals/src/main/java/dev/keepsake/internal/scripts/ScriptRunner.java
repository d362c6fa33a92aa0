package dev.keepsake.internal.scripts;

import dev.keepsake.KeepsakeException;
import dev.keepsake.ScriptSource;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/** Runs a game's scripts, and lets {@code require} find them. Each file runs once in each run. */
public final class ScriptRunner {
  private final Vm vm;
  private final ScriptSource source;
  private final LuaTable loaded;

  /** The modules that the libraries and the game's Java side supplied. */
  private final Set<LuaValue> hostModules = new HashSet<>();

  private final Set<LuaValue> chunkNames = new HashSet<>();

  /** By file, what it returned; nil while it runs. A file can be required under several names. */
  private Map<String, LuaValue> results = new HashMap<>();

  private final BiConsumer<LuaValue, LuaValue> returned;
  private String runningFile = "";

  /**
   * Prepares to run the scripts.
   *
   * @param returned hears a module's name and its result, while its file still counts as running
   */
  public ScriptRunner(Vm vm, ScriptSource source, BiConsumer<LuaValue, LuaValue> returned) {
    this.returned = returned;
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

  /** By name, what the scripts' modules returned. */
  public LuaTable modules() {
    LuaTable modules = new LuaTable();
    Tables.forEach(
        loaded,
        (name, value) -> {
          if (!hostModules.contains(name) || vm.globals().rawget(name) != value) {
            modules.rawset(name, value);
          }
        });
    return modules;
  }

  /** The innermost file whose top level is running, or no text. */
  public String runningFile() {
    return runningFile;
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
    Map<String, LuaValue> before = results;
    results = new HashMap<>();
    return () -> results = before;
  }

  public void run() {
    try {
      for (String file : source.entryPoints()) {
        if (!results.containsKey(nameAsRun(file))) {
          byte[] text = source.read(file).orElseThrow(() -> new IOException(file + " is missing"));
          LuaValue module = LuaText.of(file.replaceFirst("(?i)\\.lua$", "").replace('/', '.'));
          LuaValue result = run(file, text, module);
          if (Tables.isReference(result) && loaded.rawget(module).isnil()) {
            loaded.rawset(module, result);
          }
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw unreadable("the scripts", e);
    }
  }

  private LuaValue run(String file, byte[] text, LuaValue module) {
    LuaValue chunk = vm.load(text, file);
    chunkNames.add(chunk.checkclosure().p.source);
    results.put(file, LuaValue.NIL);
    boolean finished = false;
    String outer = runningFile;
    runningFile = file;
    try {
      LuaValue result = chunk.call(module);
      results.put(file, result);
      returned.accept(module, result);
      finished = true;
      return result;
    } finally {
      runningFile = outer;
      if (!finished) {
        results.remove(file);
      }
    }
  }

  private Varargs search(Varargs arguments) {
    LuaValue module = arguments.checkstring(1);
    String stem = LuaText.toJava(module).replaceAll("[./\\\\]+", "/").replaceFirst("^/", "");
    StringBuilder tried = new StringBuilder();
    for (String file : List.of(stem + ".lua", stem + "/init.lua")) {
      try {
        byte[] text = source.read(file).orElse(null);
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
    return LuaText.of(tried.toString());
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
    return source instanceof FolderScripts folder
        ? folder.isSameFile(name, other)
        : Arrays.equals(source.read(name).orElse(null), source.read(other).orElse(null));
  }

  private static KeepsakeException unreadable(String what, Exception e) {
    return new KeepsakeException(
        "Cannot read " + what + ": " + e + ".\nCheck the files and their permissions.", e);
  }
}
