package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Feature;
import com.google.common.jimfs.Jimfs;
import dev.keepsake.files.SimulatedDisk;
import dev.keepsake.persistence.Saves;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/**
 * The contract on simulated file systems that fold case, normalize Unicode, lack links or hold
 * placeholders.
 */
class OtherSystemsTest {
  abstract static class IgnoringCase extends FolderContract {
    private final Path folder;

    IgnoringCase(Configuration system) {
      this(Jimfs.newFileSystem(system).getPath("saves"));
    }

    IgnoringCase(Path folder) {
      this.folder = folder;
    }

    @Override
    Path folder() {
      return folder;
    }

    @Override
    protected void age() throws IOException {
      for (String file : files(folder)) {
        Files.setLastModifiedTime(folder.resolve(file), FileTime.fromMillis(0));
      }
    }

    @Test
    void aDroppedFileIsListedUnderTheOneNameThatReachesIt() throws IOException {
      Files.write(Files.createDirectories(folder).resolve("Main.SAV"), numbered(1).bytes());
      store.write("Main", numbered(2));
      assertThat(store.list()).extracting(SlotInfo::slot).containsExactly("Main", "main");
      assertThat(Saves.generations(store, "main")).containsExactly(1);
    }
  }

  @Nested
  class Windows extends IgnoringCase {
    Windows() {
      super(Configuration.windows());
    }
  }

  @Nested
  class OneDrive extends IgnoringCase {
    OneDrive() {
      super(folderOfPlaceholders());
    }
  }

  private static Path folderOfPlaceholders() {
    SimulatedDisk disk = SimulatedDisk.windows();
    disk.usePlaceholders();
    return disk.home().resolve("saves");
  }

  @Nested
  class MacOs extends IgnoringCase {
    MacOs() {
      super(Configuration.osX());
    }
  }

  @Nested
  class MemoryCard extends IgnoringCase {
    MemoryCard() {
      super(Configuration.windows().toBuilder().setSupportedFeatures(Feature.FILE_CHANNEL).build());
    }
  }
}
