package dev.keepsake.internal.game;

import dev.keepsake.format.SaveHeader;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How the mods of a save stand to today's.
 *
 * @param saved those that the save lists
 * @param dormant those that are absent, or are turned off since their state did not load
 */
record SavedMods(List<SaveHeader.Mod> saved, Set<String> dormant, Set<String> loaded) {
  static SavedMods of(SaveHeader save, ModState today, Set<String> turnedOff) {
    Set<String> dormant = new LinkedHashSet<>(turnedOff);
    dormant.addAll(today.missingFrom(save));
    dormant.remove("");
    return new SavedMods(save.mods(), dormant, Set.copyOf(today.loaded.keySet()));
  }

  /**
   * Whether what a mod made is only to be carried. The save need not list one that was forgotten.
   */
  boolean isAbsent(String mod) {
    return !mod.isEmpty() && (dormant.contains(mod) || !loaded.contains(mod));
  }

  /** Whether a mod is new to the playthrough, and so needs none of its fixups. */
  boolean joins(String mod) {
    return !mod.isEmpty() && saved.stream().noneMatch(each -> each.id().equals(mod));
  }

  /**
   * The dormant ones that the save lists, once some more of the game's fixups have run without
   * them.
   */
  List<SaveHeader.Mod> carried(List<String> missed) {
    return saved.stream()
        .filter(mod -> dormant.contains(mod.id()))
        .map(
            mod ->
                new SaveHeader.Mod(
                    mod.id(),
                    mod.version(),
                    mod.savegameVersion(),
                    Stream.concat(mod.missedFixups().stream(), missed.stream()).toList()))
        .toList();
  }

  /** The game's fixups that the mods which are back have missed. */
  List<String> missedByReturning() {
    return saved.stream()
        .filter(mod -> !dormant.contains(mod.id()))
        .flatMap(mod -> mod.missedFixups().stream())
        .distinct()
        .toList();
  }
}
