package dev.keepsake.persistence;

import java.util.List;

/**
 * What a load or a reload did, by name.
 *
 * @param restored variables that took their saved values
 * @param defaulted variables, and fields such as {@code Options.subtitles}, that were initialized
 * @param discarded saved keys that no variable took
 * @param fixups the fixups that ran, in order
 * @param copied the outermost definitions that the state now holds as copies, because today's have
 *     other contents or are gone
 */
public record LoadReport(
    List<String> restored,
    List<String> defaulted,
    List<String> discarded,
    List<String> fixups,
    List<String> copied) {

  public LoadReport {
    restored = List.copyOf(restored);
    defaulted = List.copyOf(defaulted);
    discarded = List.copyOf(discarded);
    fixups = List.copyOf(fixups);
    copied = List.copyOf(copied);
  }
}
