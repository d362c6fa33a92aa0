package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.spi.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/**
 * The model of {@link LifetimeModelTest}, for the profile, kept maps, and a mod that comes and
 * goes.
 */
final class LongLivesModelTest {
  private static final String GAME =
      """
      ProfileVar("Writes", 0)
      GameVar("Bag", {})
      MapVar("Visits", 0) MapVar("Halves", 0)
      function Clock() while true do Sleep(500) Halves = Halves + 1 end end
      function OnMsg.NewMap() MapThread(Clock) end
      function Write()
        Writes = Writes + 1
        if Visits then Visits = Visits + 1 end
        if Game and Mods.m then Mods.m.Write() end
      end
      function Show()
        local m = Game and Mods.m or {}
        local rod = Game and Bag.rod
        assert(not (rod and m.Rod) or getmetatable(rod) == m.Rod)
        local kept = KeptMaps()
        table.sort(kept)
        return ("%s %s %s %s %s | %s %s %s %s %s"):format(Writes, GetMapName(), Visits, Halves, table.concat(kept),
          m.Score or false, m.Bites or false, m.Ticks or false, m.Casts and m.Casts() or false, rod and rod.uses or false)
      end
      """;

  private static final String MOD =
      """
      GameVar("Score", 0) GameVar("Ticks", 0) MapVar("Bites", 0)
      Rod = {}
      local casts = 0
      GameState("casts")
      function Casts() return casts end
      GameRepeat("Tick", 1000, function() Ticks = Ticks + 1 end)
      function Write()
        Score, casts = Score + 1, casts + 1
        if Bites then Bites = Bites + 1 end
        Bag.rod = Bag.rod or setmetatable({ uses = 0 }, Rod)
        Bag.rod.uses = Bag.rod.uses + 1
      end
      """;

  private static final String UPDATE =
      "SavegameVersion = 2 function SavegameFixups.Tenfold() Score = Score * 10 end";

  enum Call {
    NEW_GAME,
    DONE_GAME,
    MAP_A,
    MAP_B,
    KEEP,
    FORGET_A,
    DONE_MAP,
    WRITE,
    STEP,
    RELOAD,
    SAVE_1,
    SAVE_2,
    LOAD_1,
    LOAD_2,
    RESTART_0,
    RESTART_1,
    RESTART_2,
    FORGET_MOD
  }

  /** {@code bites} is -1 until the mod has taken part in the map. */
  record Place(String name, int visits, int halves, int bites) {}

  /** What a save holds. {@code version} is that of the mod's state, or 0 if there is none. */
  private static final class State {
    Place map;
    boolean marked;
    Map<String, Place> kept = new TreeMap<>();
    int version;
    int score;
    int halves;
    int uses;
    int casts;
    boolean dormant;

    State copy() {
      State copy = new State();
      copy.map = map;
      copy.marked = marked;
      copy.kept = new TreeMap<>(kept);
      copy.version = version;
      copy.score = score;
      copy.halves = halves;
      copy.uses = uses;
      copy.casts = casts;
      return copy;
    }
  }

  private Path mods;
  private SaveStore store;
  private Keepsake game;
  private final Map<Character, State> saved = new HashMap<>();
  private State state;
  private int installed;
  private int writes;

  @BeforeProperty
  void writeTheMod() throws IOException {
    mods = Jimfs.newFileSystem(Configuration.unix()).getPath("/");
    for (int version = 1; version <= 2; version++) {
      Path root = Files.createDirectories(mods.resolve(version + "/m"));
      Files.writeString(
          root.resolve("mod.json"), "{ \"id\": \"m\", \"version\": \"" + version + "\" }");
      Files.writeString(
          root.resolve("main.lua"), MOD + (version == 2 ? UPDATE : "SavegameVersion = 1"));
    }
  }

  @AfterProperty
  void close() throws IOException {
    mods.getFileSystem().close();
  }

  @Property(seed = "17", tries = 150)
  void agreesWithTheModel(@ForAll @Size(min = 20, max = 80) List<Call> calls) {
    store = new MemoryStore();
    saved.clear();
    writes = 0;
    start(1);
    perform(Call.NEW_GAME, ' ');
    for (Call call : calls) {
      perform(call, call.name().charAt(call.name().length() - 1));
      assertThat(game.run("return Show()").tojstring(1)).as("after " + call).isEqualTo(expected());
    }
    game.close();
  }

