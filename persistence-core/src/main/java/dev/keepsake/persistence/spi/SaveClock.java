package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SlotInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Dates and orders saves by a clock that may be coarse, or may have been wrong for a while. */
final class SaveClock {
  static final SaveClock SYSTEM = new SaveClock(InstantSource.system());

  /** A clock that goes back by less is being adjusted. One that goes back further was wrong. */
  private static final Duration LARGEST_ADJUSTMENT = Duration.ofMinutes(1);

  private final InstantSource source;
  private Instant last = Instant.EPOCH;

  SaveClock(InstantSource source) {
    this.source = source;
  }

  /** Returns a time later than the one before, unless the clock has been set back. */
  synchronized Instant next() {
    Instant now = source.instant().truncatedTo(ChronoUnit.MICROS);
    boolean slightlyBehind = !now.isAfter(last) && now.plus(LARGEST_ADJUSTMENT).isAfter(last);
    last = slightlyBehind ? last.plus(1, ChronoUnit.MICROS) : now;
    return last;
  }

  /**
   * Reorders a listing so that a save dated in the future follows the saves that have overtaken it.
   * The date alone is no reason to move it, since it may be today's clock that is wrong.
   */
  List<SlotInfo> latestFirst(List<SlotInfo> newestFirst) {
    Instant now = source.instant();
    List<SaveHeader> past =
        newestFirst.stream()
            .map(SlotInfo::header)
            .filter(Objects::nonNull)
            .filter(header -> !header.time().isAfter(now))
            .toList();
    Map<SlotInfo, Instant> times = new IdentityHashMap<>();
    for (SlotInfo info : newestFirst) {
      SaveHeader header = info.header();
      Instant time = header == null ? Instant.MIN : header.time();
      times.put(info, header != null && time.isAfter(now) ? correctedTime(header, past) : time);
    }
    Comparator<SlotInfo> byTime = Comparator.comparing(info -> times.getOrDefault(info, now));
    return newestFirst.stream().sorted(byTime.reversed()).toList();
  }

  /** Just before the first save of the same playthrough that has as much play time, if any has. */
  private static Instant correctedTime(SaveHeader future, List<SaveHeader> past) {
    return past.stream()
        .filter(header -> header.playthrough().equals(future.playthrough()))
        .filter(header -> header.playTime().compareTo(future.playTime()) >= 0)
        .map(header -> header.time().minusNanos(1))
        .min(Comparator.naturalOrder())
        .orElse(future.time());
  }
}
