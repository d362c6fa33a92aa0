package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.Keepsake;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveView;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.luaj.vm2.LuaTable;

class ArbitrariesTest {
  private static final Path COLONY = Path.of("../examples/colony");

  private final Compatibility colony =
      Compatibility.of(COLONY.resolve("game"))
          .from(COLONY.resolve("releases/1/game"))
          .play(COLONY.resolve("play.lua"))
          .tries(30);

  @Provide
  Arbitrary<LuaTable> graphs() {
    return LuaArbitraries.graphs();
  }

  @Property(seed = "1", tries = 100)
  void anyGraphCanBeSavedAndLoaded(@ForAll("graphs") LuaTable graph) {
    try (Keepsake game = Keepsake.builder().scripts(COLONY.resolve("game")).build()) {
      game.newGame();
      game.globals().set("Day", graph);
      byte[] first = game.saveToBytes();
      game.load(first);
      assertThat(view(first).diff(view(game.saveToBytes()))).isEmpty();
    }
  }

  @Example
  void savesLikeTheCorpusAreNewSaves() {
    Set<String> bodies = new HashSet<>();
    var generator = LuaArbitraries.savesLike(COLONY.resolve("releases")).generator(100);
    Random random = new Random(1);
    for (int i = 0; i < 40; i++) {
      bodies.add(SaveFile.of(generator.next(random).value()).summary().checksum());
    }
    assertThat(bodies).hasSizeGreaterThan(20);
  }

  @Example
  void aFailingSequenceShrinks() {
    Compatibility kit = colony.expect("#People < 4");
    Predicate<List<Step>> fails =
        steps -> {
          try {
            kit.verify(steps);
            return false;
          } catch (AssertionError e) {
            return true;
          }
        };
    var generator = kit.sequences().generator(100);
    Random random = new Random(1);
    var smallest =
        Stream.generate(() -> generator.next(random))
            .filter(each -> fails.test(each.value()))
            .findFirst()
            .orElseThrow();
    for (var next = Optional.of(smallest);
        next.isPresent();
        next = smallest.shrink().filter(each -> fails.test(each.value())).findFirst()) {
      smallest = next.get();
    }
    assertThat(smallest.value()).extracting(Step::action).containsExactly("welcome", "welcome");
  }

  private static SaveView view(byte[] save) {
    return SaveView.of(SaveFile.of(save));
  }
}
