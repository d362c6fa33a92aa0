package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.spi.Envelope;
import dev.keepsake.persistence.ChildJvm;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Saves;
import dev.keepsake.persistence.SlotInfo;
import dev.keepsake.persistence.Unlocker;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessesTest {
  @TempDir Path folder;

  /** Saves the numbers from one to another, and prints each once it is saved. */
  static final class Saver {
    public static void main(String[] arguments) {
      SaveStore store = SaveStore.folder(Path.of(arguments[0]));
      for (int n = Integer.parseInt(arguments[1]); n <= Integer.parseInt(arguments[2]); n++) {
        SaveHeader header = Saves.header(n);
        // Not compressed, as a killed process would leave the unpacked zstd library behind.
        byte[] bytes = Envelope.wrap(header, new byte[0], List.of(new byte[300_000]));
        store.write("main", SaveFile.of(bytes));
        System.out.println(n);
      }
    }
  }

  @Test
  void aKillLeavesTheLastAcknowledgedSaveOrTheNext() throws Exception {
    SaveStore store = SaveStore.folder(folder);
    Random random = new Random(1);
    int kills = Integer.getInteger("kills", 4);
    int midWrite = 0;
    int current = 4;
    for (int n = 1; n <= current; n++) {
      store.write("main", numbered(n));
    }
    for (int kill = 0; kill < kills; kill++) {
      Process saver = ChildJvm.start(Saver.class, folder, current + 1, current + 10_000);
      int acknowledged;
      try (BufferedReader output = saver.inputReader()) {
        int first = Integer.parseInt(output.readLine());
        LockSupport.parkNanos(random.nextInt(20_000_000));
        saver.toHandle().destroyForcibly();
        saver.waitFor();
        acknowledged = output.lines().mapToInt(Integer::parseInt).max().orElse(first);
      }
      midWrite +=
          FolderContract.files(folder).stream().anyMatch(file -> file.endsWith(".tmp")) ? 1 : 0;
      current = number(store.read("main"));
      assertThat(current).isBetween(acknowledged, acknowledged + 1);
      assertThat(generations(store, "main"))
          .startsWith(current, current - 1, current - 2, current - 3);
    }
    store.write("main", numbered(current + 1));
    assertThat(FolderContract.files(folder)).hasSize(5).noneMatch(file -> file.endsWith(".tmp"));
    System.out.printf("%d kills, %d with a save half done, none lost%n", kills, midWrite);
  }

  @Test
  void noUnlockIsLostToAnotherProcessOrToAKill(@TempDir Path scratch) throws Exception {
    Unlocker.assertNothingIsLost(folder.toString(), scratch, Integer.getInteger("kills", 2));
  }

  @Test
  void twoProcessesShareAFolderWhileAThirdReads() throws Exception {
    SaveStore store = SaveStore.folder(folder);
    store.write("main", numbered(0));
    Process first = ChildJvm.start(Saver.class, folder, 1, 60);
    Process second = ChildJvm.start(Saver.class, folder, 101, 160);
    while (first.isAlive() || second.isAlive()) {
      assertThat(store.list()).extracting(SlotInfo::damaged).containsExactly(false);
      assertThat(number(store.read("main"))).isBetween(0, 160);
      Thread.sleep(2);
    }
    assertThat(List.of(first.exitValue(), second.exitValue())).containsOnly(0);
    assertThat(generations(store, "main")).hasSize(4).doesNotHaveDuplicates().doesNotContain(-1);
    assertThat(number(store.read("main"))).isIn(60, 160);
  }
}