  private void start(int version) {
    installed = version;
    state = null;
    game =
        MemoryScripts.game(GAME)
            .saves(store)
            .mods(mods.resolve("" + version))
            .notices(notice -> assertThat(notice.message()).contains("newer version"))
            .build();
  }

  private boolean modPlays() {
    return state != null && installed > 0 && !state.dormant;
  }

  private String expected() {
    Place map = state == null ? null : state.map;
    return writes
        + " "
        + (map == null ? "false false false" : map.name + " " + map.visits + " " + map.halves)
        + " "
        + (state == null ? "" : String.join("", state.kept.keySet()))
        + " | "
        + (modPlays()
            ? state.score
                + " "
                + (map == null ? "false" : "" + map.bites)
                + " "
                + state.halves / 2
                + " "
                + state.casts
            : "false false false false")
        + " "
        + (state == null || state.uses == 0 ? "false" : "" + state.uses);
  }

  private void perform(Call call, char which) {
    switch (call) {
      case NEW_GAME -> {
        game.newGame();
        state = new State();
        state.version = installed;
      }
      case WRITE -> write();
      case RELOAD -> game.reload();
      case LOAD_1, LOAD_2 -> load(which);
      case RESTART_0, RESTART_1, RESTART_2 -> {
        game.close();
        start(which - '0');
        load(saved.containsKey('1') ? '1' : '2');
      }
      default -> {
        if (state != null) {
          performInGame(call, "" + which);
        }
      }
    }
  }

  private void performInGame(Call call, String which) {
    switch (call) {
      case DONE_GAME -> {
        game.doneGame();
        state = null;
      }
      case MAP_A, MAP_B -> {
        game.changeMap(which);
        leaveMap();
        state.marked = state.kept.containsKey(which);
        state.map = state.marked ? state.kept.remove(which) : new Place(which, 0, 0, -1);
        startModsMapVariable();
      }
      case DONE_MAP -> {
        game.doneMap();
        leaveMap();
      }
      case KEEP -> {
        state.marked = state.map != null;
        game.run("if GetMapName() then KeepMap() end");
      }
      case FORGET_A -> {
        game.keptMaps().forget("A");
        state.kept.remove("A");
        state.marked &= state.map == null || !state.map.name.equals("A");
      }
      case STEP -> {
        game.endFrame(0.5);
        state.halves += modPlays() ? 1 : 0;
        state.map =
            state.map == null
                ? null
                : new Place(
                    state.map.name, state.map.visits, state.map.halves + 1, state.map.bites);
      }
      case SAVE_1, SAVE_2 -> {
        game.saveAsync(which).join();
        saved.put(which.charAt(0), state.copy());
      }
      default -> forgetMod();
    }
  }

  private void leaveMap() {
    if (state.marked) {
      state.kept.put(state.map.name, state.map);
    }
    state.map = null;
    state.marked = false;
  }

  private void startModsMapVariable() {
    if (modPlays() && state.map != null && state.map.bites < 0) {
      state.map = new Place(state.map.name, state.map.visits, state.map.halves, 0);
    }
  }

  private void write() {
    game.run("Write()");
    writes++;
    int byMod = modPlays() ? 1 : 0;
    if (state != null) {
      state.score += byMod;
      state.uses += byMod;
      state.casts += byMod;
      state.map =
          state.map == null
              ? null
              : new Place(
                  state.map.name, state.map.visits + 1, state.map.halves, state.map.bites + byMod);
    }
  }

  private void load(char slot) {
    if (saved.containsKey(slot)) {
      List<String> missing = game.load("" + slot).missingMods();
      state = saved.get(slot).copy();
      state.dormant = state.version > installed;
      assertThat(missing).isEqualTo(state.dormant ? List.of("m") : List.of());
      if (!state.dormant) {
        state.score *= state.version == 1 && installed == 2 ? 10 : 1;
        state.version = installed;
      }
      startModsMapVariable();
    }
  }

  private void forgetMod() {
    boolean carried = state.dormant && state.version > 0;
    assertThat(game.mods().forget("m")).isEqualTo(carried);
    if (carried) {
      state.version = 0;
      state.score = 0;
      state.halves = 0;
      state.casts = 0;
      UnaryOperator<Place> without =
          map -> map == null ? null : new Place(map.name, map.visits, map.halves, -1);
      state.map = without.apply(state.map);
      state.kept.replaceAll((name, map) -> without.apply(map));
    }
  }
}
