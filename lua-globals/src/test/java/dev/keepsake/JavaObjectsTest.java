package dev.keepsake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.spi.Lua;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.VmState;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;

/** Savable classes. */
@SuppressWarnings("UnusedVariable") // Saves read the fields.
final class JavaObjectsTest {
  private static final String GAME =
      """
      GameVar("State", {})
      GameVar("Seen", {}, weak_keys_meta)
      Methods = { hail = function(self) return "ahoy" end }
      Methods.__index = Methods
      function Counter() local n = 0 return function() n = n + 1 return n end end
      """;

  @TempDir Path saves;

  enum Flag {
    RED,
    BLUE {
      @Override
      public String toString() {
        return "blue";
      }
    }
  }

  public static final class Ship {
    public String name = "";
    int hull = 100;
    Ship escort;
    Object any;
    LuaValue lua;
    transient String cache = "fresh";

    Ship() {}

    Ship(String name) {
      this.name = name;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ship ship && name.equals(ship.name);
    }
  }

  record Fleet(String name, List<Ship> ships) {
    Fleet {
      ships = new ArrayList<>(ships);
    }
  }

  record Pair(Object first, Object second) {}

  static final class Everything {
    boolean flag;
    byte small;
    short middle;
    char letter;
    long large;
    float single;
    double twice;
    Integer boxed;
    String text;
    Flag colour;
    int[][] grid;
    byte[] bytes;
    Ship[] ships;
    long[] larges;
    List<Long> ids;
    Set<Flag> flags;
    EnumMap<Flag, Float> byFlag;
    Map<Integer, String> ordered;
    Map<String, List<Short>> nested;
    Optional<String> maybe;
    UUID id;
    BigDecimal price;
    Deque<Character> letters;
    TreeMap<String, Integer> reversed;
    @JsonIgnore Thread ignored;
  }

  private static KeepsakeBuilder builder() {
    return MemoryScripts.game(GAME)
        .savable(
            Ship.class, Fleet.class, Pair.class, Everything.class, UUID.class, BigDecimal.class);
  }

  private static byte[] save(KeepsakeBuilder builder, Object object) {
    try (Keepsake game = builder.build()) {
      game.newGame();
      game.globals().set("State", LuaValue.userdataOf(object));
      return game.saveToBytes();
    }
  }

  @SuppressWarnings("unchecked")
  private static <T> T roundTrip(KeepsakeBuilder builder, T object) {
    try (Keepsake game = builder.build()) {
      LoadReport report = game.load(save(builder, object));
      assertThat(report.defaulted()).isEmpty();
      assertThat(report.discarded()).isEmpty();
      return (T) game.globals().get("State").touserdata();
    }
  }

  @Test
  void aVariableThatJavaDeclaresIsAGlobalToo() {
    KeepsakeBuilder builder = MemoryScripts.game("");
    Variable<Ship> ship = builder.gameVar("Flagship", Ship.class, () -> new Ship("Ada"));
    Variable<Integer> gold = builder.gameVar("Gold", int.class, () -> 100);
    Variable<String> wind = builder.mapVar("Wind", String.class, () -> "north");
    try (Keepsake game = builder.build()) {
      assertThatThrownBy(() -> ship.get(game))
          .hasMessageStartingWith("Flagship has no value, since no game is running");
      game.newGame();
      game.changeMap("sea");
      game.run("Flagship.name = Flagship.name .. Wind Gold = Gold + 1");
      wind.set(game, "south");
      game.reload();
      game.load(game.saveToBytes());
      assertThat(game.run("return Flagship.name").tojstring(1)).isEqualTo("Adanorth");
      assertThat(List.of(ship.get(game).name, gold.get(game), wind.get(game)))
          .containsExactly("Adanorth", 101, "south");
      game.run("Gold = 0.5");
      assertThatThrownBy(() -> gold.get(game))
          .hasMessageContaining("Gold must be")
          .hasMessageContaining("0.5");
      game.newGame();
      assertThat(ship.get(game).name).isEqualTo("Ada");
    }
  }

