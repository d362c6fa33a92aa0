package dev.keepsake.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.spi.StoredProfile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Profiles for tests: the one variable Unlocks, with a key for each thing that is unlocked. */
public final class Unlocks {
  private Unlocks() {}

  /** A profile that is dated by how much it has unlocked. */
  public static SaveFile of(String... keys) {
    Map<String, Object> unlocks = new LinkedHashMap<>();
    Stream.of(keys).forEach(key -> unlocks.put(key, true));
    return Saves.of(Saves.header(keys.length), new byte[0], Map.of("Unlocks", unlocks));
  }

  /** The keys from 1 up to a number, each after a prefix. */
  public static String[] upTo(String prefix, int last) {
    return IntStream.rangeClosed(1, last).mapToObj(n -> prefix + n).toArray(String[]::new);
  }

  /** Unlocks the key of that number, as a game that has the ones before it would. */
  public static void write(StoredProfile profile, String prefix, int number) {
    profile.write(of(upTo(prefix, number - 1)), of(upTo(prefix, number)));
  }

  public static List<String> in(SaveFile file) {
    return ((SavedValue.Table) SaveView.of(file).get("Unlocks"))
        .keys().stream().map(key -> ((SavedValue.Text) key).value()).toList();
  }

  /** What a game that starts now finds, which must be without a problem. */
  public static List<String> in(SaveStore store) {
    StoredProfile.Opened opened = new StoredProfile(store, SaveLimits.DEFAULT).open();
    assertThat(opened.problem()).isNull();
    return opened.file() == null ? List.of() : in(opened.file());
  }
}
