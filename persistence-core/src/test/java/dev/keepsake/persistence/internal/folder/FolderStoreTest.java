package dev.keepsake.persistence.internal.folder;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.keepsake.persistence.SlotInfo;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends FolderContract {
  @TempDir Path home;

  @Override
  Path folder() {
    return home.resolve("game/saves");
  }

  private Path drop(String name, int n) throws IOException {
    return Files.write(Files.createDirectories(folder()).resolve(name), numbered(n).bytes());
  }

  @Test
  void onlyAWriteCreatesTheFolder() throws IOException {
    store.list();
    store.history("main");
    store.delete("main");
    assertThat(home).isEmptyDirectory();
    store.write("day 2", numbered(1));
    store.write("day 2", numbered(2));
    store.write("../Élise", numbered(3));
    assertThat(files(home))
        .containsExactly(
            "game/saves/%2e.%2f%c3%89lise.sav",
            "game/saves/backups/day 2.history/1.bak",
            "game/saves/backups/lock",
            "game/saves/day 2.sav");
  }

  @Test
  void seesAtOnceWhatOthersAddReplaceAndRemove() throws IOException {
    Path file = drop("main.sav", 1);
    assertThat(store.list()).extracting(SlotInfo::slot).containsExactly("main");
    drop("main.sav", 2);
    assertThat(store.list().get(0).header()).isEqualTo(numbered(2).header());
    store.write("main", numbered(3));
    Files.delete(file);
    assertThat(store.list()).isEmpty();
    assertThat(store.listLost()).extracting(SlotInfo::slot).containsExactly("main");
    assertThatThrownBy(() -> store.read("main"))
        .hasMessageContaining("no such save.\nThe newest intact generation is 1,");
    store.restore("main", 1);
    assertThat(number(store.read("main"))).isEqualTo(2);
    assertThat(store.listLost()).isEmpty();
  }

  @Test
  void aLostSlotIsListedUnderItsWholeNameUntilItIsDeleted() throws IOException {
    String slot = "Élise ".repeat(100);
    store.write(slot, numbered(1));
    store.write(slot, numbered(2));
    Files.delete(new Layout(folder()).file(slot));
    assertThat(store.listLost()).extracting(SlotInfo::slot).containsExactly(slot);
    store.delete(slot);
    assertThat(store.listLost()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void everyDroppedSaveIsASlot() throws IOException {
    store.write("Main", numbered(0));
    drop("Main.sav", 1);
    drop("My Save (1).sav", 2);
    drop("loud.SAV", 3);
    drop("100%.sav", 4);
    drop(".sav", 5);
    Files.write(Path.of(URI.create(folder().toUri() + "%C3%89lise.sav")), numbered(6).bytes());
    drop("._main.sav", 7);
    drop("notes.txt", 8);
    Files.createDirectory(folder().resolve("folder.sav"));
    List<String> slots =
        List.of("Main", "Main (Copy 2)", "My Save (1)", "loud.SAV", "100%", ".sav", "Élise");
    for (int n = 0; n < slots.size(); n++) {
      store.write(slots.get(n), numbered(n + 10));
      assertThat(generations(store, slots.get(n))).containsExactly(n + 10, n);
    }
    assertThat(store.list()).extracting(SlotInfo::slot).containsExactlyInAnyOrderElementsOf(slots);
    for (int n = slots.size() - 1; n >= 0; n--) {
      assertThat(store.delete(slots.get(n))).isTrue();
    }
    assertThat(files(folder())).containsExactly("._main.sav", "backups/lock", "notes.txt");
  }

  @Test
  void aLongNamedFileThatTravelsAloneStillLoads() throws IOException {
    store.write("x".repeat(300), numbered(1));
    Files.move(folder().resolve("backups"), home.resolve("left behind"));
    assertThat(number(store.read(store.list().get(0).slot()))).isEqualTo(1);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aHugeForeignFileIsRefusedAndSetAsideUnread() throws IOException {
    Path file = Files.createDirectories(folder()).resolve("film.sav");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(200L << 30);
    }
    assertThatThrownBy(() -> store.read("film"))
        .hasMessageStartingWith("Cannot load \"film\": the file is not a Keepsake save.");
    assertThat(store.list())
        .extracting(SlotInfo::damaged, SlotInfo::size)
        .containsExactly(tuple(true, 200L << 30));
    store.write("film", numbered(1));
    assertThat(folder().resolve("backups/film.history/1.damaged")).hasSize(200L << 30);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeIsNeitherOpenedNorReplaced() throws Exception {
    Path pipe = Files.createDirectories(folder()).resolve("pipe.sav");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    assertThat(store.list()).isEmpty();
    assertThatThrownBy(() -> store.read("pipe")).hasMessageContaining("there is no such save");
    assertThatThrownBy(() -> store.write("pipe", numbered(1)))
        .hasMessageContaining("pipe.sav is not a file that can be kept as a generation.");
    assertThat(files(folder())).containsExactly("backups/lock", "pipe.sav");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void readsThroughALinkButNeverWritesThroughOne() throws IOException {
    Path outside = Files.write(home.resolve("outside"), numbered(1).bytes());
    Files.createDirectories(folder().resolve("backups"));
    for (String link : List.of("main.sav", "other.sav", "backups/writing.tmp")) {
      Files.createSymbolicLink(folder().resolve(link), outside);
    }
    store.write("main", numbered(2));
    store.delete("other");
    assertThat(generations(store, "main")).containsExactly(2, 1);
    assertThat(outside).hasBinaryContent(numbered(1).bytes());

    Path link = Files.createSymbolicLink(folder().resolve("backups/away.history"), home);
    assertThatThrownBy(() -> store.write("away", numbered(3)))
        .hasMessage("Cannot save \"away\": %s is a symbolic link.\nMove it out of the way.", link);
  }

  @Test
  void saysWhatIsInTheWay() throws IOException {
    Files.createFile(Files.createDirectory(home.resolve("game")).resolve("saves"));
    assertThatThrownBy(() -> store.write("main", numbered(1)))
        .hasMessageStartingWith("Cannot save \"main\": %s is not a folder.", folder());
    assertThatThrownBy(store::list)
        .hasMessageStartingWith("Cannot list the saves: %s is not a folder.", folder());
  }
}