  @Test
  void everyKindOfFieldComesBack() {
    Everything all = new Everything();
    all.flag = true;
    all.small = -7;
    all.middle = 300;
    all.letter = '\ud800';
    all.large = Long.MIN_VALUE + 1;
    all.single = 0.1f;
    all.twice = -0.0;
    all.text = "é😀\\0041\udc00";
    all.colour = Flag.BLUE;
    all.grid = new int[][] {{1, 2}, {}, null};
    all.bytes = new byte[] {0, -1};
    all.ships = new Ship[] {null, new Ship("a")};
    all.larges = new long[] {1, Long.MAX_VALUE};
    all.ids = Arrays.asList(1L, null, Long.MAX_VALUE);
    all.flags = EnumSet.noneOf(Flag.class);
    all.byFlag = new EnumMap<>(Flag.class);
    all.ordered = new LinkedHashMap<>();
    all.ordered.put(2, "b");
    all.ordered.put(1, null);
    all.ordered.put(null, "c");
    all.nested = Map.of("a", List.of((short) 1), "b", List.of());
    all.maybe = Optional.of("yes");
    all.id = new UUID(1, 2);
    all.price = new BigDecimal("1.10");
    all.letters = new ArrayDeque<>(List.of('a', 'b'));
    all.reversed = new TreeMap<>(Comparator.reverseOrder());
    all.reversed.putAll(Map.of("a", 1, "b", 2));
    Everything loaded = roundTrip(builder(), all);
    assertThat(loaded)
        .usingRecursiveComparison()
        .withStrictTypeChecking()
        .ignoringFields("nested", "ordered")
        .isEqualTo(all);
    assertThat(loaded.nested).isEqualTo(all.nested);
    assertThat(loaded.ordered.keySet()).containsExactly(2, 1, null);
    assertThat(loaded.reversed.keySet()).containsExactly("b", "a");
    loaded.byFlag.put(Flag.RED, 1f);
  }

  @Test
  void aFieldOfAnyTypeKeepsTheClassOfItsValue() {
    List<Object> values =
        Arrays.asList(
            1,
            1L,
            1f,
            1.0,
            1.5,
            (short) 1,
            (byte) 1,
            '1',
            "1",
            true,
            null,
            Flag.RED,
            new UUID(3, 4),
            Double.NaN,
            LuaValue.valueOf(1),
            LuaValue.valueOf(1.5),
            LuaValue.valueOf("é"),
            LuaValue.TRUE,
            LuaValue.NIL,
            List.of(),
            Optional.empty());
    Map<Object, Object> map = new LinkedHashMap<>();
    values.forEach(each -> map.put(each, each));
    Pair loaded = roundTrip(builder(), new Pair(values, map));
    assertThat(loaded.first).isEqualTo(values);
    assertThat(((Map<?, ?>) loaded.second).keySet().toArray()).isEqualTo(values.toArray());
  }

  @Test
  void aZeroKeepsItsSign() {
    Everything all = new Everything();
    all.single = -0f;
    all.twice = -0d;
    List<Object> zeros = List.of(-0f, 0f, -0d, 0d);
    Pair loaded =
        roundTrip(builder(), new Pair(all, List.of(new float[] {-0f, 0f}, new HashSet<>(zeros))));
    Everything again = (Everything) loaded.first;
    assertThat(List.<Object>of(again.single, again.twice)).isEqualTo(List.of(-0f, -0d));
    assertThat(Arrays.toString((float[]) ((List<?>) loaded.second).get(0)))
        .isEqualTo("[-0.0, 0.0]");
    assertThat(((List<?>) loaded.second).get(1)).isEqualTo(Set.copyOf(zeros));
  }

  @Test
  void cyclesComeBackThroughRecordsSetsAndCopies() {
    Ship ada = new Ship("Ada");
    Ship bea = new Ship("Bea");
    Fleet fleet = new Fleet("Red", List.of(ada, bea));
    ada.any = fleet;
    ada.escort = ada;
    ada.cache = "stale";
    bea.any = new Pair(new HashSet<>(List.of(ada, bea)), Map.of(bea, fleet));
    for (Object root : List.of(ada, bea, fleet)) {
      Object loaded = roundTrip(builder(), root);
      Fleet again =
          loaded instanceof Ship ship
              ? (Fleet)
                  (ship.any instanceof Pair pair ? ((Map<?, ?>) pair.second).get(ship) : ship.any)
              : (Fleet) loaded;
      assertThat(again.ships).containsExactly(ada, bea);
      Ship first = again.ships.get(0);
      assertThat(first.any).isSameAs(again);
      assertThat(first.escort).isSameAs(first);
      assertThat(first.cache).isEqualTo("fresh");
      assertThat(((Set<?>) ((Pair) again.ships.get(1).any).first).containsAll(again.ships))
          .isTrue();
    }
  }

