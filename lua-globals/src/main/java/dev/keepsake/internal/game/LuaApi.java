package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.Notice;
import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.lua.ProxyTable;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The globals through which scripts use variables and saves. */
final class LuaApi {
  private static final double DEFAULT_RANDOM_BOUND = 1L << 31;

  private final Parts game;
  private final Globals globals;

  private LuaApi(Parts game) {
    this.game = game;
    this.globals = game.vm().globals();
  }

  static void install(Parts game) {
    LuaApi api = new LuaApi(game);
    api.declaring();
    api.playing();
    api.keepingMaps();
    api.saving();
    api.modding();
  }

  private void declaring() {
    Declarations declarations = game.declarations();
    procedure("GameVar", args -> declare(Lifetime.GAME, "GameVar", args));
    procedure("MapVar", args -> declare(Lifetime.MAP, "MapVar", args));
    function(
        "Permanent",
        args -> declarations.permanent(Lua.text(args.arg1(), "Permanent's name"), args.arg(2)));
    function("Fields", args -> game.variables().initials.fields.mark(args.arg1()));
    OptionalGlobals optional = game.loading().optional;
    optional.add(
        "ProfileVar",
        Lua.procedure("ProfileVar", args -> declare(Lifetime.PROFILE, "ProfileVar", args)));
    optional.add("SaveProfile", Lua.procedure("SaveProfile", args -> game.profile().save()));
    LuaTable profileFixups =
        proxy(
            "A fixup's name",
            declarations::profileFixup,
            () -> declarations.shown(declarations.profileFixups));
    game.definitions().policy.withhold("ProfileFixups", profileFixups);
    optional.add("ProfileFixups", profileFixups);
    optional.add("GameState", game.loading().marks::gameState);
    optional.add("Transient", game.loading().marks::transientValues);
    optional.add("TransientFields", game.loading().marks::transientFields);
    optional.add(
        "IsMissing",
        args ->
            Optional.ofNullable(Missing.of(args.arg1()))
                .<LuaValue>map(missing -> LuaValue.valueOf(missing.name()))
                .orElse(LuaValue.FALSE));
    collector("PersistableGlobals", game.variables().persistable);
    collector("OnMsg", proxy("A message's name", game.messages()::add, LuaTable::new));
    collector(
        "SavegameFixups",
        proxy(
            "A fixup's name", declarations::fixup, () -> declarations.shown(declarations.fixups)));
    weakMetatable("weak_keys_meta", "k");
    weakMetatable("weak_values_meta", "v");
    weakMetatable("weak_keyvalues_meta", "kv");
    globals.rawset(Loading.VERSION, LuaValue.ZERO);
    globals.rawset(Loading.FIRST_LOAD, LuaValue.TRUE);
    globals.rawset(Variables.GAME, LuaValue.FALSE);
  }

  private void playing() {
    Lifecycle lifecycle = game.lifecycle();
    procedure("NewGame", args -> lifecycle.newGame(args.arg1()));
    procedure("DoneGame", args -> lifecycle.doneGame());
    function("ChangeMap", args -> leavingMap(() -> lifecycle.changeMap(args.arg1())));
    function("DoneMap", args -> leavingMap(lifecycle::doneMap));
    function(
        "GetMapName", args -> game.progress().map == null ? LuaValue.FALSE : game.progress().map);
    procedure("Msg", args -> lifecycle.send(Lua.text(args.arg1(), "Msg's name"), args.subargs(2)));
    game.loading().predefined.put(PathSyntax.part("keepsake", "Msg"), globals.rawget("Msg"));
    function("ReloadLua", args -> Metadata.toLua(game.reloader().reload()));
    function(
        "AsyncRand",
        args ->
            LuaValue.valueOf(
                (double) game.progress().random.unsaved(args.optdouble(1, DEFAULT_RANDOM_BOUND))));
  }

  private Varargs leavingMap(Runnable step) {
    step.run();
    return game.progress().threads.afterLeavingMap();
  }

  private void keepingMaps() {
    MapKeeper maps = game.variables().maps;
    OptionalGlobals optional = game.loading().optional;
    optional.add("KeepMap", Lua.procedure("KeepMap", args -> maps.keep()));
    optional.add("ForgetMap", args -> LuaValue.valueOf(maps.forget(mapName(args.arg1()))));
    optional.add("KeptMaps", args -> LuaValue.listOf(maps.all().keySet().toArray(LuaValue[]::new)));
    optional.add(
        "ForEachMap",
        Lua.procedure(
            "ForEachMap", args -> game.loader().prepared().fixups().forEachMap(args.arg1())));
  }

  private void modding() {
    LuaTable mods = game.mods().table();
    game.definitions().policy.withhold("Mods", mods);
    game.loading().optional.add("Mods", mods);
    game.loading()
        .optional
        .add(
            "ForgetMod",
            guarded(
                "ForgetMod",
                args -> LuaValue.valueOf(game.mods().forget(Lua.text(args.arg1(), "A mod's id")))));
  }

  /** Makes a function refuse a mod, if it is one that mods cannot call. */
  private Function<Varargs, Varargs> guarded(String name, Function<Varargs, Varargs> body) {
    String action = ModGlobals.WITHHELD.get(name);
    return action == null
        ? body
        : args -> {
          game.variables().mods.refuse(action);
          return body.apply(args);
        };
  }

  private static LuaValue mapName(LuaValue name) {
    if (!(name instanceof LuaString)) {
      throw Lua.wrongType("A map's name", "a string", name);
    }
    return name;
  }

