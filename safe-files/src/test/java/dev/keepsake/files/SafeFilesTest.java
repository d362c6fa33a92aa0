package dev.keepsake.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.files.SimulatedDisk.Operation;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SafeFilesTest {
  private static final byte[] NEW = "new".getBytes(UTF_8);

  private final SimulatedDisk disk = SimulatedDisk.windows();
  private final Path file = disk.home().resolve("file");
  private final AtomicInteger attempts = new AtomicInteger();

  @BeforeEach
  void writeOld() throws IOException {
    Files.writeString(file, "old");
  }

  private void assertOnlyFileHolds(String text) throws IOException {
    assertThat(Files.readString(file)).isEqualTo(text);
    try (Stream<Path> files = Files.list(disk.home())) {
      assertThat(files.toList()).isEqualTo(List.of(file));
    }
  }

  private void fail(Operation failing, int times, IOException failure) {
    attempts.set(0);
    disk.watch(
        (operation, path) -> {
          if (operation == failing && attempts.incrementAndGet() <= times) {
            throw failure;
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"OPEN", "RENAME_FROM", "RENAME_TO"})
  void waitsForBothOfWindowsRefusals(Operation refused) throws IOException {
    for (IOException refusal :
        List.of(SimulatedDisk.sharingViolation(file), new AccessDeniedException("file"))) {
      fail(refused, 2, refusal);
      SafeFiles.replace(file, NEW);
      assertThat(attempts).hasValue(3);
      assertOnlyFileHolds("new");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"OPEN", "WRITE", "SYNC", "RENAME_TO"})
  void anyOtherFailureIsReportedAtOnceAndChangesNothing(Operation failing) throws IOException {
    IOException full = new IOException("Kein Platz");
    fail(failing, 1, full);
    assertThatThrownBy(() -> SafeFiles.replace(file, NEW)).isSameAs(full);
    assertOnlyFileHolds("old");
  }

  @Test
  void stepsThatShareARetryShareItsWaiting() {
    disk.hold("file");
    Retry retry = new Retry();
    Retry.Step<String> read =
        () -> {
          attempts.incrementAndGet();
          return Files.readString(file);
        };
    assertThatThrownBy(() -> retry.run(read)).hasMessageContaining("verwendet");
    assertThat(attempts.getAndSet(0)).isGreaterThan(1);
    assertThatThrownBy(() -> retry.run(read)).hasMessageContaining("verwendet");
    assertThat(attempts).hasValue(1);
  }

  @Test
  void aMissingFileIsNotWaitedFor() {
    fail(Operation.READ, 1, new NoSuchFileException("file"));
    assertThatThrownBy(() -> SafeFiles.read(file)).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void aFailedFolderSyncCountsOnlyWhereFoldersCanBeSynced() throws IOException {
    IOException failure = new IOException("Fehler");
    fail(Operation.SYNC, Integer.MAX_VALUE, failure);
    SafeFiles.syncFolder(disk.home());
    fail(Operation.SYNC, 1, failure);
    assertThatThrownBy(() -> SafeFiles.syncFolder(disk.home())).isSameAs(failure);
  }

  @Test
  void createReplacesNothing() throws IOException {
    assertThatThrownBy(() -> SafeFiles.create(file, NEW))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertOnlyFileHolds("old");
  }

  @Test
  void aPlaceholderIsAFileEvenIfEmpty() throws IOException {
    disk.usePlaceholders();
    SafeFiles.replace(file, new byte[0]);
    assertThat(Files.isRegularFile(file)).isFalse();
    assertThat(SafeFiles.isFile(file)).isTrue();
    assertThat(SafeFiles.isFile(disk.home())).isFalse();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeIsNotReplaced(@TempDir Path folder) throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    assertThatThrownBy(() -> SafeFiles.replace(pipe, NEW)).hasMessageEndingWith("it is not a file");
    assertThat(folder.toFile().list()).containsExactly("pipe");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-rw-rw-", "r--r--r--"})
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsPermissions(String mode, @TempDir Path folder) throws IOException {
    Path real = Files.createFile(folder.resolve("file"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString(mode));
    SafeFiles.replace(real, NEW);
    assertThat(real).hasBinaryContent(NEW);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real))).isEqualTo(mode);
  }
}
