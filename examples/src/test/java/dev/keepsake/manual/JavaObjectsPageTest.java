package dev.keepsake.manual;

import static org.assertj.core.api.Assertions.assertThat;

import example.Armada;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class JavaObjectsPageTest {
  @Test
  void thePageShowsAnExampleThatRuns(@TempDir Path saves) throws IOException {
    assertThat(Armada.play(saves)).isEqualTo("Ada has charted {3}");
    String example = Files.readString(Path.of("embedding/src/main/java/example/Armada.java"));
    assertThat(Page.read("docs/java-objects.md").blocks("java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(example).containsIgnoringWhitespaces(block));
  }
}
