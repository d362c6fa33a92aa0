package dev.keepsake.internal.game;

import dev.keepsake.data.DataException;
import dev.keepsake.data.Problem;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.lua.ProxyTable;
import dev.keepsake.internal.threads.Scheduler;
import dev.keepsake.persistence.spi.ModFolder;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.FolderScripts;
import dev.keepsake.spi.GameProbe;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Runs the mods after the game's scripts. One that fails leaves no trace, and the others load. */
public final class ModLoader {
  private final Parts game;
  private final ModState mods;

  ModLoader(Parts game) {
    this.game = game;
    this.mods = game.variables().mods;
  }

  /** The table {@code Mods}. */
  LuaTable table() {
    return new ProxyTable() {
      @Override
      protected LuaTable contents() {
        LuaTable all = new LuaTable();
        mods.active()
            .forEach(
                mod -> all.rawset(LuaValue.valueOf(mod.id()), rawget(LuaValue.valueOf(mod.id()))));
        return all;
      }

      @Override
      public LuaValue rawget(LuaValue id) {
        LuaTable globals = mods.globals.get(id.tojstring());
        return globals == null || mods.isDormant(id.tojstring()) ? NIL : globals;
      }
    };
  }

  /** In a reload, a mod that had loaded must load again, since the state may hold what it made. */
  void runAll() {
    ModFolder folder = game.settings().mods();
    if (folder == null) {
      return;
    }
    game.loading().limitScripts.run();
    mods.leftOut.clear();
    folder.problems().forEach(problem -> report("", problem, List.of()));
    for (ModFolder.Mod mod : folder.mods()) {
      String lacking =
          mod.requires().stream()
              .filter(id -> !mods.loaded.containsKey(id))
              .findFirst()
              .orElse(null);
      if (mods.loaded.containsKey(mod.id())) {
        Failures.during("the mod " + mod.id() + " failed", () -> run(mod));
      } else if (lacking == null) {
        tryToRun(mod);
      } else {
        report(
            mod.id(),
            "The mod " + mod.id() + " is left out, since it requires " + lacking + ", which is.",
            List.of());
      }
    }
  }

  private void report(String id, String problem, List<Problem> inAssets) {
    mods.leftOut.add(new GameProbe.LeftOutMod(id, problem, inAssets));
    game.notices().warnOnce(problem, () -> problem);
  }

  private void tryToRun(ModFolder.Mod mod) {
    Scheduler threads = game.progress().threads;
    Set<LuaValue> threadsBefore = new HashSet<>(threads.all());
    List<Runnable> undo =
        List.of(
            new Reachable(game.reloader().roots(), game.definitions().objects)::restore,
            mods.checkpoint(),
            game.variables().declarationsCheckpoint(),
            game.declarations().checkpoint(),
            game.messages().checkpoint(),
            game.loading().marks.checkpoint(),
            game.loading().scripts.checkpoint(),
            () ->
                threads.all().stream()
                    .filter(thread -> !threadsBefore.contains(thread))
                    .forEach(threads::delete),
            () -> game.loading().extensions.forEach(extension -> extension.modFailed(mod.id())));
    try {
      run(mod);
    } catch (RuntimeException | OutOfMemoryError e) {
      undo.forEach(Runnable::run);
      report(
          mod.id(),
          "The mod " + mod.id() + " is left out: " + Failures.describe(e),
          e instanceof DataException refusal ? refusal.problems() : List.of());
    }
  }

  private LuaTable run(ModFolder.Mod mod) {
    LuaTable globals = mods.globals.computeIfAbsent(mod.id(), this::create);
    globals.rawset(Loading.VERSION, LuaValue.ZERO);
    LuaValue persistable = globals.rawget("PersistableGlobals");
    game.loading().extensions.forEach(extension -> extension.beforeMod(mod, globals));
    Runnable scripts =
        () ->
            game.loading()
                .scripts
                .runMod(mod.id(), new FolderScripts(mod.root(), List.of()), globals);
    game.phase().exclusively("while a mod loads", () -> mods.limitIfMod(mod.id(), scripts));
    for (String name : List.of("OnMsg", "SavegameFixups", "ProfileFixups", "PersistableGlobals")) {
      LuaValue own = globals.rawget(name);
      if (!own.isnil()
          && own
              != (name.equals("PersistableGlobals")
                  ? persistable
                  : game.vm().globals().rawget(name))) {
        throw Loading.replaced(name);
      }
    }
    mods.versionOf(mod.id());
    game.loading().extensions.forEach(extension -> extension.afterMod(mod.id()));
    mods.loaded.put(mod.id(), mod);
    return globals;
  }

  private LuaTable create(String id) {
    LuaTable globals = new ModGlobals(game).create(id);
    game.lifecycle().warnings().undeclared().watch(id, globals);
    return globals;
  }

  /** {@code ForgetMod}. Returns whether anything was carried for it. */
  public boolean forget(String id) {
    game.phase().requireIdle("ForgetMod");
    GameProgress.Playthrough running = game.progress().game;
    if (running == null || running.carried().stream().noneMatch(mod -> mod.id().equals(id))) {
      return false;
    }
    game.definitions().finishWalk.run();
    game.variables().lifetimes.dropCarried(name -> PathSyntax.modOf(name).equals(id));
    game.progress().threads.forgetMod(id);
    game.variables().maps.forgetMod(id);
    game.definitions().kept.carried.forget(id);
    game.progress().game =
        running.withMods(
            running.fixups(),
            running.carried().stream().filter(mod -> !mod.id().equals(id)).toList());
    return true;
  }
}
