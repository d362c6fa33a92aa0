package dev.keepsake.format.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays out launches on Windows, where each leaves its library behind. */
final class ZstdLibraryTest {
  @TempDir Path temp;

  private Path unpack(String folder) throws IOException {
    return Files.createFile(Files.createDirectory(temp.resolve(folder)).resolve("libzstd-jni.dll"));
  }

  private Path launch(int number) throws IOException {
    Path library = unpack("keepsake-zstd-" + number);
    ZstdLibrary.leaveToNextLaunch(library.getParent());
    return library;
  }

  @Test
  void onlyTheLastLaunchsLibraryStays() throws IOException {
    launch(1);
    launch(2);
    assertThat(launch(3)).exists();
    assertThat(temp.toFile().list()).containsExactly("keepsake-zstd-3");
  }

  @Test
  void aLibraryThatIsYetToBeLoadedOrIsAnotherProgramsStays() throws IOException {
    Path starting = unpack("keepsake-zstd-1");
    Path foreign = unpack("other-program");
    launch(2);
    assertThat(starting).exists();
    assertThat(foreign).exists();
  }

  @Test
  void aLibraryThatIsInUseGoesAtALaterLaunch() throws IOException {
    // A folder with a file in it cannot be deleted on any system.
    Path library = launch(1);
    Files.delete(library);
    Path hold = Files.createFile(Files.createDirectory(library).resolve("hold"));
    launch(2);
    assertThat(library).exists();
    Files.delete(hold);
    launch(3);
    assertThat(temp.toFile().list()).containsExactly("keepsake-zstd-3");
  }
}