  @Test
  void depthIsNoLimit() {
    Ship head = new Ship();
    Pair pair = new Pair(head, null);
    for (int i = 0; i < 50_000; i++) {
      pair = new Pair(pair, null);
    }
    head.any = pair;
    int depth = 0;
    for (Object at = roundTrip(builder(), head).any; at instanceof Pair each; at = each.first) {
      depth++;
    }
    assertThat(depth).isEqualTo(50_001);
  }

  @Test
  void luaAndJavaHoldEachOtherAndEachWrappingComesBack() {
    try (Keepsake game = builder().build()) {
      game.newGame();
      Ship ship = new Ship("Ada");
      Ship inner = new Ship("Bea");
      LuaValue state = game.globals().get("State");
      state.set("classy", LuaValue.userdataOf(ship, game.globals().get("Methods")));
      state.set("coerced", CoerceJavaToLua.coerce(ship));
      state.set("bare", LuaValue.userdataOf(ship));
      state.set("flag", CoerceJavaToLua.coerce(Flag.RED));
      game.globals()
          .get("Seen")
          .set(LuaValue.userdataOf(inner, game.globals().get("Methods")), LuaValue.TRUE);
      game.globals().get("Seen").set(LuaValue.userdataOf(new Ship("unheld")), LuaValue.TRUE);
      ship.lua = state;
      ship.escort = inner;
      inner.lua = game.run("State.count = Counter() State.count() return State.count").arg1();
      inner.any =
          new Pair(state.get("classy"), game.run("return coroutine.create(Counter())").arg1());
      game.load(game.saveToBytes());

      game.run(
          """
          assert(State.classy:hail() == "ahoy" and State.coerced.name == "Ada" and getmetatable(State.bare) == nil)
          assert(State.flag:name() == "RED")
          assert(next(Seen):hail() == "ahoy" and next(Seen, next(Seen)) == nil)
          """);
      state = game.globals().get("State");
      Ship loaded = (Ship) state.get("bare").touserdata();
      assertThat(List.of(state.get("classy").touserdata(), state.get("coerced").touserdata()))
          .allMatch(each -> each == loaded);
      assertThat(loaded.lua).isSameAs(state);
      assertThat(loaded.escort.lua.call().toint()).isEqualTo(2);
      assertThat(state.get("count").call().toint()).isEqualTo(3);
      Pair pair = (Pair) loaded.escort.any;
      assertThat(pair.first).isSameAs(state.get("classy"));
      assertThat(((LuaThread) pair.second).resume(LuaValue.NONE).toint(2)).isEqualTo(1);
    }
  }

  @Test
  void aReloadGivesJavaObjectsTodaysCodeOrChangesNothing() {
    MemoryScripts scripts = new MemoryScripts(GAME);
    try (Keepsake game = builder().scripts(scripts).build()) {
      game.newGame();
      Ship ship = new Ship();
      ship.lua = game.run("return Methods.hail").arg1();
      ship.any = new Pair(new Pair(ship.lua, null), null);
      game.globals()
          .get("State")
          .set("ship", LuaValue.userdataOf(ship, game.globals().get("Methods")));
      scripts.files.put(
          "main.lua", GAME.replace("ahoy", "oops") + "GameVar('Bad', function() error('no') end)");
      assertThatThrownBy(game::reload).hasMessageContaining("Bad");
      assertThat(ship.lua.call().tojstring() + game.run("return State.ship:hail()"))
          .isEqualTo("ahoyahoy");
      scripts.files.put("main.lua", GAME.replace("ahoy", "hello"));
      game.reload();
      assertThat(ship.lua.call().tojstring() + game.run("return State.ship:hail()"))
          .isEqualTo("hellohello");
      assertThat(((Pair) ((Pair) ship.any).first).first).isSameAs(ship.lua);
    }
  }

