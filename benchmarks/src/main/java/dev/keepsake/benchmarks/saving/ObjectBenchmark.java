package dev.keepsake.benchmarks.saving;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Variable;
import dev.keepsake.benchmarks.Games;
import dev.keepsake.benchmarks.Jmh;
import dev.keepsake.benchmarks.Results;
import dev.keepsake.benchmarks.Sampled;
import dev.keepsake.persistence.LoadReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** 100,000 linked Java objects, beside Kryo's serializer for classes that may change. */
public class ObjectBenchmark {
  private static final int UNITS = 50_000;

  /** With its patrol, a unit makes five objects on average. */
  private static final int PATROLLING = 20_000;

  /** The root. */
  public static final class Army {
    final List<Unit> units = new ArrayList<>();
    final List<Patrol> patrols = new ArrayList<>();
  }

  /** Half of the objects. */
  public static final class Unit {
    int id;
    String name = "";
    int health;
    boolean alert;
    Position at = new Position();
    @Nullable Unit leader;
    @Nullable Unit target;
  }

  /** The other half. */
  public static final class Position {
    float x;
    float y;
  }

  /** An object that holds a list. */
  public static final class Patrol {
    @Nullable Unit unit;
    final List<Position> path = new ArrayList<>();
  }

  private ObjectBenchmark() {}

  /** Squads of ten. Two units in three have a target, which may be any other. */
  static Army army(int count) {
    Random random = new Random(1);
    Army army = new Army();
    for (int i = 0; i < count; i++) {
      Unit unit = new Unit();
      unit.id = i;
      unit.name = "Soldier " + random.nextInt(5000);
      unit.health = random.nextInt(100);
      unit.alert = random.nextBoolean();
      unit.at.x = random.nextFloat() * 1000;
      unit.at.y = random.nextFloat() * 1000;
      army.units.add(unit);
      unit.leader = army.units.get(i - i % 10);
    }
    army.units.forEach(
        unit ->
            unit.target = random.nextInt(3) == 0 ? null : army.units.get(random.nextInt(count)));
    return army;
  }

  private static Army world(boolean lists) {
    Army army = army(lists ? PATROLLING : UNITS);
    if (lists) {
      Random random = new Random(2);
      army.units.forEach(unit -> army.patrols.add(patrol(unit, random)));
    }
    return army;
  }

  private static Patrol patrol(Unit unit, Random random) {
    Patrol patrol = new Patrol();
    patrol.unit = unit;
    for (int steps = random.nextInt(3); steps > 0; steps--) {
      Position step = new Position();
      step.x = random.nextFloat() * 1000;
      step.y = random.nextFloat() * 1000;
      patrol.path.add(step);
    }
    return patrol;
  }

  private static List<List<Float>> paths(Army army) {
    return army.patrols.stream()
        .map(patrol -> patrol.path.stream().map(step -> step.x).toList())
        .toList();
  }

  private static void requireWhole(Army loaded, boolean lists) {
    Army saved = world(lists);
    List<Unit> original = saved.units;
    boolean whole = paths(loaded).equals(paths(saved));
    for (int i = 0; i < original.size(); i++) {
      Unit unit = loaded.units.get(i);
      Unit target = original.get(i).target;
      whole &=
          unit.name.equals(original.get(i).name)
              && unit.at.y == original.get(i).at.y
              && unit.target == (target == null ? null : loaded.units.get(target.id));
    }
    if (!whole) {
      throw new IllegalStateException("The loaded army differs from the saved one.");
    }
  }

  /** Our side. */
  @State(Scope.Thread)
  public static class Ours extends Sampled {
    @Param("false")
    public boolean lists;

    private Keepsake game;
    private byte[] bytes;

    @Setup
    public void start() {
      KeepsakeBuilder builder = Games.of("").savable(Unit.class, Position.class, Patrol.class);
      Variable<Army> army = builder.gameVar("Army", Army.class, () -> world(lists));
      game = builder.build();
      game.newGame();
      bytes = save();
      load();
      requireWhole(army.get(game), lists);
      game.newGame();
    }

    @Benchmark
    public byte[] save() {
      return game.saveToBytes();
    }

    @Benchmark
    public LoadReport load() {
      return game.load(bytes);
    }
  }

  /**
   * Kryo, with registered classes, a buffer and a map that keep their size, and our compression.
   */
  @State(Scope.Thread)
  public static class Peer extends Sampled {
    @Param("false")
    public boolean lists;

    private final Kryo kryo = new Kryo(new MapReferenceResolver(1 << 22));
    private final Output output = new Output(1 << 20, -1);
    private Army army;
    private byte[] bytes;

    @Setup
    public void start() {
      army = world(lists);
      kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
      List.of(Army.class, Unit.class, Position.class, Patrol.class, ArrayList.class)
          .forEach(kryo::register);
      bytes = save();
      requireWhole(load(), lists);
    }

    @Benchmark
    public byte[] save() {
      output.reset();
      kryo.writeObject(output, army);
      return KryoTables.compress(output);
    }

    @Benchmark
    public Army load() {
      return kryo.readObject(new Input(KryoTables.decompress(bytes)), Army.class);
    }
  }

  /** Prints the sizes of our save and of Kryo's. */
  public static void main(String[] args) {
    Ours ours = new Ours();
    ours.start();
    Peer peer = new Peer();
    peer.start();
    System.out.println(ours.bytes.length + "\n" + peer.bytes.length);
  }

  private static void time(Results report, String label, String method, boolean lists) {
    report.inTurns(
        label,
        () -> Jmh.OURS.mean(Ours.class, method, "lists", String.valueOf(lists)),
        "Kryo",
        () -> Jmh.STOCK.mean(Peer.class, method, "lists", String.valueOf(lists)),
        "ms",
        1);
  }

  public static void compare(Results report) throws IOException {
    report.comparisons("Java objects");
    time(report, "Saving 100,000", "save", false);
    time(report, "Loading them", "load", false);
    double[] sizes = Jmh.OURS.figures(ObjectBenchmark.class);
    report.comparison("Their file", sizes[0] / 1e3, "Kryo's", sizes[1] / 1e3, "kB", 1);
    time(report, "Saving 100,000 of which a fifth are short lists", "save", true);
    time(report, "Loading those", "load", true);
    double kryo = Jmh.STOCK.median(KryoBenchmark.class, "pause", "world", "colony x10");
    for (String objects : List.of("savable", "codec")) {
      report.comparison(
          "The pause with a million tables and 1,000 objects, " + objects,
          Jmh.OURS.median(
              KeepsakeBenchmark.class, "pause", "world", "colony x10", "objects", objects),
          "Kryo's, for the tables alone",
          kryo,
          "ms",
          0.01);
    }
  }
}
