package dev.keepsake.persistence;

import static dev.keepsake.persistence.Saves.generations;
import static dev.keepsake.persistence.Saves.number;
import static dev.keepsake.persistence.Saves.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.internal.Stamped;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every store does. */
public abstract class StoreContract extends ProfileContract {
  private static final List<String> NAMES =
      List.of(
          "main",
          "Main",
          "MAIN",
          "+main",
          "%4dain",
          "main.sav",
          "main ",
          "main.",
          " main",
          ".",
          "..",
          "../up",
          "/etc/x",
          "a/b",
          "a\\b",
          "C:\\x",
          "a:b",
          "con",
          "CON",
          "nul.txt",
          "com1",
          "lpt1 .x",
          "backups",
          "._x",
          "<>|?*\"",
          "\u00e9",
          "e\u0301",
          "\u00c9",
          "ß",
          "ss",
          "存档",
          "🙂",
          "\0",
          "a\nb",
          "'; DROP TABLE keepsake_saves; --",
          "progra~1",
          "x".repeat(240),
          "x".repeat(241),
          "长".repeat(4095) + "一",
          "长".repeat(4095) + "二");

  /** Lets the saves grow older. */
  protected void age() throws Exception {
    Thread.sleep(50);
  }

  private void write(String slot, int... numbers) {
    Arrays.stream(numbers).forEach(n -> store.write(slot, numbered(n)));
  }

  @Test
  void startsEmpty() {
    assertThat(store.list()).isEmpty();
    assertThat(store.history("main")).isEmpty();
    assertThat(store.delete("main")).isFalse();
    assertThatThrownBy(() -> store.read("main"))
        .hasMessage(
            "Cannot load \"main\": there is no such save.\nList the saves to see which there are.");
  }

  @Test
  void returnsTheSameBytes() throws Exception {
    for (int size : new int[] {0, 4000, 9 << 20}) {
      SaveFile file = Saves.padded(Saves.header(1), size);
      store.write("main", file);
      assertThat(Arrays.mismatch(open().read("main").bytes(), file.bytes())).isEqualTo(-1);
    }
  }

  @Test
  void keepsThreeEarlierGenerations() {
    write("main", 1, 2, 3, 4, 5, 6);
    assertThat(generations(store, "main")).containsExactly(6, 5, 4, 3);
    assertThat(store.list()).hasSize(1);
    for (int absent : new int[] {-1, 4}) {
      assertThatThrownBy(() -> store.read("main", absent))
          .hasMessage(
              "Cannot load generation %d of \"main\": there is no such save.\n"
                  + "The newest intact generation is 0, saved at 2030-01-01T00:00:06Z.",
              absent);
    }
  }

  @Test
  void writingTheSameBytesAgainPushesNothingOut() {
    write("main", 1, 2, 3, 4, 4, 4, 4);
    assertThat(generations(store, "main")).containsExactly(4, 3, 2, 1);
    write("main", 5);
    assertThat(generations(store, "main")).containsExactly(5, 4, 3, 2);
  }

  @Test
  void restoringCanBeUndone() throws Exception {
    write("main", 1, 2, 3);
    open().restore("main", 2);
    assertThat(generations(store, "main")).containsExactly(1, 3, 2, 1);
  }

  @Test
  void aDamagedSlotNamesTheNewestIntactGeneration() throws Exception {
    write("main", 1, 2, 3);
    tamper("main", numbered(3), Saves.flipped(numbered(3)));
    tamper("main", numbered(2), new byte[0]);
    assertThatThrownBy(() -> store.read("main"))
        .hasMessage(
            """
            Cannot load "main": the save is damaged: its body does not match its checksum.
            The newest intact generation is 2, saved at 2030-01-01T00:00:01Z. \
            Bring it back with SaveStore.restore or `keepsake restore`.""");
    assertThat(generations(store, "main")).containsExactly(-1, -1, 1);
  }

  @Test
  void aDamagedSaveIsSetAsideAndPushesNothingOut() throws Exception {
    write("main", 1, 2, 3, 4);
    byte[] damaged = Saves.flipped(numbered(4));
    tamper("main", numbered(4), damaged);
    write("main", 5);
    assertThat(generations(store, "main")).containsExactly(5, 3, 2, 1);
    write("main", 6, 7, 8, 9);
    assertThat(setAside()).containsExactly(damaged);
    assertThat(store.listSetAside("main"))
        .extracting(SlotInfo::header, SlotInfo::damaged)
        .containsExactly(tuple(Saves.header(4), true));
    assertThat(store.listLost()).isEmpty();
  }

  @Test
  void aGenerationThatRotsPushesNothingOut() throws Exception {
    write("main", 1, 2, 3, 4);
    tamper("main", numbered(3), Saves.flipped(numbered(3)));
    write("main", 5);
    assertThat(generations(store, "main")).containsExactly(5, 4, -1, 2, 1);
  }