  static final class Vessel {
    @JsonAlias("name")
    String title;

    long hull;
    int crew = 3;
    Vessel escort;
  }

  @Test
  void aPatchMayAddDropAndRenameFieldsAndClasses() {
    Ship ship = new Ship("Ada");
    ship.any = new Fleet("no longer registered", List.of());
    try (Keepsake game =
        MemoryScripts.game(GAME).savable(Savable.of(Vessel.class).formerly("Ship")).build()) {
      LoadReport report = game.load(save(builder(), ship));
      Vessel vessel = (Vessel) game.globals().get("State").touserdata();
      assertThat(List.of(vessel.title, vessel.hull, vessel.crew)).containsExactly("Ada", 100L, 3);
      assertThat(report.defaulted()).containsExactly("Vessel.crew");
      assertThat(report.discarded()).containsExactly("Vessel.any", "Vessel.lua");
    }
  }

  @JsonTypeName("Ship")
  static final class Retyped {
    String hull;
    Retyped escort;
  }

  @JsonTypeName("Ship")
  static final class Fussy {
    Fussy() {
      throw new IllegalStateException("no dock");
    }
  }

  @JsonTypeName("Fleet")
  record OfNames(String name, List<String> ships) {}

  @JsonTypeName("Fleet")
  record OfRetyped(String name, List<Retyped> ships) {}

  @Test
  void whatDoesNotFitFailsTheLoadWithItsPathAndLeavesTheGame() {
    byte[] save = save(builder(), new Pair(1, new Fleet("Red", List.of(new Ship("Ada")))));
    Map<List<Class<?>>, String> expected =
        Map.of(
            List.of(Fleet.class),
                "State.second.ships[1]: the class Ship is not registered.\nRegister it on the builder.",
            List.of(Fussy.class), "State.second: the class Fleet is not registered",
            List.of(OfRetyped.class, Retyped.class),
                "State.second.ships[1].hull: the save has 100, which does not fit String.\nGive",
            List.of(Fleet.class, Fussy.class),
                "State.second.ships[1]: the constructor of Ship failed: java.lang.IllegalStateException: no dock.\nMend",
            List.of(OfNames.class, Ship.class),
                "State.second.ships[1]: the save has a Ship, which does not fit String");
    expected.forEach(
        (classes, message) -> {
          try (Keepsake game =
              MemoryScripts.game(GAME)
                  .savable(Pair.class)
                  .savable(classes.toArray(Class<?>[]::new))
                  .build()) {
            game.newGame();
            game.run("State.mine = true");
            assertThatThrownBy(() -> game.load(save))
                .hasMessageStartingWith("Cannot load the bytes: " + message);
            game.run("assert(State.mine)");
          }
        });
  }

  @Test
  void aPathThroughAKeyIsSpelledAsTheToolsSpellIt() {
    byte[] save = save(builder(), new HashMap<>(Map.of(new Ship("Ada"), 1)));
    try (Keepsake game = MemoryScripts.game(GAME).savable(Retyped.class).build()) {
      assertThatThrownBy(() -> game.load(save)).hasMessageContaining("State<key 1>.hull: ");
    }
  }

  @Test
  void aFixupCanReadAndReplaceAnObjectThatCannotBeMade() {
    Ship ship = new Ship("Ada");
    ship.escort = new Ship("Bea");
    ship.escort.escort = ship;
    String fixup =
        "function SavegameFixups.F() assert(IsMissing(State) == 'Ship') State = State.escort.name .. State.hull end";
    try (Keepsake game = MemoryScripts.game(GAME + fixup).build()) {
      game.load(save(builder(), ship));
      assertThat(game.globals().get("State").tojstring()).isEqualTo("Bea100");
    }
  }

  @Test
  void aFixupReadsANumberAsANumberIfLuaCanHoldIt() {
    String fixup =
        """
        function SavegameFixups.F()
          local more = State.second
          assert(State.first == 0 and more.first == 1.5 and more.second == "9223372036854775807")
          State = "mended"
        end
        """;
    try (Keepsake game = MemoryScripts.game(GAME + fixup).build()) {
      game.load(save(builder(), new Pair(-0d, new Pair(1.5f, Long.MAX_VALUE))));
      assertThat(game.globals().get("State").tojstring()).isEqualTo("mended");
    }
  }

