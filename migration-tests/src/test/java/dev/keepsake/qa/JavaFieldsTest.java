package dev.keepsake.qa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.SnapshotArray;
import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.keepsake.GameProvider;
import dev.keepsake.Keepsake;
import dev.keepsake.SaveSection;
import dev.keepsake.UserdataCodec;
import dev.keepsake.spi.Lua;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;

/** Faults in codecs and sections that change no byte of a later save, and their harmless twins. */
class JavaFieldsTest extends StudioTest {
  private static final class Ship {
    int cargo;
    int damage;
    transient int drawn;
    @JsonIgnore int shown;
  }

  private record Codec<T>(Function<T, String> write, Function<String, T> read)
      implements UserdataCodec<T> {
    @Override
    public byte[] encode(T object) {
      return write.apply(object).getBytes(UTF_8);
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      return LuaValue.userdataOf(read.apply(new String(data, UTF_8)));
    }
  }

  /** A game whose one variable holds an object, which its one action changes. */
  private <T> Compatibility holding(
      Class<T> type, Supplier<T> make, Codec<T> codec, ObjIntConsumer<T> play) {
    Path scripts =
        studio.write("main.lua", "GameVar('Held', function() return { it = Make() } end)");
    LuaValue maker = Lua.function("Make", unused -> LuaValue.userdataOf(make.get()));
    GameProvider provider =
        () ->
            Keepsake.builder()
                .scripts(scripts)
                .codec("it", 1, type, codec)
                .beforeScripts(game -> game.globals().set("Make", maker));
    return Compatibility.of(provider)
        .tries(Studio.TRIES)
        .action(
            "play",
            (game, random) ->
                play.accept(
                    type.cast(game.run("return Held.it").checkuserdata(1)), random.applyAsInt(9)));
  }

  private Compatibility ships(Function<Ship, String> write) {
    Function<String, Ship> read =
        text -> {
          Ship ship = new Ship();
          ship.cargo = numbers(text)[0];
          ship.damage = numbers(text)[1];
          return ship;
        };
    return holding(
        Ship.class,
        Ship::new,
        new Codec<>(write, read),
        (ship, unused) -> {
          ship.cargo = 7;
          ship.damage = 2;
          ship.drawn++;
          ship.shown++;
        });
  }

