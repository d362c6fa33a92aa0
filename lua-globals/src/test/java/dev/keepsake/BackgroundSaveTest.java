package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.keepsake.format.SaveFile;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.VmState;

/** A background save finds its tables on another thread, and yet holds the moment of its call. */
final class BackgroundSaveTest {
  private static final String GAME =
      """
      Account = {} function Account:new() self.__index = self return setmetatable({}, self) end
      Methods, Base, Levels = { Act = function() end }, { n = 1 }, { hard = { speed = 2 } }
      GameVar("State", function()
        return { 3, 1, 2, name = "a", inner = { x = 1 }, level = Levels.hard, class = Account,
          one = setmetatable({}, { __index = Methods }), base = Base, two = setmetatable({}, Base) }
      end)
      GameVar("Seen", function() return setmetatable({ [State.inner] = { 1 } }, weak_keys_meta) end)
      GameVar("Cache", function() return setmetatable({ State.inner, State.one }, weak_values_meta) end)
      """;

  private record Tag(String text) {}

  private record TagCodec(boolean isImmutable, Runnable onEncode) implements UserdataCodec<Tag> {
    @Override
    public byte[] encode(Tag tag) {
      onEncode.run();
      return tag.text.getBytes(UTF_8);
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      return LuaValue.userdataOf(new Tag(new String(data, UTF_8)));
    }
  }

  private final GatedStore store = new GatedStore();
  private final List<String> notices = new ArrayList<>();

  private Keepsake start(KeepsakeBuilder builder) {
    Keepsake game = builder.saves(store).notices(notice -> notices.add(notice.message())).build();
    game.newGame();
    return game;
  }

  /** The first save stops at the store, so the second is walked only after the play. */
  private CompletableFuture<String> saveAndPlay(Keepsake game, Runnable play) {
    var unused = game.saveAsync("first");
    CompletableFuture<String> save = game.saveAsync("late");
    try {
      play.run();
    } finally {
      store.open();
    }
    return save;
  }

