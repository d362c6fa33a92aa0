package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.data.DataException;
import dev.keepsake.files.SimulatedDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiskTest {
  private final SimulatedDisk disk = SimulatedDisk.windows();
  private final Path folder = disk.home();

  private void replace(String... names) {
    Map<Path, byte[]> contents = new LinkedHashMap<>();
    for (String name : names) {
      contents.put(folder.resolve(name), "after".getBytes(UTF_8));
    }
    Disk.replace(contents);
  }

  @Test
  void failedRenameUndoesTheFilesBeforeIt() throws IOException {
    Path old = Files.writeString(folder.resolve("old"), "before");
    disk.hold("held");
    assertThatThrownBy(() -> replace("old", "new", "held"))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("Cannot write held: ");
    assertThat(Files.readString(old)).isEqualTo("before");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(file -> file.getFileName().toString())).containsExactly("old");
    }
  }

  @Test
  void waitsForAPlaceholderThatAScannerHolds() throws IOException {
    Path old = Files.writeString(folder.resolve("old"), "before");
    disk.usePlaceholders();
    for (String held : List.of("old", "new", ".tmp")) {
      Files.writeString(old, "before");
      disk.hold(name -> name.endsWith(held), 3);
      replace("old", "new");
      assertThat(Files.readString(old)).isEqualTo("after");
      assertThat(Files.readString(folder.resolve("new"))).isEqualTo("after");
    }
  }
}
