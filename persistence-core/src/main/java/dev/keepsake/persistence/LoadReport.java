package dev.keepsake.persistence;

import java.util.List;

/**
 * What a load or a reload did, by name.
 *
 * @param restored variables that took their saved values
 * @param defaulted variables, and fields such as {@code Options.subtitles}, that were initialized
 * @param discarded saved keys that no variable took, and definitions that play had changed and the
 *     scripts no longer have
 * @param fixups the fixups that ran, in order
 * @param copied the outermost definitions that the state now holds as copies, because their names
 *     are gone
 * @param overridden the keys of definitions that both play and a patch changed, where play's value
 *     won
 * @param retired the closures and waiting calls that run an earlier release's code
 */
public record LoadReport(
    List<String> restored,
    List<String> defaulted,
    List<String> discarded,
    List<String> fixups,
    List<String> copied,
    List<String> overridden,
    List<String> retired) {

  public LoadReport {
    restored = List.copyOf(restored);
    defaulted = List.copyOf(defaulted);
    discarded = List.copyOf(discarded);
    fixups = List.copyOf(fixups);
    copied = List.copyOf(copied);
    overridden = List.copyOf(overridden);
    retired = List.copyOf(retired);
  }
}
