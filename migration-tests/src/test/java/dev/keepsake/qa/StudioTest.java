package dev.keepsake.qa;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test a {@link Studio}. */
abstract class StudioTest {
  Studio studio;

  @BeforeEach
  void openStudio(@TempDir Path folder) {
    studio = new Studio(folder);
  }
}
