package example.lantern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.qa.Compatibility;
import dev.keepsake.qa.Report;
import example.lantern.world.Provider;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The test's class path and the released jar each have a libGDX of their own. */
final class ReleasedJarIT {
  @Test
  void itsSavesLoadIntoTheCurrentClasses() {
    Report report =
        Compatibility.of(new Provider())
            .from(Path.of("target/lantern.jar"))
            .play(Path.of("play.lua"))
            .seed(1)
            .tries(3)
            .run();
    assertThat(report.passed()).as(report.toString()).isTrue();
  }
}
