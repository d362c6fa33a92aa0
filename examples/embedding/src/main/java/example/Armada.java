package example;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Mapping;
import dev.keepsake.Savable;
import dev.keepsake.Variable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A game whose world is in Java, with no codec to write. */
public final class Armada {
  private Armada() {}

  public static final class Fleet {
    public final List<Boat> boats = new ArrayList<>();
    final BitSet charted = new BitSet();
  }

  public static final class Boat {
    @JsonAlias("title")
    public String name = "";

    int hull = 100;
    @Nullable Boat escort;
    LuaValue onSunk = LuaValue.NIL;
    transient boolean selected;
  }

  static final class Bits implements Mapping<BitSet> {
    @Override
    public void save(BitSet bits, BiConsumer<String, @Nullable Object> field) {
      field.accept("words", bits.toLongArray());
    }

    @Override
    public BitSet create(Fields saved) {
      return new BitSet();
    }

    @Override
    public void fill(BitSet bits, Fields saved) {
      bits.clear();
      bits.or(BitSet.valueOf(saved.get("words", long[].class)));
    }
  }

  /** Plays a little, saves, loads, and says what came back. */
  public static String play(Path saves) {
    KeepsakeBuilder builder = Keepsake.builder().scriptsFromClasspath("armada.lua").saves(saves);
    builder.savable(Savable.of(BitSet.class).mappedBy(new Bits()));
    builder.savable(Boat.class);
    Variable<Fleet> fleet = builder.gameVar("Fleet", Fleet.class, Fleet::new);
    try (Keepsake game = builder.build()) {
      game.newGame();
      fleet.get(game).boats.add(new Boat());
      game.run("Fleet.boats:get(0).name = 'Ada'");
      game.save("quick");
      fleet.get(game).charted.set(3);
      game.load(game.saveToBytes());
      return fleet.get(game).boats.get(0).name + " has charted " + fleet.get(game).charted;
    }
  }
}
