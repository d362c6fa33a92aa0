package dev.keepsake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Small saves that no game would write. */
final class EditedSavesTest {
  private static byte[] imported(String members) throws IOException {
    byte[] json = ("{'keepsake': 1, " + members + "}").replace('\'', '"').getBytes(UTF_8);
    return SaveView.importJson(new ByteArrayInputStream(json), SaveLimits.DEFAULT).bytes();
  }

  private static Keepsake start() {
    return Keepsake.builder()
        .scripts(new MemoryScripts("GameVar('X')"))
        .notices(unused -> {})
        .build();
  }

  @Test
  void theLongestPlayTimeIsSavedAgain() throws IOException {
    try (Keepsake game = start()) {
      game.load(imported("'variables': {}, 'header': {'playTimeMillis': " + Long.MAX_VALUE + "}"));
      game.run("local till = os.clock() + 0.01 repeat until os.clock() > till");
      assertThat(SaveFile.of(game.saveToBytes()).header().playTime().toMillis())
          .isEqualTo(Long.MAX_VALUE);
    }
  }

  @Test
  void aVeryLongNameIsOnlyANameThatIsGone() throws IOException {
    String name = "A" + ".a".repeat(300_000);
    try (Keepsake game = start()) {
      assertThat(
              game.load(imported("'variables': {'X': {'$origin': {'names': ['" + name + "']}}}"))
                  .copied())
          .containsExactly(name);
    }
  }

  @Test
  void keysThatJavaHashesAlikeAllLoad() throws IOException {
    String entries =
        LongStream.range(0x40100000, 0x40100000 + 200_000)
            .mapToObj(
                high -> "[" + Double.longBitsToDouble(high << 32 | (high ^ 0x1234567)) + ", true]")
            .collect(Collectors.joining(", "));
    try (Keepsake game = start()) {
      game.load(imported("'variables': {'X': {'$entries': [" + entries + "]}}"));
      assertThat(game.globals().get("X").checktable().keyCount()).isEqualTo(200_000);
    }
  }

  @Test
  void thePathInAnErrorIsOneThatAViewFollows() {
    try (Keepsake game = start()) {
      game.run("NewGame() X = { [{}] = setmetatable({}, { ['a\\n'] = { [{ k = 7 }] = 1 } }) }");
      SaveView view = SaveView.of(SaveFile.of(game.saveToBytes()));
      game.run("next(getmetatable(select(2, next(X)))['a\\n']).k = io.stdout");
      String path = "X<value 1><metatable>[\"a\\n\"]<key 1>.k";
      assertThatThrownBy(game::saveToBytes).hasMessageStartingWith("Cannot save " + path + ":");
      assertThat(view.get(path)).isEqualTo(new SavedValue.Num(7));
    }
  }
}
