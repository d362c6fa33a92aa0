package dev.keepsake.golden;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.golden.JavaState.Buoy;
import dev.keepsake.golden.JavaState.Hold;
import dev.keepsake.golden.JavaState.Ship;
import dev.keepsake.golden.JavaState.Typed;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;

/** Starts the game that has each kind of value that format 2 added, and makes its golden files. */
final class Voyage {
  static final Path ROOT = Golden.ROOT.resolve("voyage");
  static final List<String> BOTH_MODS = List.of("fishing", "cards");
  static final List<String> WITHOUT_CARDS = List.of("fishing");
  static final String ODD_SLOT = "Élise: day 6?";

  /** Too long for a file's name, once it is escaped. */
  static final String LONG_SLOT = "航海".repeat(14);

  private Voyage() {}

  /** The game as it was at the first save. Any notice, such as a warning, fails the test. */
  static KeepsakeBuilder builder(Path saves, List<String> mods) {
    KeepsakeBuilder builder =
        Keepsake.builder()
            .scripts(ROOT.resolve("game"))
            .mods(ROOT.resolve("mods"), mods)
            .saves(saves)
            .beforeScripts(Voyage::addFunctions)
            .notices(
                notice -> {
                  throw new AssertionError(notice.message());
                });
    JavaState.register(builder);
    builder.gameVar("Hold", Hold.class, Hold::new);
    builder.profileVar("Pennant", JavaState.Rig.class, () -> JavaState.Rig.SLOOP);
    return builder;
  }

  /** The game once it has gained a fixup. */
  static KeepsakeBuilder patched(Path saves, List<String> mods) {
    return builder(saves, mods).beforeScripts(game -> game.globals().set("Patched", LuaValue.TRUE));
  }

  private static void addFunctions(Keepsake game) {
    LuaTable globals = game.globals();
    globals.set("Patched", LuaValue.FALSE);
    globals.set("Hull", game.permanent("Hull", new LuaTable()));
    globals.set(
        "NewShip",
        Lua.function(
            "NewShip",
            args -> {
              Ship ship = new Ship();
              ship.name = args.checkjstring(1);
              return CoerceJavaToLua.coerce(ship);
            }));
    globals.set(
        "NewBuoy", Lua.function("NewBuoy", args -> LuaValue.userdataOf(new Buoy(args.toint(1)))));
    globals.set(
        "Wrap",
        Lua.function(
            "Wrap", args -> LuaValue.userdataOf(args.touserdata(1), args.opttable(2, null))));
  }

  /** The Java object that a Lua expression gives. */
  static <T> T object(Keepsake game, String expression, Class<T> type) {
    return type.cast(game.run("return " + expression).touserdata(1));
  }

  /** Writes a folder of slots, and beside it the JSON of the fullest save and of the profile. */
  static void record(Path folder) throws IOException {
    Path saves = folder.resolve("saves");
    try (Keepsake game = builder(saves, BOTH_MODS).build()) {
      game.globals().set("Pennant", CoerceJavaToLua.coerce(JavaState.Rig.KETCH));
      game.run("PlayProfile()");
      game.newGame();
      fillSlots(game, saves);
      game.run("Play()");
      playInJava(game);
      game.run("SaveFromThread('present')");
    }
    try (Keepsake game = patched(saves, WITHOUT_CARDS).build()) {
      game.load("present");
      game.save("carried");
    }
    SaveStore store = SaveStore.folder(saves);
    Golden.exportJson(store.read("carried"), folder.resolve("carried.json"));
    Golden.exportJson(store.profile().read(0), folder.resolve("profile.json"));
  }

  /** Each of these saves has a Day of its own. */
  private static void fillSlots(Keepsake game, Path saves) throws IOException {
    for (int day = 1; day <= 5; day++) {
      game.globals().set("Day", day);
      game.save("main");
      if (day == 2) {
        Files.writeString(saves.resolve("main.sav"), "KEEPSAKE, cut short");
      }
    }
    game.globals().set("Day", 6);
    game.save(ODD_SLOT);
    game.globals().set("Day", 7);
    game.save(LONG_SLOT);
    game.run("Day = 8 QuickSave() Day = 9 AutoSave() Day = 10");
  }

  private static void playInJava(Keepsake game) {
    Hold hold = object(game, "Hold", Hold.class);
    hold.typed = Typed.filled();
    hold.untyped = JavaState.untyped();
    Ship tern = object(game, "Fleet.coerced", Ship.class);
    tern.escort = object(game, "Fleet.hull", Ship.class);
    tern.escort.escort = tern;
    tern.log = game.globals().get("Log");
    tern.wrapper = game.run("return Fleet.hailing").arg1();
    tern.selected = true;
    object(game, "Beacon", Buoy.class).flashes = 9;
  }
}