  private void saving() {
    Saver saver = game.saver();
    procedure("SaveGame", args -> save(Kind.MANUAL, slot(args), args.arg(2)));
    function("SaveGameAsync", args -> saveInBackground(Kind.MANUAL, slot(args), args.arg(2)));
    rotating("QuickSave", Kind.QUICK);
    rotating("AutoSave", Kind.AUTO);
    function("LoadGame", args -> Metadata.toLua(game.loader().load(slot(args)).report()));
    game.loading()
        .optional
        .add(
            "LoadNewest",
            guarded(
                "LoadNewest",
                args ->
                    NewestSave.load(game).<LuaValue>map(Metadata::toLua).orElse(LuaValue.FALSE)));
    function(
        "ListSaves",
        args -> {
          LuaTable list = new LuaTable();
          saver
              .list()
              .forEach(slot -> list.insert(0, Metadata.describe(slot, game.variables().mods)));
          saver.deliverFinished();
          return list;
        });
    function("DeleteSave", args -> LuaValue.valueOf(saver.delete(slot(args))));
  }

  private void rotating(String name, Kind kind) {
    function(name, args -> LuaValue.valueOf(save(kind, null, args.arg1())));
    function(name + "Async", args -> saveInBackground(kind, null, args.arg1()));
  }

  /** A number names a slot too. Bytes that are not text could not be told apart as file names. */
  private static String slot(Varargs arguments) {
    LuaValue name = arguments.arg1();
    if (!name.isstring() || !name.strvalue().isValidUtf8()) {
      throw Lua.wrongType("A slot's name", "UTF-8 text", name);
    }
    return name.strvalue().tojstring();
  }

  private String save(Kind kind, @Nullable String slot, LuaValue metadata) {
    return game.progress().threads.isInTheWay()
        ? putOff(kind, slot, name -> game.saver().save(kind, name, metadata))
        : game.saver().save(kind, slot, metadata);
  }

  private LuaValue saveInBackground(Kind kind, @Nullable String slot, LuaValue metadata) {
    CompletableFuture<Saver.Pending> taken = new CompletableFuture<>();
    if (!game.progress().threads.isInTheWay()) {
      taken.complete(game.saver().saveInBackground(kind, slot, metadata));
      return handle(taken.join().slot(), taken);
    }
    return handle(
        putOff(
            kind,
            slot,
            name -> taken.complete(game.saver().saveInBackground(kind, name, metadata))),
        taken);
  }

  /**
   * Puts a save off until the running thread next waits or ends. It was called for inside a
   * handler, and no save can hold a thread in the middle of one.
   */
  private String putOff(Kind kind, @Nullable String slot, Consumer<String> save) {
    String name = game.saver().begin(kind, slot);
    game.progress()
        .threads
        .putOff(
            () -> {
              try {
                save.accept(name);
              } catch (KeepsakeException e) {
                game.notices().send(Notice.Kind.SAVE_FAILED, Failures.describe(e));
              }
            });
    return name;
  }

  /** What a script gets for a background save. */
  private LuaValue handle(String slot, CompletableFuture<Saver.Pending> taken) {
    LuaTable handle = new LuaTable();
    handle.rawset("slot", LuaValue.valueOf(slot));
    handle.rawset(
        "IsDone",
        Lua.function(
            "IsDone",
            unused -> {
              boolean done = taken.isDone() && taken.join().outcome().isDone();
              game.saver().deliverFinished();
              return LuaValue.valueOf(done);
            }));
    handle.rawset(
        "Wait",
        Lua.function(
            "Wait",
            unused -> {
              if (!taken.isDone()) {
                throw new KeepsakeException(
                    "The save \""
                        + slot
                        + "\" has not been taken, since a handler called for it in a thread.\nUse the messages SaveGameDone and SaveGameFailed.");
              }
              game.saver().await(taken.join());
              KeepsakeException failure = taken.join().outcome().join();
              if (failure != null) {
                throw failure;
              }
              return LuaValue.valueOf(slot);
            }));
    return handle;
  }

  private void declare(Lifetime lifetime, String call, Varargs arguments) {
    String name = Lua.text(arguments.arg1(), call + "'s name");
    game.declarations().variable(lifetime, name, arguments.arg(2), arguments.arg(3));
  }

  /** A table that hands every assignment on. */
  private static LuaTable proxy(
      String what, BiConsumer<String, LuaValue> assigned, Supplier<LuaTable> contents) {
    return new ProxyTable() {
      @Override
      protected LuaTable contents() {
        return contents.get();
      }

      @Override
      public void set(LuaValue key, LuaValue value) {
        assigned.accept(Lua.text(key, what), value);
      }
    };
  }

  private void collector(String name, LuaTable table) {
    globals.rawset(name, table);
    game.definitions().policy.withhold(name, table);
    game.loading().collectors.put(name, table);
  }

  private void weakMetatable(String name, String mode) {
    LuaValue metatable = Metadata.toLua(Map.of("__mode", mode));
    globals.rawset(name, metatable);
    game.loading().predefined.put(name, metatable);
  }

  private void function(String name, Function<Varargs, Varargs> body) {
    globals.rawset(name, Lua.function(name, guarded(name, body)));
  }

  private void procedure(String name, Consumer<Varargs> body) {
    function(
        name,
        args -> {
          body.accept(args);
          return LuaValue.NONE;
        });
  }
}
