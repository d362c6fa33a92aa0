package dev.keepsake.golden;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Mapping;
import dev.keepsake.Savable;
import dev.keepsake.UserdataCodec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.luaj.vm2.LuaValue;

/** A Java object of each form. Golden saves hold the names of these classes and of their fields. */
public final class JavaState {
  enum Rig {
    SLOOP,
    @JsonProperty("two-master")
    KETCH
  }

  sealed interface Order {}

  record Sail(String to, int knots) implements Order {}

  record Anchor() implements Order {}

  /** A superclass that has a field. */
  public static class Vessel {
    public String name = "";
  }

  /** Scripts reach its public fields. */
  public static final class Ship extends Vessel {
    public LuaValue onHit = LuaValue.NIL;
    Ship escort;
    LuaValue log = LuaValue.NIL;
    LuaValue wrapper = LuaValue.NIL;
    transient boolean selected;
  }

  static final class Anchorage {
    final int depth;

    @JsonCreator
    Anchorage(@JsonProperty("depth") int depth) {
      this.depth = depth;
    }
  }

  record ByLength() implements Comparator<String> {
    @Override
    public int compare(String first, String second) {
      return Integer.compare(first.length(), second.length());
    }
  }

  /** Saved by a codec. */
  static final class Buoy {
    byte flashes;

    Buoy(int flashes) {
      this.flashes = (byte) flashes;
    }
  }

  /** Fields whose declared types say what their saved values are. A new one has none set. */
  static final class Typed {
    boolean flag;
    byte tiny;
    short small;
    int whole;
    long huge;
    float single;
    double real;
    char letter;
    String text;
    String halfASurrogate;
    String nothing = "not null";
    Rig rig;
    Order order;
    Anchorage anchorage;
    BitSet mapped;
    Buoy buoy;
    byte[] bytes;
    double[][] grid;
    List<Long> longs;
    Map<Rig, Float> speeds;
    Optional<Rig> spare;

    static Typed filled() {
      Typed all = new Typed();
      all.flag = true;
      all.tiny = -7;
      all.small = 300;
      all.whole = Integer.MIN_VALUE;
      all.huge = (1L << 60) + 1;
      all.single = 0.1f;
      all.real = 1.0 / 3;
      all.letter = 'é';
      all.text = "Île 😀";
      all.halfASurrogate = "\\\ud83d";
      all.nothing = null;
      all.rig = Rig.KETCH;
      all.order = new Sail("Hull", 6);
      all.anchorage = new Anchorage(14);
      all.mapped = BitSet.valueOf(new long[] {5, Long.MIN_VALUE});
      all.buoy = new Buoy(3);
      all.bytes = new byte[] {0, -1, 127};
      all.grid = new double[][] {{1.5, Double.NaN}, null, {}};
      all.longs = new ArrayList<>(List.of(1L, Long.MAX_VALUE));
      all.speeds = new EnumMap<>(Map.of(Rig.SLOOP, 2.5f));
      all.spare = Optional.of(Rig.SLOOP);
      return all;
    }
  }

  static final class Hold {
    Typed typed;
    List<Object> untyped;
  }

  private JavaState() {}

  /** Values whose classes the save itself must record. */
  @SuppressWarnings("JdkObsolete") // Games use them.
  static List<Object> untyped() {
    List<String> words = List.of("rum", "biscuit", "salt");
    Stack<String> stack = new Stack<>();
    stack.addAll(words);
    Set<String> byLength = new TreeSet<>(new ByLength());
    byLength.addAll(words);
    Map<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
    Map<String, Integer> inserted = new LinkedHashMap<>();
    words.forEach(word -> reversed.put(word, word.length()));
    words.forEach(word -> inserted.put(word, word.length()));
    return new ArrayList<>(
        List.of(
            true,
            (byte) 1,
            (short) 2,
            3,
            4L,
            5.5f,
            6.0,
            'c',
            "text",
            LuaValue.valueOf(7),
            LuaValue.valueOf(7.5),
            LuaValue.valueOf("Lua's text"),
            Rig.KETCH,
            new Anchor(),
            new Sail("Dover", 4),
            new UUID(1, 2),
            BigInteger.TEN.pow(30),
            new BigDecimal("1.50"),
            Duration.ofMillis(1500),
            Instant.parse("2020-02-03T04:05:06.007Z"),
            LocalDate.of(2020, 2, 29),
            LocalTime.of(23, 59),
            LocalDateTime.of(2020, 2, 29, 1, 2),
            new boolean[] {true, false},
            new char[] {'a', 'ß'},
            new short[] {-1},
            new int[] {1, 2},
            new long[] {Long.MIN_VALUE},
            new float[] {0.1f},
            new String[] {"a", null},
            new Rig[][] {{Rig.SLOOP}},
            Optional.empty(),
            Optional.of(8L),
            new ArrayList<>(Arrays.asList("a", null, 1)),
            new LinkedList<>(words),
            new ArrayDeque<>(words),
            stack,
            new PriorityQueue<>(List.of(1, 2, 3)),
            new CopyOnWriteArrayList<>(words),
            words,
            Arrays.asList(1, 2),
            new HashSet<>(Set.of("one")),
            new LinkedHashSet<>(words),
            new TreeSet<>(words),
            byLength,
            EnumSet.of(Rig.KETCH),
            EnumSet.noneOf(Rig.class),
            Set.of("one"),
            new HashMap<>(Map.of(new Sail("Hull", 1), "a record as a key")),
            inserted,
            reversed,
            new EnumMap<>(Map.of(Rig.KETCH, 2)),
            new IdentityHashMap<>(Map.of(Rig.SLOOP, 1)),
            new ConcurrentHashMap<>(Map.of(1L, 'x')),
            Map.of("one", 1)));
  }

  static void register(KeepsakeBuilder builder) {
    builder
        .savable(Ship.class, Typed.class, Anchorage.class, Order.class, ByLength.class)
        .savable(UUID.class, BigInteger.class, BigDecimal.class, Duration.class, Instant.class)
        .savable(LocalDate.class, LocalTime.class, LocalDateTime.class)
        .savable(Savable.of(BitSet.class).named("Bits").mappedBy(new Bits()))
        .codec("buoy", 2, Buoy.class, new Buoys());
  }

  private static final class Bits implements Mapping<BitSet> {
    @Override
    public void save(BitSet bits, BiConsumer<String, Object> field) {
      field.accept("words", bits.toLongArray());
    }

    @Override
    public BitSet create(Fields saved) {
      return BitSet.valueOf(saved.get("words", long[].class));
    }
  }

  private static final class Buoys implements UserdataCodec<Buoy> {
    @Override
    public byte[] encode(Buoy buoy) {
      return new byte[] {buoy.flashes};
    }

    @Override
    public LuaValue decode(byte[] data, int version) {
      if (version != 2) {
        throw new IllegalArgumentException("The buoy has version " + version);
      }
      return LuaValue.userdataOf(new Buoy(data[0]));
    }
  }
}
