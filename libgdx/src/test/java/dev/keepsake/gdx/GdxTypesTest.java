package dev.keepsake.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Ellipse;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.GridPoint3;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.Vector4;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.Bits;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.DelayedRemovalArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

final class GdxTypesTest {
  static final class Hold {
    Object cargo;
    Color tint = Color.WHITE;
  }

  /** Found by its name, which a load must have filled in before it places the ship in a map. */
  static final class Ship {
    String name = "";
    Object fleet;

    static Ship named(String name) {
      Ship ship = new Ship();
      ship.name = name;
      return ship;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ship ship && name.equals(ship.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  private final KeepsakeBuilder builder = GdxKeepsake.builder("Test", "packed").savable(Ship.class);
  private final Variable<Hold> hold = builder.gameVar("Hold", Hold.class, Hold::new);

  private Hold afterSaving(Consumer<Hold> play) {
    byte[] save;
    try (Keepsake game = builder.build()) {
      game.newGame();
      play.accept(hold.get(game));
      save = game.saveToBytes();
    }
    try (Keepsake game = builder.build()) {
      assertThat(game.load(save).discarded()).isEmpty();
      return hold.get(game);
    }
  }

  @SuppressWarnings("unchecked")
  private <T> T loaded(T saved) {
    return (T) afterSaving(it -> it.cargo = saved).cargo;
  }

  private static <T> T with(T value, Consumer<T> step) {
    step.accept(value);
    return value;
  }

  static Stream<Object> values() {
    return Stream.of(
        new Vector2(0.1f, -2),
        new Vector3(1, 2, Float.NaN),
        new Vector4(1, 2, 3, 4),
        new GridPoint2(1, -2),
        new GridPoint3(1, 2, 3),
        new Quaternion(1, 2, 3, 4),
        new Rectangle(1, 2, 3, 4),
        new Circle(1, 2, 3),
        new Ellipse(1, 2, 3, 4),
        new Color(0.1f, 0.2f, 0.3f, 0.4f),
        new Array<>(),
        Array.<Object>with(1, 1f, 1L, 1.0, "1", null, new Vector2(1, 1), IntArray.with(1)),
        SnapshotArray.with("a", "b"),
        DelayedRemovalArray.with(1f, 2f),
        IntArray.with(1, Integer.MIN_VALUE),
        LongArray.with(1, Long.MAX_VALUE),
        FloatArray.with(1, 0.1f),
        BooleanArray.with(true, false),
        ByteArray.with((byte) -1),
        ShortArray.with((short) -1),
        CharArray.with('é'),
        ObjectSet.<Object>with("a", 2, new GridPoint2(1, 2)),
        OrderedSet.with("b", "a"),
        IntSet.with(0, -5, 7),
        with(new Bits(), it -> List.of(0, 63, 64, 700).forEach(it::set)),
        with(new Queue<String>(), it -> List.of("a", "b").forEach(it::addFirst)),
        with(new LongQueue(), it -> List.of(1L, Long.MIN_VALUE).forEach(it::addFirst)),
        with(new ArrayMap<String, Float>(), it -> it.put("a", 1f)),
        with(new ObjectMap<GridPoint2, Long>(), it -> it.put(new GridPoint2(1, 2), 3L)),
        with(new ObjectMap<String, String>(), it -> it.put("a", null)),
        with(new OrderedMap<Integer, String>(), it -> it.put(1, "a")),
        with(new IntMap<String>(), it -> List.of(0, 9).forEach(key -> it.put(key, "a"))),
        with(new LongMap<Float>(), it -> List.of(0L, Long.MAX_VALUE).forEach(k -> it.put(k, 1f))),
        with(new IntIntMap(), it -> it.put(0, 2)),
        with(new IntFloatMap(), it -> it.put(1, 2)),
        with(new ObjectIntMap<String>(), it -> it.put("a", 2)),
        with(new ObjectLongMap<String>(), it -> it.put("a", 2)),
        with(new ObjectFloatMap<String>(), it -> it.put("a", 2)));
  }

  @ParameterizedTest
  @MethodSource("values")
  void comesBackEqual(Object value) {
    assertThat(loaded(value)).isNotSameAs(value).hasSameClassAs(value).isEqualTo(value);
  }

  @Test
  void aTypedBackingArrayKeepsItsClassAndCanGrow() {
    Array<Ship> ships = new Array<>(false, new Ship[] {Ship.named("Tern")}, 0, 1);
    Array<Ship> back = loaded(ships);
    for (int i = 0; i < 40; i++) {
      back.add(Ship.named("Gull"));
    }
    Ship[] items = back.items;
    assertThat(items[0].name).isEqualTo("Tern");
    assertThat(back.ordered).isFalse();
    ships.clear();
    assertThat(loaded(ships).items).isInstanceOf(Ship[].class);
  }

  @Test
  void whatLiesBeyondTheSizeIsNotSaved() {
    Array<Object> array = Array.<Object>with("kept", Thread.currentThread());
    array.size = 1;
    assertThat(loaded(array)).containsExactly("kept");
  }

  @Test
  void orderAndIdentityAreKept() {
    OrderedMap<Integer, String> map = new OrderedMap<>();
    List.of(3, 1, 2).forEach(key -> map.put(key, ""));
    assertThat(loaded(map).orderedKeys()).containsExactly(3, 1, 2);
    assertThat(loaded(OrderedSet.with("c", "a", "b"))).containsExactly("c", "a", "b");

    IdentityMap<Ship, Ship> twins = new IdentityMap<>();
    Stream.of(Ship.named("Tern"), Ship.named("Tern")).forEach(ship -> twins.put(ship, ship));
    IdentityMap<Ship, Ship> back = loaded(twins);
    assertThat(back.keys().toArray())
        .hasSize(2)
        .allSatisfy(ship -> assertThat(back.get(ship)).isSameAs(ship));
  }

  @Test
  void itemsMayReferToTheirCollections() {
    Ship tern = Ship.named("Tern");
    Array<Ship> array = Array.with(tern);
    ObjectMap<Ship, Array<Ship>> map = new ObjectMap<>();
    map.put(tern, array);
    tern.fleet = map;

    Array<Ship> back = loaded(array);
    @SuppressWarnings("unchecked")
    var fleet = (ObjectMap<Ship, Array<Ship>>) back.first().fleet;
    assertThat(fleet.get(Ship.named("Tern"))).isSameAs(back);
    assertThat(fleet.keys().next()).isSameAs(back.first());
  }

  static Stream<Iterable<?>> iterables() {
    List<Integer> keys = List.of(1, 2, 3);
    return Stream.of(
        Array.with(1, 2, 3),
        ObjectSet.with(1, 2, 3),
        OrderedSet.with(1, 2, 3),
        with(new Queue<Integer>(), it -> keys.forEach(it::addLast)),
        with(new ObjectMap<Integer, String>(), it -> keys.forEach(key -> it.put(key, ""))),
        with(new OrderedMap<Integer, String>(), it -> keys.forEach(key -> it.put(key, ""))),
        with(new IntMap<String>(), it -> keys.forEach(key -> it.put(key, ""))));
  }

  @ParameterizedTest
  @MethodSource("iterables")
  void aSaveInsideALoopLeavesItsIteratorAlone(Iterable<?> collection) {
    List<String> seen = new ArrayList<>();
    for (Object item : collection) {
      loaded(collection);
      seen.add(item.toString());
    }
    assertThat(seen).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void aLoadLeavesSharedConstantsAlone() {
    assertThat(afterSaving(it -> it.tint = Color.RED).tint).isEqualTo(new Color(1, 0, 0, 1));
    assertThat(Color.WHITE).isEqualTo(new Color(1, 1, 1, 1));
  }
}
