package dev.keepsake.persistence.internal.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.keepsake.files.SimulatedDisk;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Unlocks;
import dev.keepsake.persistence.internal.folder.FailingStep.Fault;
import dev.keepsake.persistence.spi.StoredProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProfileFaultTest {
  private final SimulatedDisk disk = SimulatedDisk.windows();

  private Path filled(int writes) throws IOException {
    Path folder = Files.createTempDirectory(disk.home(), "").resolve("saves");
    StoredProfile profile = new StoredProfile(SaveStore.folder(folder), SaveLimits.DEFAULT);
    IntStream.rangeClosed(1, writes).forEach(n -> Unlocks.write(profile, "k", n));
    return folder;
  }

  /** Does some work on a disk that fails at one step, and checks what is left. */
  private interface Trial {
    void run(FailingStep failing) throws IOException;
  }

  private static void atEachStep(Fault fault, Trial trial) throws IOException {
    for (boolean links : new boolean[] {true, false}) {
      int step = -1;
      FailingStep failing;
      do {
        failing = new FailingStep(links, ++step, fault);
        trial.run(failing);
      } while (failing.steps.size() > step);
      assertThat(step).isGreaterThan(5);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWriteThatFailsAtAnyStepLosesNothingAndCanBeRepeated(Fault fault) throws IOException {
    for (int writes : new int[] {0, 4}) {
      atEachStep(
          fault,
          failing -> {
            SaveStore store = SaveStore.folder(filled(writes));
            StoredProfile profile = new StoredProfile(store, SaveLimits.DEFAULT);
            List<String> before = Unlocks.in(store);
            List<String> after = Stream.concat(before.stream(), Stream.of("new1")).toList();
            disk.watch(failing);
            Throwable failure = catchThrowable(() -> Unlocks.write(profile, "new", 1));
            disk.release();
            assertThat(Unlocks.in(store))
                .as("%s", failing.steps)
                .isIn(after, failure == null ? after : before);
            if (failure != null && !(failure instanceof FailingStep.Killed)) {
              assertThat(failure)
                  .hasMessageStartingWith("Cannot write " + store.profile() + ": the disk failed");
            }

            FailingStep again = new FailingStep(true, Integer.MAX_VALUE, fault);
            disk.watch(again);
            Unlocks.write(profile, "new", 1);
            disk.release();
            assertThat(again.steps).contains("SYNC profile");
            assertThat(Unlocks.in(store)).isEqualTo(after);
          });
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRecoveryThatFailsAtAnyStepKeepsTheDamagedFile(Fault fault) throws IOException {
    atEachStep(
        fault,
        failing -> {
          Path folder = filled(2);
          SaveStore store = SaveStore.folder(folder);
          Files.writeString(folder.resolve("profile/profile.sav"), "scribble");
          disk.watch(failing);
          try {
            StoredProfile.Opened opened = new StoredProfile(store, SaveLimits.DEFAULT).open();
            assertThat(Unlocks.in(opened.file())).containsExactly("k1");
            assertThat(opened.problem()).contains("is used instead");
          } catch (FailingStep.Killed killed) {
            assertThat(fault).isEqualTo(Fault.KILL);
          }
          disk.release();
          Unlocks.write(new StoredProfile(store, SaveLimits.DEFAULT), "new", 1);
          assertThat(Unlocks.in(store)).containsExactly("k1", "new1");
          assertThat(FolderContract.files(folder))
              .filteredOn(file -> file.endsWith(".damaged"))
              .singleElement()
              .satisfies(
                  file -> assertThat(Files.readString(folder.resolve(file))).isEqualTo("scribble"));
        });
  }

  @Test
  void aProfileThatMayNotBeReadIsNotTakenForNone() throws IOException {
    SaveStore store = SaveStore.folder(filled(2));
    disk.watch(
        (operation, path) -> {
          if (operation == SimulatedDisk.Operation.READ && path.endsWith("profile.sav")) {
            throw new IOException("Input/output error");
          }
        });
    StoredProfile profile = new StoredProfile(store, SaveLimits.DEFAULT);
    assertThat(profile.open().writable()).isFalse();
    assertThatThrownBy(() -> Unlocks.write(profile, "new", 1))
        .hasMessageContaining("Input/output error");
    disk.release();
    assertThat(Unlocks.in(store)).containsExactly("k1", "k2");
  }
}
