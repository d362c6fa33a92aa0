package dev.keepsake.persistence.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.SaveFile;
import dev.keepsake.persistence.SaveStore;
import dev.keepsake.persistence.internal.Stamped;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which saves passed their checksums and have not been written to since, so that a query
 * need not read them again. The checksum in a header is not enough for that: it stays the same when
 * the body is damaged later.
 */
public final class Checked implements AutoCloseable {
  private final Cache cache;
  private final String key;
  private final Map<String, String> stamps;
  private final Set<String> before;
  private final Set<String> now = new HashSet<>();

  /** Must be made before the saves are read, so that a write in between changes a stamp. */
  public Checked(SaveStore store, Cache cache) {
    this.cache = cache;
    this.key = "checked " + store;
    this.stamps = store instanceof Stamped stamped ? stamped.stamps() : Map.of();
    byte[] lines = cache.get(key);
    this.before =
        lines == null ? Set.of() : new String(lines, UTF_8).lines().collect(Collectors.toSet());
  }

  public boolean contains(String slot, SaveFile.Summary summary) {
    String line = line(slot, summary);
    return line != null && before.contains(line);
  }

  public void add(String slot, SaveFile.Summary summary) {
    String line = line(slot, summary);
    if (line != null) {
      now.add(line);
    }
  }

  private @Nullable String line(String slot, SaveFile.Summary summary) {
    String stamp = stamps.get(slot);
    return stamp == null ? null : slot.hashCode() + " " + stamp + " " + summary.checksum();
  }

  @Override
  public void close() {
    if (!before.containsAll(now)) {
      cache.put(key, String.join("\n", now).getBytes(UTF_8));
    }
  }
}