  private static int[] numbers(String text) {
    return Stream.of(text.split(" ", -1))
        .filter(each -> !each.isEmpty())
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  private static String words(Stream<?> items) {
    return items.map(String::valueOf).collect(Collectors.joining(" "));
  }

  @Test
  void aCodecDropsAField() {
    Studio.says(
        Studio.caught(ships(ship -> ship.cargo + " 0"), Check.FORGOTTEN_STATE),
        """
        error[Forgotten state]: a load does not bring back Ship.damage
          --> main.lua:1
          Held.it.damage is 2 when the game is saved, and 0 after the load.
          steps: NewGame
                 play (random gave 1)
                 save, and load after a fresh start
          fix:   Have the codec or the mapping save it, and no handler of LoadGame change it.
                 If it need not be saved, make it transient, or allow that with --allow-discard Ship.damage.
        """);
    Studio.passes(
        ships(ship -> ship.cargo + " 0").allowDiscard("Ship.damage"), Check.FORGOTTEN_STATE);
  }

  @Test
  void aCodecSwapsTwoFields() {
    assertThat(
            Studio.caught(ships(ship -> ship.damage + " " + ship.cargo), Check.FORGOTTEN_STATE)
                .message())
        .contains(
            "a load swaps Ship.cargo and Ship.damage",
            "Held.it.cargo is 7 when the game is saved, and 2 after");
  }

  @Test
  void transientAndIgnoredFieldsNeedNoSaving() {
    Studio.passes(ships(ship -> ship.cargo + " " + ship.damage), Check.FORGOTTEN_STATE);
  }

  private static final class Crew {
    final Set<Sailor> sailors = new HashSet<>();

    void hire(int id, int pay) {
      sailors.add(new Sailor(this, id, pay));
    }
  }

  /** It is hashed by identity, so each instance has another order. */
  private static final class Sailor {
    @SuppressWarnings("UnusedVariable") // It makes a cycle for the kit to follow.
    final Crew crew;

    final int id;
    final int pay;

    Sailor(Crew crew, int id, int pay) {
      this.crew = crew;
      this.id = id;
      this.pay = pay;
    }
  }

  private static Codec<Crew> crewCodec(boolean withPay) {
    return new Codec<>(
        crew -> words(crew.sailors.stream().map(each -> each.id + " " + (withPay ? each.pay : 0))),
        text -> {
          Crew crew = new Crew();
          int[] all = numbers(text);
          IntStream.range(0, all.length / 2).forEach(i -> crew.hire(all[2 * i], all[2 * i + 1]));
          return crew;
        });
  }

  private static void hireFive(Crew crew, int pay) {
    IntStream.range(0, 5).forEach(unused -> crew.hire(crew.sailors.size(), pay));
  }

  @Test
  void hashOrderAndCyclesHideNoFaultAndMakeNone() {
    Studio.passes(
        holding(Crew.class, Crew::new, crewCodec(true), JavaFieldsTest::hireFive), Check.STABLE);
    assertThat(
            Studio.caught(
                    holding(Crew.class, Crew::new, crewCodec(false), JavaFieldsTest::hireFive),
                    Check.FORGOTTEN_STATE)
                .message())
        .contains("does not bring back Sailor.pay", "Held.it.sailors[*].pay is 1");
  }

  private static final class Hold {
    final Array<Integer> list = new Array<>();
    final SnapshotArray<Integer> watched = new SnapshotArray<>();
    final IntArray ints = new IntArray();
    final Queue<Integer> queue = new Queue<>(4);
    final ObjectMap<String, Integer> byName = new ObjectMap<>();
    final ObjectSet<int[]> boxes = new ObjectSet<>();
    final IntIntMap counts = new IntIntMap();
    final IntSet seen = new IntSet();
    final Bits flags = new Bits();

    void add(int value) {
      list.add(value);
      watched.add(value);
      ints.add(value);
      queue.addLast(value);
      byName.put("n" + value, value);
      boxes.add(new int[] {value});
      counts.put(value, value + 1);
      seen.add(value);
      flags.set(value);
    }

    /** Leaves spare room, stale slots and cached iterators, and the same contents. */
    void churn() {
      list.ensureCapacity(100);
      list.forEach(unused -> {});
      list.select(each -> true).forEach(unused -> {});
      watched.begin();
      watched.add(-1);
      watched.end();
      watched.pop();
      ints.add(99);
      ints.pop();
      queue.addLast(queue.removeLast());
      queue.addFirst(5);
      queue.ensureCapacity(20);
      queue.removeFirst();
      queue.forEach(unused -> {});
      byName.ensureCapacity(500);
      byName.forEach(unused -> {});
      counts.put(0, 42);
      counts.remove(0, 0);
      seen.ensureCapacity(300);
      seen.iterator();
      flags.set(900);
      flags.clear(900);
    }
  }

  private Compatibility hold(Consumer<Hold> afterReading) {
    Codec<Hold> codec =
        new Codec<>(
            hold -> words(IntStream.of(hold.ints.toArray()).boxed()),
            text -> {
              Hold hold = new Hold();
              IntStream.of(numbers(text)).forEach(hold::add);
              afterReading.accept(hold);
              return hold;
            });
    return holding(
        Hold.class,
        Hold::new,
        codec,
        (hold, value) -> {
          hold.add(value);
          hold.churn();
        });
  }

  @Test
  void onlyTheContentsOfLibGdxCollectionsCount() {
    Studio.passes(hold(unused -> {}), Check.FORGOTTEN_STATE);
    Report report =
        hold(hold -> {
              hold.ints.reverse();
              hold.queue.clear();
              hold.byName.keys().toArray().forEach(key -> hold.byName.put(key, -1));
              hold.boxes.forEach(box -> box[0] = -1);
            })
            .run();
    assertThat(report.failures())
        .filteredOn(each -> each.check() == Check.FORGOTTEN_STATE)
        .extracting(each -> each.summary().replace("a load does not bring back ", ""))
        .containsExactlyInAnyOrder("Hold.ints", "Hold.queue", "Hold.byName", "Hold.boxes");
  }

  private static final class Chain {
    Chain next;
    Random dice = new Random(1);

    static Chain of(int length) {
      Chain head = new Chain();
      for (int i = 1; i < length; i++) {
        Chain link = new Chain();
        link.dice = null;
        link.next = head.next;
        head.next = link;
      }
      return head;
    }
  }

  @Test
  void depthIsNoLimitAndAGeneratorHasState() {
    Codec<Chain> codec = new Codec<>(unused -> "", unused -> Chain.of(20_000));
    Compatibility kit =
        holding(
            Chain.class, () -> Chain.of(20_000), codec, (chain, unused) -> chain.dice.nextInt());
    assertThat(Studio.caught(kit.tries(3), Check.FORGOTTEN_STATE).summary()).endsWith("Chain.dice");
  }

  @Test
  void theBytesDecideForAnObjectThatCannotBeSeenInto() {
    Codec<SplittableRandom> drifting =
        new Codec<>(
            dice -> "" + dice.nextInt(1000), text -> new SplittableRandom(numbers(text)[0]));
    Report report =
        holding(
                SplittableRandom.class,
                () -> new SplittableRandom(1),
                drifting,
                (dice, unused) -> {})
            .run();
    assertThat(report.status(Check.STABLE)).isEqualTo(Report.Status.FAILED);
  }

  private static final class Roster implements SaveSection<Crew> {
    final boolean restoresPay;
    Crew crew = new Crew();

    Roster(boolean restoresPay) {
      this.restoresPay = restoresPay;
    }

    @Override
    public byte[] save() {
      return crewCodec(true).encode(crew);
    }

    @Override
    public Crew parse(byte[] data, int version) {
      return crewCodec(true).read.apply(new String(data, UTF_8));
    }

    @Override
    public void restore(Optional<Crew> saved) {
      crew = new Crew();
      saved.ifPresent(
          it -> it.sailors.forEach(each -> crew.hire(each.id, restoresPay ? each.pay : 0)));
    }
  }

  private GameProvider withRoster(String section, boolean restoresPay) {
    Path scripts = studio.write("roster.lua", "GameVar('Gold', 1)");
    return () -> {
      Roster roster = new Roster(restoresPay);
      return Keepsake.builder()
          .scripts(scripts)
          .section(section, 1, roster)
          .beforeScripts(
              game ->
                  game.globals()
                      .set(
                          "Hire",
                          Lua.procedure("Hire", pay -> hireFive(roster.crew, pay.toint(1)))));
    };
  }

  private Compatibility hiring(GameProvider game) {
    return Compatibility.of(game).play(studio.play("Hire")).tries(Studio.TRIES);
  }

  @Test
  void aSectionIsComparedByWhatItParsesTo() {
    Studio.passes(
        hiring(withRoster("crew", true)).from(withRoster("crew", true)), Check.SAME_FUTURE);
    assertThat(Studio.caught(hiring(withRoster("crew", false)), Check.FORGOTTEN_STATE).message())
        .contains(
            "<section crew>.sailors[*].pay is 1 when the game is saved, and 0 after the load.");
  }

  @Test
  void aSectionIsRenamed() {
    Supplier<Compatibility> kit =
        () -> hiring(withRoster("sailors", true)).from(withRoster("crew", true));
    assertThat(Studio.caught(kit.get(), Check.NOTHING_LOST).message())
        .contains("the new game has no section \"crew\"", "probably renamed to <section sailors>");
    Studio.passes(kit.get().allowDiscard("crew"), Check.NOTHING_LOST);
  }

  private Compatibility crewOfTheScripts(String declaration, boolean withPay) {
    Path scripts = studio.write("crew.lua", declaration + "(Crew)");
    GameProvider game =
        () ->
            Keepsake.builder()
                .scripts(scripts)
                .codec("crew", 1, Crew.class, crewCodec(withPay))
                .beforeScripts(
                    it ->
                        it.globals()
                            .set(
                                "Make",
                                Lua.function("Make", unused -> LuaValue.userdataOf(new Crew()))));
    return Compatibility.of(game)
        .tries(Studio.TRIES)
        .action("hire", (it, random) -> hireFive((Crew) it.globals().get("Crew").touserdata(), 1));
  }

  @Test
  void anObjectThatTheScriptsMadeIsComparedIfTheGameHoldsIt() {
    Studio.passes(crewOfTheScripts("Crew = Make() GameState", true), Check.STABLE);
    Studio.passes(
        crewOfTheScripts(
            "Crew = Make() GameVar('Held', function() return Crew end) Transient", false),
        Check.FORGOTTEN_STATE);
    assertThat(
            Studio.caught(crewOfTheScripts("Crew = Make() GameState", false), Check.FORGOTTEN_STATE)
                .summary())
        .endsWith("Sailor.pay");
    assertThat(
            Studio.caught(crewOfTheScripts("Crew = Make() type", true), Check.FORGOTTEN_STATE)
                .message())
        .contains("GameState(Crew)");
  }

  @Test
  void stateThatInstancesShareIsNamedAsTheCause() {
    Path scripts =
        studio.write("ids.lua", "GameVar('Last', 0) function Spawn() Last = NextId() end");
    AtomicInteger shared = new AtomicInteger();
    LuaValue next = Lua.function("NextId", unused -> LuaValue.valueOf(shared.incrementAndGet()));
    Compatibility kit =
        Compatibility.of(
            () ->
                Keepsake.builder()
                    .scripts(scripts)
                    .beforeScripts(it -> it.globals().set("NextId", next)));
    assertThat(Studio.caught(kit.play(studio.play("Spawn")).tries(4), Check.SAME_FUTURE).message())
        .contains("also end differently with no save. A static field");
  }
}
