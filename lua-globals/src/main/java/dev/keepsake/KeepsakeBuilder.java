package dev.keepsake;

import dev.keepsake.data.DataException;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.spi.StartupCheck;
import dev.keepsake.internal.data.DataSettings;
import dev.keepsake.internal.game.Parts;
import dev.keepsake.internal.game.Sections;
import dev.keepsake.internal.game.Settings;
import dev.keepsake.internal.objects.Registry;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.runtime.Vm;
import dev.keepsake.runtime.spi.Permissions;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.values.NamedValues;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;

/** Configures a {@link Keepsake}. Only the scripts are required. */
public final class KeepsakeBuilder {
  private @Nullable Supplier<ScriptSource> scripts;
  private @Nullable Supplier<ModFolder> mods;
  private @Nullable Globals globals;
  private SaveStore store = SaveStore.folder(Path.of("saves"));
  private SaveLimits limits = SaveLimits.DEFAULT;
  private Consumer<Notice> notices = KeepsakeBuilder::log;
  private Permissions permissions = Permissions.NONE;
  private @Nullable Long seed;
  private @Nullable NamedValues values;
  private @Nullable Path dataFolder;
  private final Map<String, Class<? extends Record>> dataTypes = new LinkedHashMap<>();
  private final Registry savable = new Registry();
  private final List<Variable<?>> variables = new ArrayList<>();
  private final Map<String, UserdataCodec<?>> codecs = new LinkedHashMap<>();
  private final Map<String, Sections.Registered<?>> sections = new LinkedHashMap<>();
  private final List<Consumer<Keepsake>> setUps = new ArrayList<>();

  KeepsakeBuilder() {}

  /**
   * A Lua file, or a folder: its {@code main.lua} if it has one, else every {@code .lua} file below
   * it in path order. The path may be in any file system, such as that of a zip.
   */
  public KeepsakeBuilder scripts(Path fileOrFolder) {
    scripts = () -> new FolderScripts(fileOrFolder, List.of());
    return this;
  }

  /** Scripts from the game's own kind of archive. */
  public KeepsakeBuilder scripts(ScriptSource source) {
    scripts = () -> source;
    return this;
  }

