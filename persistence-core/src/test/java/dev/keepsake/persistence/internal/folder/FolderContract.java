package dev.keepsake.persistence.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.StoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The contract, for a folder on some file system. */
abstract class FolderContract extends StoreContract {
  abstract Path folder();

  @Override
  protected SaveStore open() {
    return SaveStore.folder(folder());
  }

  @Override
  protected void tamper(String slot, SaveFile generation, byte[] bytes) throws IOException {
    List<String> changed = new ArrayList<>();
    for (String file : files(folder())) {
      if (Arrays.equals(Files.readAllBytes(folder().resolve(file)), generation.bytes())) {
        Files.write(folder().resolve(file), bytes);
        changed.add(file);
      }
    }
    assertThat(changed).singleElement().asString().contains(slot);
  }

  @Override
  protected List<byte[]> setAside() throws IOException {
    List<byte[]> saves = new ArrayList<>();
    for (String file : files(folder())) {
      if (file.endsWith(".damaged")) {
        saves.add(Files.readAllBytes(folder().resolve(file)));
      }
    }
    return saves;
  }

  static List<String> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> !Files.isDirectory(file))
          .map(file -> folder.relativize(file).toString().replace('\\', '/'))
          .sorted()
          .toList();
    }
  }
}
