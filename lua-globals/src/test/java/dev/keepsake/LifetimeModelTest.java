package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** Any sequence of calls leaves the variables as four numbers and a map's name would. */
final class LifetimeModelTest {
  private static final String GAME =
      """
      Box = {} Box.__index = Box function Box:Get() return self.n end
      GameVar("Gold", function() return setmetatable({ n = 0 }, Box) end)
      MapVar("Visits", { n = 0 }, Box)
      GameVar("Cache", { n = 0 }, Box) PersistableGlobals.Cache = false
      Plain = setmetatable({ n = 0 }, Box) PersistableGlobals.Plain = true
      function Write() for _, box in pairs{ Gold, Visits, Cache, Plain } do if box then box.n = box.n + 1 end end end
      function Show(box) return box and box:Get() or -1 end
      """;

  enum Call {
    NEW_GAME,
    DONE_GAME,
    MAP_A,
    MAP_B,
    DONE_MAP,
    WRITE,
    RELOAD,
    SAVE_1,
    SAVE_2,
    LOAD_1,
    LOAD_2,
    RESTART
  }

  /** A variable outside its lifetime is -1. */
  record Model(int gold, int visits, int cache, int plain, String map) {
    static final Model FRESH = new Model(-1, -1, -1, 0, "false");

    Model withMap(int visitsNow, String name) {
      return new Model(gold, visitsNow, cache, plain, name);
    }

    Model withGame(int value) {
      Model ended = gold < 0 ? this : withMap(-1, "false");
      return new Model(value, ended.visits, value, plain, ended.map);
    }

    Model written() {
      return new Model(bump(gold), bump(visits), bump(cache), plain + 1, map);
    }

    private static int bump(int value) {
      return value < 0 ? value : value + 1;
    }
  }

  private final Map<Character, byte[]> files = new HashMap<>();
  private final Map<Character, Model> saved = new HashMap<>();
  private Keepsake game;
  private Model model;

  @Property(seed = "42", tries = 200)
  void agreesWithTheModel(@ForAll @Size(min = 5, max = 40) List<Call> calls) {
    files.clear();
    saved.clear();
    game = MemoryScripts.game(GAME).build();
    model = Model.FRESH;
    for (Call call : calls) {
      model = perform(call, call.name().charAt(call.name().length() - 1));
      var shown =
          game.run("return Show(Gold), Show(Visits), Show(Cache), Show(Plain), GetMapName()");
      assertThat(
              new Model(
                  shown.toint(1),
                  shown.toint(2),
                  shown.toint(3),
                  shown.toint(4),
                  shown.tojstring(5)))
          .isEqualTo(model);
    }
    game.close();
  }

  private Model perform(Call call, char which) {
    return switch (call) {
      case NEW_GAME -> after(game::newGame, model.withGame(0));
      case DONE_GAME -> after(game::doneGame, model.withGame(-1));
      case MAP_A, MAP_B -> after(() -> game.changeMap("" + which), model.withMap(0, "" + which));
      case DONE_MAP -> after(game::doneMap, model.withMap(-1, "false"));
      case WRITE -> after(() -> game.run("Write()"), model.written());
      case RELOAD -> after(game::reload, model);
      case SAVE_1, SAVE_2 -> after(() -> save(which), model);
      case LOAD_1, LOAD_2 -> load(which);
      case RESTART -> {
        game.close();
        game = MemoryScripts.game(GAME).build();
        yield Model.FRESH;
      }
    };
  }

  private static Model after(Runnable call, Model expected) {
    call.run();
    return expected;
  }

  private void save(char slot) {
    if (model.gold < 0) {
      assertThatThrownBy(game::saveToBytes)
          .hasMessage("Cannot save: no game is running.\nCall NewGame or LoadGame first.");
    } else {
      files.put(slot, game.saveToBytes());
      saved.put(slot, model);
    }
  }

  private Model load(char slot) {
    Model then = saved.get(slot);
    if (then == null) {
      assertThatThrownBy(() -> game.load(new byte[0])).isInstanceOf(KeepsakeException.class);
      return model;
    }
    assertThat(game.load(files.get(slot)).copied()).isEmpty();
    return new Model(then.gold, then.visits, 0, then.plain, then.map);
  }
}
