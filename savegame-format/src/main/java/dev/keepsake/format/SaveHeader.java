package dev.keepsake.format;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a load screen shows about a save. It is read without the body.
 *
 * @param time when the save was made, to the microsecond
 * @param savegameVersion the {@code SavegameVersion} of the scripts that made it
 * @param map the map that was running, or null
 * @param playthrough an id that all saves descended from one new game share
 * @param metadata the game's own fields: each a {@code Boolean}, {@code Double}, {@code String}, a
 *     {@code byte[]} for a string that is not UTF-8, or a {@code List} or string-keyed {@code Map}
 *     of these
 */
public record SaveHeader(
    String displayName,
    Instant time,
    Duration playTime,
    long savegameVersion,
    @Nullable String map,
    String playthrough,
    Kind kind,
    Map<String, Object> metadata,
    List<Mod> mods) {
  /**
   * A mod whose state a save holds.
   *
   * @param missedFixups the game's fixups that have run while the mod was absent
   */
  public record Mod(String id, String version, long savegameVersion, List<String> missedFixups) {
    public Mod {
      missedFixups = List.copyOf(missedFixups);
    }
  }

  /** How the save came about. */
  public enum Kind {
    MANUAL,
    QUICK,
    AUTO
  }

  public SaveHeader {
    metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
    mods = List.copyOf(mods);
  }
}
