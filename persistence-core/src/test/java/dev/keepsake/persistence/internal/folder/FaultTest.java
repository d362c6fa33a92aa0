package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.folder.SteppedDisk.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultTest {
  @TempDir Path home;

  private static SteppedDisk sound() {
    return new SteppedDisk(true, Integer.MAX_VALUE, Fault.ONCE);
  }

  private static SaveStore filled(Path folder, String slot, int saves) {
    SaveStore store = new FolderStore(folder, sound());
    IntStream.rangeClosed(1, saves).forEach(n -> store.write(slot, numbered(n)));
    return store;
  }

  /** The newest four of the saves numbered 1 to n. */
  private static List<Integer> upTo(int n) {
    return IntStream.iterate(n, i -> i > 0, i -> i - 1).limit(4).boxed().toList();
  }

  @Test
  void everythingIsDurableBeforeWhatDependsOnIt() {
    SteppedDisk disk = sound();
    SaveStore store = new FolderStore(home.resolve("saves"), disk);
    store.write("main", numbered(1));
    assertThat(disk.steps).startsWith("create saves", "sync " + home.getFileName());
    filled(home.resolve("saves"), "main", 4);
    disk.steps.clear();
    store.write("main", numbered(5));
    assertThat(disk.steps)
        .containsExactly(
            "write writing.tmp",
            "sync writing.tmp",
            "link 4.bak",
            "sync main.history",
            "rename main.sav",
            "sync saves",
            "delete 1.bak");
  }

  @ParameterizedTest
  @EnumSource
  void aWriteThatFailsAtAnyStepLeavesTheOldSaveOrTheNew(Fault fault) throws IOException {
    for (String slot : List.of("main", "long".repeat(100))) {
      for (int saves : new int[] {0, 1, 4}) {
        for (boolean links : new boolean[] {true, false}) {
          int step = 0;
          while (failsCleanly(slot, saves, new SteppedDisk(links, step, fault)) > step) {
            step++;
          }
          assertThat(step).isGreaterThan(5);
        }
      }
    }
  }

  /** Returns how many steps the write reached. */
  private int failsCleanly(String slot, int saves, SteppedDisk disk) throws IOException {
    Path folder = Files.createTempDirectory(home, "").resolve("saves");
    SaveStore store = filled(folder, slot, saves);
    Throwable failure =
        catchThrowable(() -> new FolderStore(folder, disk).write(slot, numbered(saves + 1)));
    List<Integer> left = generations(store, slot).stream().limit(4).toList();
    if (failure == null) {
      assertThat(left).as("%s", disk.steps).isEqualTo(upTo(saves + 1));
    } else {
      assertThat(left).as("%s", disk.steps).isIn(upTo(saves), upTo(saves + 1));
      if (!(failure instanceof SteppedDisk.Killed)) {
        assertThat(failure)
            .hasMessage(
                "Cannot save \"%s\": the disk failed (No space left on device).\n"
                    + "Check that the disk has room and that the game may use the saves folder.",
                slot);
      }
    }
    assertThat(store.list()).noneMatch(SlotInfo::damaged).hasSize(left.isEmpty() ? 0 : 1);

    int next = left.isEmpty() ? 1 : left.get(0) + 1;
    store.write(slot, numbered(next));
    assertThat(generations(store, slot)).isEqualTo(upTo(next));
    assertThat(FolderContract.files(folder))
        .filteredOn(file -> !file.endsWith("/lock") && !file.endsWith("/name.txt"))
        .hasSameSizeAs(upTo(next));
    return disk.steps.size();
  }

  @ParameterizedTest
  @EnumSource
  void aDeleteThatFailsAtAnyStepCanBeRepeated(Fault fault) throws IOException {
    for (int step = 0; step < 6; step++) {
      Path folder = home.resolve("saves" + step);
      SaveStore store = filled(folder, "main", 4);
      SaveStore failing = new FolderStore(folder, new SteppedDisk(true, step, fault));
      assertThat(catchThrowable(() -> failing.delete("main"))).isNotNull();
      assertThat(upTo(4)).containsAll(generations(store, "main"));
      store.delete("main");
      assertThat(FolderContract.files(folder)).containsExactly("backups/lock");
    }
  }
}
