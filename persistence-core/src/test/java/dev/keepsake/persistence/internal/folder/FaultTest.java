package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.keepsake.files.SimulatedDisk;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.internal.folder.FailingStep.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultTest {
  private final SimulatedDisk disk = SimulatedDisk.windows();

  private static SaveStore filled(Path folder, String slot, int saves) {
    SaveStore store = new FolderStore(folder);
    IntStream.rangeClosed(1, saves).forEach(n -> store.write(slot, numbered(n)));
    return store;
  }

  /** The newest four of the saves numbered 1 to n. */
  private static List<Integer> upTo(int n) {
    return IntStream.iterate(n, i -> i > 0, i -> i - 1).limit(4).boxed().toList();
  }

  @Test
  void everythingIsDurableBeforeWhatDependsOnIt() {
    SaveStore store = new FolderStore(disk.home().resolve("saves"));
    FailingStep first = new FailingStep(true, Integer.MAX_VALUE, Fault.ONCE);
    disk.watch(first);
    store.write("main", numbered(1));
    assertThat(first.steps).startsWith("CREATE_FOLDER saves", "SYNC " + disk.home().getFileName());
    filled(disk.home().resolve("saves"), "main", 4);
    FailingStep fifth = new FailingStep(true, Integer.MAX_VALUE, Fault.ONCE);
    disk.watch(fifth);
    store.write("main", numbered(5));
    assertThat(fifth.steps)
        .containsExactly(
            "OPEN lock",
            "OPEN temporary",
            "WRITE temporary",
            "SYNC temporary",
            "LINK 4.bak",
            "SYNC main.history",
            "RENAME_TO main.sav",
            "SYNC saves",
            "DELETE 1.bak");
  }

  @ParameterizedTest
  @EnumSource
  void aWriteThatFailsAtAnyStepLeavesTheOldSaveOrTheNew(Fault fault) throws IOException {
    for (String slot : List.of("main", "long".repeat(100))) {
      for (int saves : new int[] {0, 1, 4}) {
        for (boolean links : new boolean[] {true, false}) {
          int step = 0;
          while (failsCleanly(slot, saves, new FailingStep(links, step, fault)) > step) {
            step++;
          }
          assertThat(step).isGreaterThan(5);
        }
      }
    }
  }

  /** Returns how many steps the write reached. */
  private int failsCleanly(String slot, int saves, FailingStep failing) throws IOException {
    Path folder = Files.createTempDirectory(disk.home(), "").resolve("saves");
    SaveStore store = filled(folder, slot, saves);
    disk.watch(failing);
    Throwable failure = catchThrowable(() -> store.write(slot, numbered(saves + 1)));
    disk.release();
    List<Integer> left = generations(store, slot).stream().limit(4).toList();
    if (failure == null) {
      assertThat(left).as("%s", failing.steps).isEqualTo(upTo(saves + 1));
    } else {
      assertThat(left).as("%s", failing.steps).isIn(upTo(saves), upTo(saves + 1));
      if (!(failure instanceof FailingStep.Killed)) {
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
    return failing.steps.size();
  }

  @ParameterizedTest
  @EnumSource
  void aDeleteThatFailsAtAnyStepCanBeRepeated(Fault fault) throws IOException {
    for (int step = 0; step < 11; step++) {
      Path folder = disk.home().resolve("saves" + step);
      SaveStore store = filled(folder, "main", 4);
      FailingStep failing = new FailingStep(true, step, fault);
      disk.watch(failing);
      Throwable failure = catchThrowable(() -> store.delete("main"));
      disk.release();
      assertThat(failing.steps).hasSizeGreaterThan(step);
      List<Integer> left = generations(store, "main");
      if (failure == null) {
        assertThat(left).isEmpty();
      } else if (fault == Fault.ONCE || !store.list().isEmpty()) {
        assertThat(left).as("%s", failing.steps).isEqualTo(upTo(4));
      } else {
        assertThat(upTo(4)).containsAll(left);
      }
      store.delete("main");
      store.write("next", numbered(1));
      assertThat(FolderContract.files(folder)).containsExactly("backups/lock", "next.sav");
    }
  }
}