  private void assertHoldsTheMoment(Keepsake game, Runnable play) {
    String expected = SaveFile.of(game.saveToBytes()).summary().checksum();
    String slot = saveAndPlay(game, play).join();
    assertThat(store.read(slot).summary().checksum()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "State.name, State[2], State.inner.x = 'b', 9, nil",
        "State.extra = {} State[4] = State.extra State = false",
        "table.sort(State) table.insert(State, 1, 0) table.remove(State, 2)",
        "setmetatable(State.inner, Base) setmetatable(State.two, nil)",
        "setmetatable(State, weak_values_meta) setmetatable(Seen, nil)",
        "State.closure = function() end",
        "Levels.hard.speed = 3",
        "Account:new()",
        "Methods.count = 1",
        "getmetatable(State.one).__index = nil",
        "Seen[State.inner] = nil Cache[2] = nil",
        "State.inner, State.one = nil collectgarbage() local _ = #Cache",
        "Levels.hard.speed = 3 ReloadLua()",
        "NewGame()"
      })
  void playAfterTheCallIsNotInTheSave(String play) {
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      assertHoldsTheMoment(
          game,
          () -> {
            game.run(play);
            System.gc();
          });
    }
  }

  @Test
  void norIsALoadOrAnotherGamesSave() {
    try (Keepsake game = start(MemoryScripts.game(GAME));
        Keepsake other = MemoryScripts.game(GAME).saves(new GatedStore().open()).build()) {
      byte[] earlier = game.saveToBytes();
      game.run("State.name = 'b' Levels.hard.speed = 3");
      other.newGame();
      assertHoldsTheMoment(
          game,
          () -> {
            game.load(earlier);
            var unused = other.saveAsync("other");
            other.run("State.name = 'later'");
            other.load("other");
            assertThat(other.run("return State.name").tojstring(1)).isEqualTo("a");
          });
    }
  }

  @Test
  void manyGamesSaveAtOnceAndEachHoldsItsOwnMoment() {
    List<Keepsake> games =
        Stream.generate(() -> start(MemoryScripts.game(GAME))).limit(200).toList();
    List<String> expected = new ArrayList<>();
    List<CompletableFuture<String>> saves = new ArrayList<>();
    for (Keepsake game : games) {
      game.run("State.name = " + saves.size());
      expected.add(SaveFile.of(game.saveToBytes()).summary().checksum());
      var unused = game.saveAsync("first");
      saves.add(game.saveAsync("slot " + saves.size()));
      assertThat(VmState.of(game.globals()).isInMoment()).isTrue();
      game.run("State.inner.x = 2 table.insert(State, 9)");
      // Java's write goes to every open moment, so this table's latest place is in another's.
      games.get(0).globals().get("State").get("inner").set("x", saves.size());
      games.get(saves.size() / 2).globals().get("State").get("one").set("y", saves.size());
    }
    store.open();
    assertThat(saves)
        .map(save -> store.read(save.join()).summary().checksum())
        .containsExactlyElementsOf(expected);
    games.forEach(Keepsake::close);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Big[1] = 0",
        "Big.name = 0",
        "rawset(Big, 1, 0)",
        "table.insert(Big, table.remove(Big))",
        "setmetatable(Big, nil)"
      })
  void aScriptCopiesNothingForAnotherGamesSave(String write) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    String script =
        "GameVar('Big', function() local t = {} for i = 1, 1e6 do t[i] = true end return t end)";
    try (Keepsake game = start(MemoryScripts.game(script));
        Keepsake other = start(MemoryScripts.game(GAME))) {
      LuaValue play = game.run("return function() " + write + " end").arg1();
      play.call();
      long[] bytes = new long[1];
      saveAndPlay(
              other,
              () -> {
                bytes[0] = -threads.getCurrentThreadAllocatedBytes();
                play.call();
                bytes[0] += threads.getCurrentThreadAllocatedBytes();
              })
          .join();
      assertThat(bytes[0]).isLessThan(100_000);
    }
  }

  @Test
  void aTableThatAnotherGamesScriptWritesFailsTheSave() {
    try (Keepsake game = start(MemoryScripts.game(GAME));
        Keepsake other = start(MemoryScripts.game(GAME))) {
      other.globals().set("State", game.globals().get("State").get("inner"));
      CompletableFuture<String> save = saveAndPlay(game, () -> other.run("State.x = 2"));
      assertThatThrownBy(save::join).hasMessageContaining("Give each game tables of its own");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ChangeMap('next')"})
  void aLargeTableHoldsTheMomentToo(String then) {
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      game.run("for i = 1, 1e5 do State[i] = i State.inner['k' .. i] = i end");
      assertHoldsTheMoment(
          game, () -> game.run(then + " State[7] = 0 State.inner.k7 = nil State.inner.more = 1"));
    }
  }

  @Test
  void anEntityThatDiesAfterTheCallKeepsItsWeakEntry() {
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      game.run("Seen[entity.spawn('car')] = 1");
      assertHoldsTheMoment(
          game,
          () -> {
            game.run(
                "for car, n in pairs(Seen) do if n == 1 then car.destroy() end end"
                    + " for _ = 1, 200 do entity.spawn('other') end");
            System.gc();
          });
    }
  }

  @Test
  void theBytesDoNotDependOnTheCollector() {
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      game.run(
          "local keys = {} for i = 1, 70000 do keys[i] = {} Seen[keys[i]] = i end  package.keys = keys");
      assertHoldsTheMoment(game, () -> {});
      String expected = SaveFile.of(game.saveToBytes()).summary().checksum();
      game.run("package.keys = nil collectgarbage()");
      assertThat(SaveFile.of(game.saveToBytes()).summary().checksum()).isEqualTo(expected);
    }
  }

  @Test
  void playRacesTheWalk() {
    String script =
        """
        GameVar("Units", function()
          local units = {}
          for i = 1, 20000 do units[i] = { n = 0, bag = { i } } end
          return units
        end)
        function Play(round)
          for step = 0, #Units - 1 do
            local unit = Units[round % 2 == 0 and step + 1 or #Units - step]
            unit.bag[1], unit.n = unit.n, unit.n + 1
            if step % 3 == 0 then unit.bag = { round, Units[step + 1].bag[1] } end
            if step % 5 == 0 then unit[round] = unit.bag end
            if step % 7 == 0 then unit[round - 2], Units[step + 1] = nil, Units[step + 1] end
          end
        end
        """;
    store.open();
    try (Keepsake game = start(MemoryScripts.game(script))) {
      for (int round = 1; round <= 20; round++) {
        String expected = SaveFile.of(game.saveToBytes()).summary().checksum();
        CompletableFuture<String> save = game.saveAsync("race");
        game.globals().get("Play").call(LuaValue.valueOf(round));
        assertThat(store.read(save.join()).summary().checksum()).isEqualTo(expected);
      }
    }
  }

  @Test
  void aValueThatCannotBeSavedFailsTheFutureWithItsPathAtTheCall() {
    String message =
        "Cannot save State.inner.run: it is a coroutine that is running.\n"
            + "Save from outside it, or run it as a GameThread.";
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      game.run("State.inner.run = coroutine.running()");
      CompletableFuture<String> save =
          saveAndPlay(game, () -> game.run("State.moved, State.inner.run = State.inner.run"));
      assertThatThrownBy(save::join).cause().hasMessage(message);
    }
    assertThat(notices).containsExactly(message, message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "State.closure = Counter()",
        "State.thread = GameThread(Counter())",
        "State.list = MakeList()"
      })
  void transientFieldsDoNotKeepItFromSavingCodeAndObjects(String play) {
    String script =
        GAME
            + """
            TransientFields(Account, "sprite")
            function Counter() local n = 0 return function() n = n + 1 end end
            """;
    try (Keepsake game = start(MemoryScripts.game(script).savable(ArrayList.class))) {
      game.globals()
          .set(
              "MakeList",
              Lua.function(
                  "MakeList", unused -> LuaValue.userdataOf(new ArrayList<>(List.of('a')))));
      game.run(play);
      store.open();
      String slot = game.saveAsync("a").join();
      assertThat(store.read(slot).summary().checksum())
          .isEqualTo(SaveFile.of(game.saveToBytes()).summary().checksum());
    }
  }

  @Test
  void aClassMayCacheWhatCannotBeSaved() {
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      game.run("State.mine = Account:new() Account.texture = coroutine.running()");
      saveAndPlay(game, () -> {}).join();
    }
    assertThat(notices)
        .singleElement()
        .asString()
        .contains("leaves out all that play did to Account, since Account.texture");
  }

  @Test
  void aRefusalHasItsPathThoughPlayHasChangedADefinition() {
    try (Keepsake game = start(MemoryScripts.game(GAME))) {
      game.run("Levels.hard.run = coroutine.running()");
      assertThatThrownBy(saveAndPlay(game, () -> {})::join)
          .cause()
          .hasMessageStartingWith("Cannot save Levels.hard.run: it is a coroutine that is running");
    }
  }

  @Test
  void anObjectThatTheProfileHoldsTooIsWrittenInBoth(@TempDir Path folder) {
    Mapping<Tag> mapping =
        new Mapping<>() {
          @Override
          public void save(Tag tag, BiConsumer<String, Object> field) {
            field.accept("text", tag.text);
          }

          @Override
          public Tag create(Fields saved) {
            return new Tag(saved.get("text", String.class));
          }
        };
    KeepsakeBuilder builder =
        MemoryScripts.game(GAME + "ProfileVar('Tags', false)")
            .savable(Savable.of(Tag.class).mappedBy(mapping));
    try (Keepsake game =
        builder.saves(folder).notices(each -> notices.add(each.message())).build()) {
      game.newGame();
      Tag tag = new Tag("red");
      game.globals().set("Tags", LuaValue.userdataOf(List.of(tag)));
      game.globals().get("State").set("tag", LuaValue.userdataOf(tag));
      game.saveAsync("a").join();
      game.endFrame(0);
    }
    assertThat(notices).singleElement().asString().contains("is in the game's state too");
  }

  @Test
  void aChangeThatTheSaveLosesIsWarnedOf() {
    String script = "Rules = {}";
    try (Keepsake game = start(MemoryScripts.game(script))) {
      game.run("Rules.speed = 2");
      saveAndPlay(game, () -> {}).join();
    }
    assertThat(notices)
        .singleElement()
        .asString()
        .contains("play changed Rules, which no save holds");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAnImmutableCodecRunsOnTheSavingThread(boolean immutable) {
    List<Thread> threads = new ArrayList<>();
    TagCodec codec = new TagCodec(immutable, () -> threads.add(Thread.currentThread()));
    store.open();
    try (Keepsake game = start(MemoryScripts.game(GAME).codec("tag", 1, Tag.class, codec))) {
      game.globals().set("State", LuaValue.userdataOf(new Tag("red")));
      game.load(game.saveAsync("a").join());
      assertThat(game.globals().get("State").touserdata()).isEqualTo(new Tag("red"));
      assertThat(threads).map(Thread.currentThread()::equals).containsExactly(!immutable);
    }
  }

  @Test
  void aCodecThatWritesToATableCannotMixUpItsReferences() {
    LuaValue[] state = new LuaValue[1];
    TagCodec meddling = new TagCodec(false, () -> state[0].set("inner", 0));
    try (Keepsake game = start(MemoryScripts.game(GAME).codec("tag", 1, Tag.class, meddling))) {
      state[0] = game.globals().get("State");
      state[0].set("tag", LuaValue.userdataOf(new Tag("red")));
      game.load(game.saveToBytes());
      assertThat(game.run("return State.level == Levels.hard and State.inner.x").toint(1))
          .isEqualTo(1);
    }
  }

  @Test
  void anAssetCountsAsGoneOnlyIfItWasAtTheCall(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("main.lua"), "DataType('my.Foe', { { 'hp', 'int' } }) GameVar('Foe')");
    Path asset = Files.writeString(folder.resolve("rat.aedata"), "data type=\"Foe\" { hp=1 }");
    try (Keepsake game = start(Keepsake.builder().scripts(folder))) {
      game.run("Rat = data.asset('rat') Foe = Rat");
      assertHoldsTheMoment(
          game,
          () -> {
            assertThat(asset.toFile().delete()).isTrue();
            game.run("Foe = false ReloadLua()");
          });
      game.run("Foe = Rat");
      assertThatThrownBy(game.saveAsync("gone")::join)
          .hasMessageContaining("the game no longer has the data asset \"rat\"");
    }
  }
}
