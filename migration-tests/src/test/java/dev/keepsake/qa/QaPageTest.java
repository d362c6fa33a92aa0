package dev.keepsake.qa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.keepsake.Keepsake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the Java examples of the manual, and checks that the page has them as they are here. */
class QaPageTest {
  private static final Path COLONY = Path.of("../examples/colony");

  private final Compatibility colony =
      Compatibility.of(COLONY.resolve("game"))
          .from(COLONY.resolve("releases/1/game"))
          .play(COLONY.resolve("play.lua"))
          .tries(30);

  @Provide
  Arbitrary<byte[]> saves() {
    return LuaArbitraries.savesLike(COLONY.resolve("releases"));
  }

  @Property(seed = "1", tries = 40)
  void savesLikeOursWork(@ForAll("saves") byte[] save) {
    colony.verify(save);
  }

  @TestFactory
  Stream<DynamicTest> oldSavesKeepWorking() {
    return Compatibility.of(COLONY.resolve("game"))
        .corpus(COLONY.resolve("releases"))
        .allowDiscard("OldTutorial")
        .expect("Gold >= 0 and getmetatable(People[1]) == Colonist")
        .tests();
  }

  @Test
  void aGameThatBootsThroughJava() {
    Report report =
        Compatibility.of(() -> Keepsake.builder().scripts(COLONY.resolve("game")))
            .action("earn", (game, random) -> game.run("Gold = Gold + " + random.applyAsInt(9)))
            .tries(20)
            .run();
    assertEquals(List.of(), report.failures());
  }

  @Test
  void thePageShowsTheseExamples() throws IOException {
    String page = Files.readString(Path.of("../docs/qa.md"));
    String tests =
        source("QaPageTest")
            + source("PlantedFaultsTest")
            + source("JavaFieldsTest")
            + source("LifetimesTest");
    assertThat(Pattern.compile("(?s)```(?:java|text)\n(.*?)```").matcher(page).results())
        .hasSize(6)
        .allSatisfy(block -> assertThat(tests).containsIgnoringWhitespaces(block.group(1)));
  }

  private static String source(String test) throws IOException {
    return Files.readString(Path.of("src/test/java/dev/keepsake/qa/" + test + ".java"));
  }
}
