package dev.keepsake.persistence.spi;

import static dev.keepsake.format.SaveHeader.Kind.AUTO;
import static dev.keepsake.format.SaveHeader.Kind.MANUAL;
import static dev.keepsake.format.SaveHeader.Kind.QUICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Saves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RotationTest {
  private static final int HOUR = 3600;

  private final Path folder = Jimfs.newFileSystem(Configuration.unix()).getPath("saves");
  private final Slots slots = new Slots(SaveStore.folder(folder));

  private static SaveFile made(Kind kind, String playthrough, int second) {
    return Saves.padded(Saves.header(second, kind, playthrough, Map.of()), 5000);
  }

  private String save(Kind kind, int second) {
    String slot = slots.nextSlot(kind);
    slots.save(slot, made(kind, "first", second), true);
    return slot;
  }

  private List<Integer> seconds() {
    return slots.list().stream()
        .map(info -> (int) Duration.between(Saves.START, info.header().time()).toSeconds())
        .toList();
  }

  @Test
  void quickSavesKeepTheNewestThreeAndTouchNothingElse() {
    slots.save(slots.nextSlot(QUICK), made(QUICK, "second", 1), true);
    slots.save(slots.nextSlot(QUICK), made(MANUAL, "first", 2), true);
    slots.save("quick-copy", made(QUICK, "first", 3), true);
    save(AUTO, 4);
    IntStream.range(10, 20).forEach(second -> save(QUICK, second));
    assertThat(seconds()).containsExactly(19, 18, 17, 4, 3, 2, 1);
  }

  @Test
  void aBurstOfAutosavesLeavesTheOneFromAnHourAgo() {
    IntStream.range(0, 24).forEach(n -> save(AUTO, n * 300));
    IntStream.range(0, 100).forEach(n -> save(AUTO, 6900 + HOUR + n));
    assertThat(seconds()).containsExactly(10599, 10598, 10597, 6900, 6300, 5700, 5100, 4500, 3300);
  }

  @Test
  void autosavesThinOutWithAge() {
    IntStream.range(0, 6 * 24 * 5).forEach(n -> save(AUTO, n * 600));
    int last = seconds().get(0);
    assertThat(seconds())
        .map(second -> (last - second) / 60)
        .containsExactly(0, 10, 20, 30, 40, 50, 60, 120, 180, 240, 300, 1440, 2880, 4320);
  }

  @Test
  void aDamagedSaveFillsNoPlace() throws IOException {
    save(QUICK, 1);
    save(QUICK, 2);
    Files.write(folder.resolve(save(QUICK, 3) + ".sav"), Saves.flipped(made(QUICK, "first", 3)));
    save(QUICK, 4);
    assertThat(seconds()).containsExactly(4, 3, 2, 1);
  }

  @Test
  void aClockSetBackCostsNoNewSave() {
    IntStream.range(0, 3).forEach(n -> save(QUICK, HOUR + n));
    IntStream.range(0, 5).forEach(n -> save(QUICK, n));
    assertThat(seconds()).containsExactly(HOUR + 2, HOUR + 1, HOUR, 4, 3, 2);
  }

  @Test
  void aFailedSavePrunesNothing() throws IOException {
    IntStream.range(0, 3).forEach(n -> save(QUICK, n));
    String blocked = slots.nextSlot(QUICK);
    Files.createDirectory(folder.resolve(blocked + ".sav"));
    assertThatThrownBy(() -> slots.save(blocked, made(QUICK, "first", 9), true))
        .isInstanceOf(SaveException.class);
    assertThat(seconds()).containsExactly(2, 1, 0);
  }
}
