package dev.keepsake.tools.saves;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.SlotInfo;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Describes saves and their values, for people and as JSON. */
final class Descriptions {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private Descriptions() {}

  /** The titles of the cells of {@link #row}. */
  static List<Object> titles(String first) {
    return new ArrayList<>(List.of(first, "SAVED", "KIND", "MAP", "PLAYED", "VERSION", "SIZE"));
  }

  static List<Object> row(Object first, SlotInfo info) {
    SaveHeader header = info.header();
    List<Object> row = new ArrayList<>(List.of(first));
    row.addAll(
        header == null
            ? Collections.nCopies(5, "-")
            : List.of(
                time(header),
                word(header.kind()),
                map(header),
                played(header),
                header.savegameVersion()));
    row.add(size(info.size()));
    if (info.problem() != null) {
      boolean says = !info.damaged() || info.problem().contains("damaged");
      row.add((says ? "" : "damaged: ") + info.problem());
    }
    return row;
  }

  static Map<String, @Nullable Object> facts(SlotInfo info) {
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("slot", info.slot());
    facts.put("size", info.size());
    facts.put("damaged", info.damaged());
    facts.put("problem", info.problem());
    if (info.summary() != null) {
      facts.putAll(facts(info.summary()));
    }
    return facts;
  }

  static Map<String, @Nullable Object> facts(SaveFile.Summary summary) {
    SaveHeader header = summary.header();
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("displayName", header.displayName());
    facts.put("time", header.time());
    facts.put("playTimeMillis", header.playTime().toMillis());
    facts.put("savegameVersion", header.savegameVersion());
    facts.put("map", header.map());
    facts.put("playthrough", header.playthrough());
    facts.put("kind", header.kind());
    facts.put("size", summary.size());
    facts.put("thumbnail", summary.hasThumbnail());
    facts.put("checksum", summary.checksum());
    facts.put("metadata", header.metadata());
    facts.put("mods", header.mods().stream().map(Descriptions::facts).toList());
    return facts;
  }

  private static Map<String, Object> facts(SaveHeader.Mod mod) {
    return new TreeMap<>(
        Map.of(
            "id",
            mod.id(),
            "version",
            mod.version(),
            "savegameVersion",
            mod.savegameVersion(),
            "missedFixups",
            mod.missedFixups()));
  }

  static String mod(SaveHeader.Mod mod) {
    return mod.id() + " " + mod.version();
  }

  /** A scalar as itself, and null for anything else. */
  static @Nullable Object scalar(@Nullable SavedValue value) {
    if (value instanceof SavedValue.Num number) {
      return number.value();
    } else if (value instanceof SavedValue.Bool bool) {
      return bool.value();
    }
    return value instanceof SavedValue.Text text ? text.value() : null;
  }

  static String time(SaveHeader header) {
    return TIME.format(header.time().atZone(ZoneId.systemDefault()));
  }

  static String map(SaveHeader header) {
    return Objects.requireNonNullElse(header.map(), "-");
  }

  static String played(SaveHeader header) {
    Duration time = header.playTime();
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
  }

  static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    boolean small = bytes < 999_950;
    return String.format(Locale.ROOT, small ? "%.1f kB" : "%.1f MB", bytes / (small ? 1e3 : 1e6));
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
