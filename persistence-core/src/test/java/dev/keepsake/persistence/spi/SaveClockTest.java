package dev.keepsake.persistence.spi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SaveHeader.Kind;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.Saves;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SaveClockTest {
  private static final Duration YEAR = Duration.ofDays(365);

  private Instant now = Saves.START;
  private final Slots slots =
      new Slots(
          SaveStore.folder(Jimfs.newFileSystem(Configuration.unix()).getPath("saves")),
          new SaveClock(() -> now));

  private void saveAnHourLater(Kind kind, int hoursPlayed) {
    now = now.plus(Duration.ofHours(1));
    Duration played = Duration.ofHours(hoursPlayed);
    SaveHeader header =
        new SaveHeader("", slots.nextTime(), played, 1, null, "first", kind, Map.of(), List.of());
    slots.save(slots.nextSlot(kind), Saves.padded(header, 10), true);
  }

  private List<Integer> hoursPlayed() {
    return slots.list().stream().map(info -> (int) info.header().playTime().toHours()).toList();
  }

  @Test
  void savesStayInOrderWhileTheClockStandsStillOrIsAdjusted() {
    Instant first = slots.nextTime();
    Instant second = slots.nextTime();
    now = now.minusSeconds(5);
    assertThat(List.of(first, second, slots.nextTime())).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void oneAutosaveWithTheClockAYearAheadLeavesLaterOnesTheirDatesAndPlaces() {
    saveAnHourLater(Kind.MANUAL, 1);
    now = now.plus(YEAR);
    saveAnHourLater(Kind.AUTO, 2);
    now = now.minus(YEAR);
    for (int hour = 3; hour <= 50; hour++) {
      saveAnHourLater(Kind.AUTO, hour);
    }
    assertThat(slots.list().get(0).header().time()).isEqualTo(now);
    assertThat(hoursPlayed()).containsExactly(50, 49, 48, 47, 46, 45, 23, 2, 1);
  }

  @Test
  void aClockThatIsBehindDoesNotPutOldProgressFirst() {
    saveAnHourLater(Kind.MANUAL, 1);
    now = now.plus(YEAR);
    saveAnHourLater(Kind.MANUAL, 2);
    now = now.minus(Duration.ofDays(7));
    assertThat(hoursPlayed()).containsExactly(2, 1);
    saveAnHourLater(Kind.MANUAL, 3);
    assertThat(hoursPlayed()).containsExactly(3, 2, 1);
  }

  @Test
  void aPlayerWhoWentBackToAnOlderSaveFindsTheLatestFirst() {
    saveAnHourLater(Kind.MANUAL, 9);
    saveAnHourLater(Kind.MANUAL, 4);
    assertThat(hoursPlayed()).containsExactly(4, 9);
  }
}
