package dev.keepsake.internal.game;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;

/** Which mods there are, whose code is running, and which are only carried by the running game. */
public final class ModState {
  /** By id, the globals of each mod that has loaded or is loading. A reload keeps them. */
  Map<String, LuaTable> globals = new LinkedHashMap<>();

  /** By id, in the order in which they loaded. */
  Map<String, ModFolder.Mod> loaded = new LinkedHashMap<>();

  /** Those that the scripts' latest run went on without. */
  final List<GameProbe.LeftOutMod> leftOut = new ArrayList<>();

  /** Gives the innermost file whose top level is running. */
  Supplier<@Nullable ScriptFile> runningFile = () -> null;

  private final Vm vm;
  private final GameProgress progress;

  /** The mod whose state has made the latest load fail. */
  private @Nullable String blamed;

  ModState(Vm vm, GameProgress progress) {
    this.vm = vm;
    this.progress = progress;
  }

  /** Whether the running game does without a mod. */
  boolean isDormant(String mod) {
    return progress.game != null && progress.game.dormant().contains(mod);
  }

  /** Whether the running game does without the mod of a name such as {@code fishing:Score}. */
  boolean isOfDormant(String name) {
    return progress.game != null
        && !progress.game.dormant().isEmpty()
        && isDormant(PathSyntax.modOf(name));
  }

  /** The mods that take part in the running game, or would in a new one. */
  public List<ModFolder.Mod> active() {
    return loaded.values().stream().filter(mod -> !isDormant(mod.id())).toList();
  }

  /** The ids of a save's mods that have not loaded. */
  public List<String> missingFrom(SaveHeader save) {
    return save.mods().stream()
        .map(SaveHeader.Mod::id)
        .filter(id -> !loaded.containsKey(id))
        .toList();
  }

  /**
   * The mod that a declaration made now belongs to, even through the game's helpers. Else empty.
   */
  String declaring() {
    ScriptFile file = runningFile.get();
    return file != null && !file.mod.isEmpty()
        ? file.mod
        : Objects.requireNonNullElse(vm.stranger(), "");
  }

  /** The globals of the code that is running. */
  LuaTable globalsOfCaller() {
    return globals.getOrDefault(vm.stranger(), vm.globals());
  }

  /** Runs a step, and if it is a mod's, stops it should it loop. */
  void limitIfMod(String mod, Runnable step) {
    if (mod.isEmpty()) {
      step.run();
    } else {
      vm.runLimited(Messages.LOAD_STEPS, step);
    }
  }

  /** Throws if a mod's own code is calling. */
  void refuse(String action) {
    if (vm.stranger() != null) {
      throw Vm.refusalToStranger(action);
    }
  }

  /** A mod's {@code SavegameVersion}. */
  long versionOf(String mod) {
    return Loading.version(Objects.requireNonNull(globals.get(mod)).rawget(Loading.VERSION));
  }

  /** What a save made now lists. */
  List<SaveHeader.Mod> forHeader() {
    return Stream.concat(
            active().stream()
                .map(
                    mod ->
                        new SaveHeader.Mod(
                            mod.id(), mod.version(), versionOf(mod.id()), List.of())),
            progress.game == null ? Stream.empty() : progress.game.carried().stream())
        .toList();
  }

  /**
   * Notes that what is about to fail is a mod's. The empty name, or a dormant mod's, changes
   * nothing.
   */
  void blame(String mod) {
    if (blamed == null && loaded.containsKey(mod) && !isDormant(mod)) {
      blamed = mod;
    }
  }

  Optional<String> takeBlame() {
    Optional<String> mod = Optional.ofNullable(blamed);
    blamed = null;
    return mod;
  }

  /** Adds, to some mods, all that require any of them. */
  void addDependents(Set<String> mods) {
    loaded.values().stream()
        .filter(mod -> mod.requires().stream().anyMatch(mods::contains))
        .forEach(mod -> mods.add(mod.id()));
  }

  Runnable checkpoint() {
    Map<String, LuaTable> globalsThen = new LinkedHashMap<>(globals);
    Map<String, ModFolder.Mod> loadedThen = new LinkedHashMap<>(loaded);
    return () -> {
      globals = globalsThen;
      loaded = loadedThen;
    };
  }
}
