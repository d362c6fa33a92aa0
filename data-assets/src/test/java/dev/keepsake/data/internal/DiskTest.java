package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.data.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
  @Test
  void failedRenameUndoesTheFilesBeforeIt(@TempDir Path folder) throws IOException {
    Path old = Files.writeString(folder.resolve("old"), "before");
    Files.createDirectories(folder.resolve("taken/inside"));
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    for (String name : List.of("old", "new", "taken")) {
      contents.put(folder.resolve(name), "after".getBytes(UTF_8));
    }
    assertThatThrownBy(() -> Disk.replace(contents))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("Cannot write taken: ");
    assertThat(old).hasContent("before");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old", "taken");
  }
}
