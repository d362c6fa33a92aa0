package dev.keepsake.persistence.spi;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.SlotInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Names quick and auto saves, and removes those that later ones have made needless. */
final class Rotation {
  private static final int NEWEST = 3;

  /** Keeps the last save from each of the latest {@code count} periods that have one. */
  private record Tier(Duration period, int count) {}

  private static final List<Tier> AUTO_TIERS =
      List.of(
          new Tier(Duration.ofMinutes(10), 6),
          new Tier(Duration.ofHours(1), 6),
          new Tier(Duration.ofDays(1), 4));

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("-uuuuMMdd-HHmmss-", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final Pattern NAME = Pattern.compile("(quick|auto)-\\d{8}-\\d{6}-[0-9a-f]{12}");

  private final SaveStore store;
  private final List<Tier> tiers;
  private final Set<List<Object>> filled = new HashSet<>();
  private final int[] counts;
  private int kept;

  private Rotation(SaveStore store, SaveHeader.Kind kind) {
    this.store = store;
    this.tiers = kind == SaveHeader.Kind.AUTO ? AUTO_TIERS : List.of();
    this.counts = new int[tiers.size()];
  }

  /** A name that no slot has. Being new each time, it needs no look at the store. */
  static String freshName(SaveHeader.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT)
        + STAMP.format(Instant.now())
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 12);
  }

  /**
   * Whether a save takes part in rotation. A quick save that someone has copied to a name of their
   * own does not.
   */
  static boolean rotates(String slot, SaveHeader header) {
    return header.kind() != SaveHeader.Kind.MANUAL && NAME.matcher(slot).matches();
  }

  /** Prunes the saves of the same kind and playthrough as one that is now safe. */
  static void prune(SaveStore store, String saved, SaveHeader newest) {
    Rotation past = new Rotation(store, newest.kind());
    // Saves from before the clock was set back must not crowd out those made since.
    Rotation future = new Rotation(store, newest.kind());
    past.keep(newest.time());
    List<String> needless = new ArrayList<>();
    for (SlotInfo info : store.listForRotation()) {
      SaveHeader header = info.header();
      if (header != null
          && !info.damaged()
          && !info.slot().equals(saved)
          && header.kind() == newest.kind()
          && header.playthrough().equals(newest.playthrough())
          && rotates(info.slot(), header)) {
        Rotation rotation = header.time().isAfter(newest.time()) ? future : past;
        if (!rotation.wants(header.time())) {
          needless.add(info.slot());
        } else if (rotation.intact(info.slot())) {
          rotation.keep(header.time());
        }
      }
    }
    needless.forEach(store::delete);
  }

  private boolean wants(Instant time) {
    boolean wanted = kept < NEWEST;
    for (int tier = 0; tier < counts.length; tier++) {
      wanted |= counts[tier] < tiers.get(tier).count && !filled.contains(period(tier, time));
    }
    return wanted;
  }

  private void keep(Instant time) {
    kept++;
    for (int tier = 0; tier < counts.length; tier++) {
      counts[tier] += filled.add(period(tier, time)) ? 1 : 0;
    }
  }

  private List<Object> period(int tier, Instant time) {
    return List.of(tier, Math.floorDiv(time.getEpochSecond(), tiers.get(tier).period.toSeconds()));
  }

  /**
   * Whether a save passes its checksums. A damaged one must not count among those that are kept, or
   * a good one would be deleted in its place.
   */
  private boolean intact(String slot) {
    try {
      store.read(slot, 0);
      return true;
    } catch (SaveException e) {
      if (e.reason() == Reason.STORAGE) {
        throw e;
      }
      return false;
    }
  }
}