  /** As {@link #scripts(Path)}, for a file or folder of the class path, such as {@code "lua"}. */
  public KeepsakeBuilder scriptsFromClasspath(String resource) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Keepsake.class.getClassLoader());
    scripts = () -> FolderScripts.onClasspath(loader, resource);
    return this;
  }

  /** Loads each folder or zip below this one that has a {@code mod.json}, after the scripts. */
  public KeepsakeBuilder mods(Path folder) {
    mods = () -> ModFolder.open(folder, null);
    return this;
  }

  /** As {@link #mods(Path)}, but only the mods with these ids. */
  public KeepsakeBuilder mods(Path folder, Collection<String> ids) {
    List<String> only = List.copyOf(ids);
    mods = () -> ModFolder.open(folder, only);
    return this;
  }

  /** Runs the scripts in the game's own globals, in place of new ones with every library. */
  public KeepsakeBuilder globals(Globals globals) {
    this.globals = globals;
    return this;
  }

  /** The folder of the slots. The default is {@code saves} in the working folder. */
  public KeepsakeBuilder saves(Path folder) {
    return saves(SaveStore.folder(folder));
  }

  /** Keeps the slots in another store, such as {@link SaveStore#ofPlayer} or a database. */
  public KeepsakeBuilder saves(SaveStore store) {
    this.store = store;
    return this;
  }

  /** The largest save to write or load. The default is {@link SaveLimits#DEFAULT}. */
  public KeepsakeBuilder limits(SaveLimits limits) {
    this.limits = limits;
    return this;
  }

  /**
   * Lets the state hold objects of these classes, which are saved as their fields.
   *
   * @throws IllegalArgumentException if a load could not make one
   */
  public KeepsakeBuilder savable(Class<?>... types) {
    Stream.of(types).forEach(type -> savable(Savable.of(type)));
    return this;
  }

  /**
   * Lets the state hold objects of a class that has another name in saves, former names, or a
   * mapping.
   */
  public KeepsakeBuilder savable(Savable<?> type) {
    type.addTo(savable);
    return this;
  }

  /** {@code GameVar}, with a value that Java makes for each game. It makes the class savable. */
  public <T> Variable<T> gameVar(String name, Class<T> type, Supplier<? extends T> initial) {
    return declare(new Variable<>(Lifetime.GAME, name, type, initial));
  }

  /** {@code MapVar}, with a value that Java makes for each map. It makes the class savable. */
  public <T> Variable<T> mapVar(String name, Class<T> type, Supplier<? extends T> initial) {
    return declare(new Variable<>(Lifetime.MAP, name, type, initial));
  }

  /**
   * {@code ProfileVar}, with a value that Java makes for a new player. It makes the class savable.
   */
  public <T> Variable<T> profileVar(String name, Class<T> type, Supplier<? extends T> initial) {
    return declare(new Variable<>(Lifetime.PROFILE, name, type, initial));
  }

  private <T> Variable<T> declare(Variable<T> variable) {
    variables.add(variable);
    return variable;
  }

  /**
   * Saves userdata that wraps a {@code type} as bytes.
   *
   * @param name which saves hold, so it must never change
   * @param version to raise whenever the bytes change. A save with a higher one is refused
   */
  public <T> KeepsakeBuilder codec(
      String name, int version, Class<T> type, UserdataCodec<T> codec) {
    register(codecs, "codec", name, version, codec);
    savable.addCodec(name, version, type, codec);
    return this;
  }

  /** Keeps Java-side state in each save. The name and version are as for {@link #codec}. */
  public <T> KeepsakeBuilder section(String name, int version, SaveSection<T> section) {
    register(sections, "section", name, version, new Sections.Registered<>(name, version, section));
    return this;
  }

  private static <T> void register(
      Map<String, T> all, String what, String name, int version, T value) {
    if (name.isEmpty() || name.startsWith("keepsake.") || version < 0) {
      throw new IllegalArgumentException(
          "A "
              + what
              + " needs a name that does not start with \"keepsake.\" and a version from 0 up, but got \""
              + name
              + "\" and "
              + version
              + ".");
    } else if (all.putIfAbsent(name, value) != null) {
      throw new IllegalArgumentException("There already is a " + what + " named \"" + name + "\".");
    }
  }

  /** Uses a store of named values that the game, or other instances, use too. */
  public KeepsakeBuilder values(NamedValues shared) {
    this.values = shared;
    return this;
  }

  /** The folder of the data assets. The default is the folder of the scripts. */
  public KeepsakeBuilder dataFolder(Path folder) {
    this.dataFolder = folder;
    return this;
  }

  /**
   * Makes a record a type of data assets.
   *
   * @param name the name that files give, such as {@code mygame.EnemyStats}
   * @see dev.keepsake.data.DataAssets#register
   */
  public KeepsakeBuilder dataType(String name, Class<? extends Record> record) {
    if (dataTypes.putIfAbsent(name, record) != null) {
      throw new IllegalArgumentException("There already is a data type named \"" + name + "\".");
    }
    return this;
  }

  /**
   * Where warnings and errors go that fail no call. By default they go to {@link System.Logger}.
   */
  public KeepsakeBuilder notices(Consumer<Notice> listener) {
    this.notices = listener;
    return this;
  }

  /**
   * Lets the scripts use the files below a folder. Players trade saves, and an edited one can call
   * any of the scripts' functions. So after their first run, scripts have only what is allowed.
   */
  public KeepsakeBuilder allowFiles(Path folder) {
    permissions = permissions.withFolder(folder);
    return this;
  }

  /** Lets the scripts bind the classes of a package, and of those below it, at any time. */
  public KeepsakeBuilder allowClasses(String packageName) {
    permissions = permissions.withPackage(packageName);
    return this;
  }

  /** Lets the scripts start processes, and so lets a stranger's save do so. */
  public KeepsakeBuilder allowProcesses() {
    permissions = permissions.withProcesses();
    return this;
  }

  /** Lifts every limit on the scripts. Load only saves that you trust. */
  public KeepsakeBuilder allowEverything() {
    permissions = permissions.withEverything();
    return this;
  }

  /** Makes both random streams, and the seed of each new game, the same in every run. */
  public KeepsakeBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Adds a step that runs before the scripts, such as one that gives them the engine's functions.
   */
  public KeepsakeBuilder beforeScripts(Consumer<Keepsake> setUp) {
    setUps.add(setUp);
    return this;
  }

  /**
   * Runs the scripts.
   *
   * @throws KeepsakeException if they are missing or raise, if a data asset keeps play from
   *     starting, or if this JVM is set up so that no save could be written
   */
  public Keepsake build() {
    if (scripts == null) {
      throw new IllegalStateException("Give the builder its scripts before calling build().");
    }
    Vm vm = globals == null ? Vm.create() : Vm.adopt(globals);
    vm.makeGame();
    if (!vm.globals().rawget("GameVar").isnil()) {
      throw new IllegalStateException(
          "These Globals already have a GameVar. Give each Keepsake its own.");
    }
    try {
      StartupCheck.run();
    } catch (SaveException e) {
      throw Failures.of("Cannot start", e);
    }
    WarmUp.startOnce();
    Settings settings =
        new Settings(
            scripts.get(),
            mods == null ? null : mods.get(),
            store,
            limits,
            savable.finish(variables.stream().<Class<?>>map(Variable::type).toList()),
            List.copyOf(sections.values()),
            notices,
            seed == null ? ThreadLocalRandom.current().nextLong() : seed);
    Parts parts = Parts.assemble(vm, settings);

    Keepsake game =
        new Keepsake(
            parts,
            values == null ? new NamedValues() : values,
            new DataSettings(dataFolder, new LinkedHashMap<>(dataTypes)));
    boolean started = false;
    try {
      parts.loading().reserveGlobals();
      variables.forEach(variable -> variable.declareIn(game));
      setUps.forEach(setUp -> setUp.accept(game));
      if (vm.hasCustomCompiler()) {
        parts
            .notices()
            .send(
                Notice.Kind.WARNING,
                "The Globals have a compiler or a loader of their own, such as LuaJC. The game's"
                    + " scripts do not use it: a save can name only functions that Keepsake compiled."
                    + "\nRemove the call that installs it, unless load and dofile need it.");
      }
      parts.loading().start(permissions, mods != null);
      started = true;
      return game;
    } catch (LuaError | DataException e) {
      throw new KeepsakeException(Failures.describe(e), e);
    } finally {
      if (!started) {
        game.close();
      }
    }
  }

  private static void log(Notice notice) {
    System.getLogger(Keepsake.class.getName())
        .log(notice.kind() == Notice.Kind.WARNING ? Level.WARNING : Level.ERROR, notice.message());
  }
}