  @Test
  void whatIsNotSavableFailsTheSaveWithItsPathAndRemedy() {
    Ship ship = new Ship();
    Map<Object, String> expected = new LinkedHashMap<>();
    expected.put(
        new Vessel(), "Register it on the builder: savable(JavaObjectsTest.Vessel.class).");
    expected.put((Runnable) () -> {}, "it is a lambda");
    expected.put(Collections.unmodifiableList(new ArrayList<>(List.of(1))), "If it is a view");
    expected.put(new LinkedHashMap<>(1, 1, true), "order of access");
    expected.put(new Random(), "mappedBy");
    expected.put(Lua.function("f", args -> args), "Permanent");
    expected.forEach(
        (value, message) -> {
          ship.any = new Pair(null, new Object[] {value});
          assertThatThrownBy(() -> save(builder(), ship))
              .hasMessageStartingWith("Cannot save State.any.second[1]: ")
              .hasMessageContaining(message);
        });
  }

  static final class Made {
    final String name;
    final Made other;
    int extra;

    @JsonCreator
    Made(@JsonProperty("name") String name, @JsonProperty("other") Made other) {
      this.name = name;
      this.other = other;
    }
  }

  static final class NoWay {
    NoWay(int unknown) {}

    NoWay(String unknown) {}
  }

  @Test
  void aClassNeedsAConstructorThatALoadCanCall() {
    Made made = new Made("a", new Made("b", null));
    made.extra = 5;
    assertThat(roundTrip(builder().savable(Made.class), made))
        .usingRecursiveComparison()
        .isEqualTo(made);
    assertThatThrownBy(() -> builder().savable(NoWay.class))
        .hasMessageContaining("Add one with no parameters");
    assertThatThrownBy(() -> builder().savable(Random.class)).hasMessageContaining("mappedBy");
    assertThatThrownBy(() -> builder().savable(Retyped.class))
        .hasMessageContaining("has the name \"Ship\" too");
  }

  static final class Door {
    final String key;
    Door leadsTo;
    float width;

    Door(String key) {
      this.key = key;
    }
  }

  private record Doors(boolean withWidth) implements Mapping<Door> {
    @Override
    public void save(Door door, BiConsumer<String, Object> field) {
      field.accept("key", door.key);
      field.accept("to", door.leadsTo);
      field.accept(withWidth ? "width" : "colour", door.width);
    }

    @Override
    public Door create(Fields saved) {
      return new Door(saved.get("key", String.class));
    }

    @Override
    public void fill(Door door, Fields saved) {
      door.leadsTo = saved.get("to", Door.class);
      door.width = saved.get(withWidth ? "width" : "colour", float.class, 2f);
    }
  }

  @Test
  void aMappingCreatesAndThenFills() {
    Door door = new Door("brass");
    door.leadsTo = new Door("iron");
    door.leadsTo.leadsTo = door;
    try (Keepsake game =
        builder().savable(Savable.of(Door.class).mappedBy(new Doors(true))).build()) {
      LoadReport report =
          game.load(
              save(builder().savable(Savable.of(Door.class).mappedBy(new Doors(false))), door));
      Door loaded = (Door) game.globals().get("State").touserdata();
      assertThat(List.of(loaded.key, loaded.leadsTo.key, loaded.width))
          .containsExactly("brass", "iron", 2f);
      assertThat(loaded.leadsTo.leadsTo).isSameAs(loaded);
      assertThat(report.defaulted()).containsExactly("Door.width");
      assertThat(report.discarded()).containsExactly("Door.colour");
    }
  }

  /** A door with no key cannot be written. */
  private record Locked() implements Mapping<Door> {
    @Override
    public void save(Door door, BiConsumer<String, Object> field) {
      field.accept("to", door.leadsTo);
      field.accept(door.key.substring(0, 1), true);
    }

    @Override
    public Door create(Fields saved) {
      return new Door("new");
    }
  }

  private static Pair deep(Object inside) {
    return new Pair(1, new Pair(inside, 2));
  }