  @Test
  void aNewerFormatIsNotDamageAndIsNeverDropped() throws Exception {
    write("main", 1, 2);
    tamper("main", numbered(2), Saves.newer(numbered(2)));
    assertThat(store.list())
        .extracting(SlotInfo::damaged, SlotInfo::problem)
        .containsExactly(
            tuple(false, "the save has format version 3, and this release reads up to 2"));
    assertThatThrownBy(() -> store.read("main"))
        .isInstanceOfSatisfying(
            SaveException.class, e -> assertThat(e.reason()).isEqualTo(Reason.TOO_NEW));
    write("main", 3, 4, 5, 6, 7);
    assertThat(generations(store, "main")).containsExactly(7, 6, 5, 4, -1);
    assertThat(setAside()).isEmpty();
  }

  @Test
  void listsNewestFirstWithDamagedSavesLast() throws Exception {
    write("b", 1);
    write("c", 3);
    write("a", 2);
    write("cut", 4);
    tamper("cut", numbered(4), "a letter to the studio".getBytes(UTF_8));
    assertThat(store.list())
        .extracting(SlotInfo::slot, SlotInfo::header, SlotInfo::damaged, SlotInfo::problem)
        .containsExactly(
            tuple("c", Saves.header(3), false, null),
            tuple("a", Saves.header(2), false, null),
            tuple("b", Saves.header(1), false, null),
            tuple("cut", null, true, "the file is not a Keepsake save"));
    assertThat(store.list().get(0).size()).isEqualTo(numbered(3).bytes().length);
  }

  @Test
  void aListingChecksASmallSaveInFull() throws Exception {
    SaveFile small = Saves.padded(Saves.header(1), 10);
    store.write("main", small);
    tamper("main", small, Saves.flipped(small));
    assertThat(store.list())
        .extracting(SlotInfo::header, SlotInfo::damaged)
        .containsExactly(tuple(Saves.header(1), true));
  }

  @Test
  void filtersSortsAndPages() {
    IntStream.range(0, 8).forEach(n -> write("s" + n, n));
    assertThat(
            store.list(
                info -> !info.slot().equals("s1"), Comparator.comparing(SlotInfo::slot), 2, 3))
        .extracting(SlotInfo::slot)
        .containsExactly("s3", "s4", "s5");
  }

  @Test
  void keepsLongHeadersAndThumbnails() {
    SaveHeader header =
        Saves.header(1, SaveHeader.Kind.MANUAL, "first", Map.of("note", "n".repeat(200_000)));
    store.write("main", Saves.of(header, new byte[] {1, 2, 3}, Map.of()));
    write("plain", 0);
    assertThat(store.list().get(0).header()).isEqualTo(header);
    assertThat(store.thumbnail("main")).contains(new byte[] {1, 2, 3});
    assertThat(store.thumbnail("plain")).isEmpty();
  }

  @Test
  void deletingTakesTheGenerationsToo() {
    write("main", 1, 2);
    write("other", 3);
    assertThat(store.delete("main")).isTrue();
    assertThat(store.history("main")).isEmpty();
    assertThat(store.list()).extracting(SlotInfo::slot).containsExactly("other");
    write("main", 4);
    assertThat(generations(store, "main")).containsExactly(4);
  }

  @Test
  void anyTextIsANameOfItsOwn() throws Exception {
    IntStream.range(0, NAMES.size()).forEach(n -> write(NAMES.get(n), n + 100, n));
    SaveStore other = open();
    assertThat(other.list()).extracting(SlotInfo::slot).containsExactlyInAnyOrderElementsOf(NAMES);
    for (int n = 0; n < NAMES.size(); n++) {
      assertThat(generations(other, NAMES.get(n))).containsExactly(n, n + 100);
      assertThat(other.delete(NAMES.get(n))).isTrue();
    }
    assertThat(store.list()).isEmpty();
  }

  @Test
  void refusesWhatIsNoName() {
    assertThatThrownBy(() -> write("", 1))
        .hasMessage("the slot's name is empty.\nGive it at least one character.");
    assertThatThrownBy(() -> store.read("a\ud83d"))
        .hasMessage("the slot's name holds half of a character.\nDo not cut text inside an emoji.");
    assertThatThrownBy(() -> store.delete("x".repeat(4097)))
        .hasMessage("the slot's name has more than 4096 characters.\nShorten it.");
  }

  @Test
  void theCatalogNoticesDamageToASaveThatItKnows(@TempDir Path cache) throws Exception {
    write("main", 1);
    write("other", 2);
    while (((Stamped) store).stamps().size() < 2) {
      age();
    }
    Catalog catalog = Catalog.of(store).withCache(cache);
    assertThat(catalog.find("Noise").saves()).hasSize(2);
    tamper("main", numbered(1), Saves.flipped(numbered(1)));
    Catalog.Result result = catalog.find("Noise");
    assertThat(result.decoded()).isZero();
    assertThat(result.saves()).extracting(CatalogEntry::slot).containsExactly("other");
    assertThat(result.unreadable())
        .extracting(SlotInfo::slot, SlotInfo::problem)
        .containsExactly(
            tuple("main", "the save is damaged: its body does not match its checksum"));
  }

  @Test
  void anInterruptedThreadStillSaves() {
    Thread.currentThread().interrupt();
    write("main", 1, 2);
    int read = number(store.read("main"));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(read).isEqualTo(2);
  }
}
