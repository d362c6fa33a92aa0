package dev.keepsake.persistence;

import java.util.List;

/**
 * What a load or a reload did, by name.
 *
 * @param restored variables that took their saved values
 * @param defaulted variables, and fields such as {@code Options.subtitles} or a Java class's {@code
 *     Ship.hull}, that were initialized; and {@code <section tide>} for a section that the save
 *     lacks
 * @param discarded saved keys that no variable took, fields that a Java class no longer has, and
 *     definitions that play had changed and the scripts no longer have
 * @param fixups the fixups that ran, in order
 * @param copied the outermost definitions that the state now holds as copies, because their names
 *     are gone
 * @param overridden the keys of definitions that both play and a patch changed, where play's value
 *     won
 * @param retired the closures and waiting calls that run an earlier release's code
 * @param unclaimed the saved sections that nothing took. Later saves still carry them
 * @param missingMods the mods whose state is only carried, since they are absent or it did not load
 * @param missedFixups the game's fixups that ran while a mod which is now back was absent
 */
public record LoadReport(
    List<String> restored,
    List<String> defaulted,
    List<String> discarded,
    List<String> fixups,
    List<String> copied,
    List<String> overridden,
    List<String> retired,
    List<String> unclaimed,
    List<String> missingMods,
    List<String> missedFixups) {

  public LoadReport {
    restored = List.copyOf(restored);
    defaulted = List.copyOf(defaulted);
    discarded = List.copyOf(discarded);
    fixups = List.copyOf(fixups);
    copied = List.copyOf(copied);
    overridden = List.copyOf(overridden);
    retired = List.copyOf(retired);
    unclaimed = List.copyOf(unclaimed);
    missingMods = List.copyOf(missingMods);
    missedFixups = List.copyOf(missedFixups);
  }
}