  @Test
  void aMappingThatFailsDeepInsideFailsEveryKindOfSaveWithItsPath() {
    try (Keepsake game =
        builder()
            .savable(Savable.of(Door.class).mappedBy(new Locked()))
            .saves(saves)
            .notices(unused -> {})
            .build()) {
      game.newGame();
      game.globals().set("State", LuaValue.userdataOf(deep(new Door(""))));
      assertThatThrownBy(game::saveToBytes)
          .hasMessageStartingWith("Cannot save State.second.first: ")
          .hasMessageContaining("StringIndexOutOfBounds")
          .hasMessageNotContaining("more values");
      assertThatThrownBy(() -> game.saveAsync("slot").join())
          .hasMessageContaining("State.second.first: ");
    }
  }

  @Test
  void aDefinitionThatHoldsWhatNoSaveCanDeepInsideAnObjectIsLeftOut() {
    for (Object inside : List.of(new Door(""), new Random())) {
      List<Notice> notices = new ArrayList<>();
      try (Keepsake game =
          MemoryScripts.game("GameVar('State') Cache = {}")
              .savable(Pair.class)
              .savable(Savable.of(Door.class).mappedBy(new Locked()))
              .notices(notices::add)
              .build()) {
        game.newGame();
        game.run("State = Cache Cache.used = true");
        game.saveToBytes();
        game.run("State = nil");
        game.globals().get("Cache").set("held", LuaValue.userdataOf(deep(inside)));
        game.saveToBytes();
        assertThat(notices.toString()).contains("leaves out", "held.second.first");
      }
    }
  }

  @Test
  void aFunctionThatIsGoneFromDeepInsideAnObjectFailsTheLoadWithItsPath() {
    try (Keepsake old = builder().build();
        Keepsake patched = MemoryScripts.game("GameVar('State')").savable(Pair.class).build()) {
      old.newGame();
      old.globals().set("State", LuaValue.userdataOf(deep(old.run("return Counter()").arg1())));
      assertThatThrownBy(() -> patched.load(old.saveToBytes()))
          .hasMessageContaining("State.second.first");
    }
  }

  @Test
  void nestedSetsThatWouldTakeForEverToHashAreRefused() {
    Set<Object> root = new HashSet<>();
    List<Set<Object>> level = List.of(root, new HashSet<>());
    for (int i = 0; i < 60; i++) {
      List<Set<Object>> below = List.of(new HashSet<>(Set.of("x")), new HashSet<>());
      level.forEach(set -> set.addAll(below));
      level = below;
    }
    byte[] save = save(builder(), root);
    try (Keepsake game = builder().build()) {
      assertThatThrownBy(() -> game.load(save)).hasMessageContaining("nested in too many ways");
    }
  }

  @Test
  void aLongTextThatManyObjectsHoldIsNotCopiedForEach() {
    String lore = "lore ".repeat(20);
    byte[] save = save(builder(), new Pair(new Ship(lore), new Ship(lore)));
    try (Keepsake game = builder().build()) {
      game.load(save);
      Pair pair = (Pair) game.globals().get("State").touserdata();
      assertThat(((Ship) pair.first).name).isEqualTo(lore).isSameAs(((Ship) pair.second).name);
    }
  }

  @Test
  void aBackgroundSaveCopiesTheObjectsAndLeavesTheTablesToItsThread() {
    GatedStore store = new GatedStore();
    try (Keepsake game = builder().saves(store).build()) {
      game.newGame();
      var first = game.saveAsync("blocks the queue");
      Ship ship = new Ship("then");
      ship.escort = new Ship("inner then");
      LuaValue wrapper = LuaValue.userdataOf(ship, game.globals().get("Methods"));
      game.globals().get("State").set("ship", wrapper);
      LuaValue.userdataOf(new Pair(new Random(), "dropped, so it fails nothing"));
      var second = game.saveAsync("a");
      assertThat(VmState.of(game.globals()).isInMoment()).isTrue();
      ship.name = "later";
      ship.escort.name = "later";
      wrapper.setmetatable(null);
      store.open();
      assertThat(List.of(first.join(), second.join())).hasSize(2);
      game.load("a");
      Ship loaded = (Ship) game.globals().get("State").get("ship").touserdata();
      assertThat(loaded.name + loaded.escort.name + game.run("return State.ship:hail()"))
          .isEqualTo("theninner thenahoy");
    }
  }
}
