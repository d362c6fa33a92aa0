package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepsake.files.SimulatedDisk;
import dev.keepsake.files.SimulatedDisk.Operation;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder that is shared with a virus scanner or a cloud sync, or that is on a network mount. */
class WindowsFaultsTest {
  private final SimulatedDisk disk = SimulatedDisk.windows();
  private final Path folder = disk.home().resolve("saves");
  private final SaveStore store = SaveStore.folder(folder);

  @BeforeEach
  void saveFourTimes() {
    for (int n = 1; n <= 4; n++) {
      store.write("main", numbered(n));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".sav", ".bak", ".tmp", "lock"})
  void everyCallWaitsForAFileThatIsHeldBriefly(String suffix) throws IOException {
    Runnable hold = () -> disk.hold(name -> name.endsWith(suffix), 3);
    hold.run();
    store.write("main", numbered(5));
    hold.run();
    assertThat(number(store.read("main"))).isEqualTo(5);
    hold.run();
    assertThat(store.list()).extracting(SlotInfo::problem).singleElement().isNull();
    hold.run();
    assertThat(generations(store, "main")).containsExactly(5, 4, 3, 2);
    hold.run();
    assertThat(store.delete("main")).isTrue();
    assertThat(FolderContract.files(folder)).containsExactly("backups/lock");
  }

  @Test
  void aTemporaryFileThatStaysHeldFailsNoOtherSave() throws IOException {
    List<Path> held = new ArrayList<>();
    disk.watch(
        (operation, path) -> {
          if (operation == Operation.WRITE && held.isEmpty()) {
            held.add(path);
          } else if (held.contains(path) && operation != Operation.SYNC) {
            throw SimulatedDisk.sharingViolation(path);
          }
        });
    assertThatThrownBy(() -> store.write("main", numbered(5)))
        .hasMessageContaining("If another program has the file open");
    store.write("other", numbered(1));
    store.write("main", numbered(6));
    assertThat(generations(store, "main")).containsExactly(6, 4, 3, 2);
    disk.release();
    store.write("other", numbered(2));
    assertThat(FolderContract.files(folder)).noneMatch(file -> file.endsWith(".tmp"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.sav", "3.bak"})
  void deletesNothingWhileOneFileIsHeld(String name) throws IOException {
    List<String> before = FolderContract.files(folder);
    disk.hold(name);
    assertThatThrownBy(() -> store.delete("main"))
        .hasMessageStartingWith("Cannot delete \"main\": ")
        .hasMessageContaining(name);
    disk.release();
    assertThat(FolderContract.files(folder)).isEqualTo(before);
    assertThat(generations(store, "main")).containsExactly(4, 3, 2, 1);
  }

  @Test
  void deletesAReadOnlySave() throws IOException {
    Files.setAttribute(folder.resolve("main.sav"), "dos:readonly", true);
    assertThat(store.delete("main")).isTrue();
    assertThat(FolderContract.files(folder)).containsExactly("backups/lock");
  }

  @Test
  void aPlaceholderThatCannotBeDownloadedIsListedAndNotReplaced() {
    disk.usePlaceholders();
    disk.watch(
        (operation, path) -> {
          if (operation == Operation.READ) {
            throw new IOException("Der Cloudanbieter läuft nicht");
          }
        });
    assertThat(store.list().get(0).problem()).contains("Cloudanbieter");
    assertThatThrownBy(() -> store.write("main", numbered(5)))
        .hasMessageContaining("Cloudanbieter");
    disk.release();
    assertThat(generations(store, "main")).containsExactly(4, 3, 2, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Invalid argument", "Das Argument ist ungültig", "無効な引数です"})
  void worksWhereFoldersCannotBeSynced(String refusal) {
    disk.watch(
        (operation, path) -> {
          if (operation == Operation.SYNC && Files.isDirectory(path)) {
            throw new IOException(refusal);
          }
        });
    store.write("main", numbered(5));
    assertThat(generations(store, "main")).containsExactly(5, 4, 3, 2);
    assertThat(store.delete("main")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"WRITE", "SYNC", "RENAME_TO"})
  void anInterruptInTheMiddleDoesNotFailASave(Operation interrupted) {
    List<Path> seen = new ArrayList<>();
    disk.watch(
        (operation, path) -> {
          if (operation == interrupted && seen.isEmpty()) {
            seen.add(path);
            Thread.currentThread().interrupt();
          }
        });
    store.write("main", numbered(5));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(generations(store, "main")).containsExactly(5, 4, 3, 2);
  }
}
