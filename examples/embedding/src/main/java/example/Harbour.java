package example;

import dev.keepsake.Keepsake;
import dev.keepsake.persistence.LoadReport;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.OneArgFunction;

/** Plays, saves and loads. Its argument, if any, is the folder for the saves. */
public final class Harbour {
  private Harbour() {}

  public static void main(String[] args) {
    Path saves = Path.of(args.length > 0 ? args[0] : "saves");
    Tide tide = new Tide();
    try (Keepsake game =
        Keepsake.builder()
            .scriptsFromClasspath("scripts")
            .saves(saves)
            .beforeScripts(it -> it.globals().set("NewShip", new NewShip()))
            .codec("ship", 1, Ship.class, new Ship.Codec())
            .section("tide", 1, tide)
            .notices(notice -> System.err.println(notice.message()))
            .build()) {
      game.onMessage("NewGame", unused -> tide.metres = 1.5);
      game.newGame();
      game.changeMap("harbour");
      game.globals().set("Gold", 125);
      game.save("quick");
      game.send("Trade", LuaValue.valueOf(30));
      LoadReport report = game.load("quick");
      System.out.println("Loaded " + report.restored() + ": " + describe(game, tide));

      CompletableFuture<String> saved = game.saveAsync("evening", Map.of("display_name", "Dusk"));
      game.send("Trade", LuaValue.valueOf(-100)); // Play goes on; the save holds the earlier state.
      game.endFrame(1 / 60.0);
      tide.metres = 0;
      game.load(saved.join());
      System.out.println("Loaded the background save: " + describe(game, tide));
    }
  }

  private static String describe(Keepsake game, Tide tide) {
    Ship flagship = (Ship) game.globals().get("Flagship").checkuserdata(Ship.class);
    return game.globals().get("Gold") + " gold, the " + flagship.name() + ", tide " + tide.metres;
  }

  private static final class NewShip extends OneArgFunction {
    @Override
    public LuaValue call(LuaValue name) {
      return userdataOf(new Ship(name.checkjstring()));
    }
  }
}
