package dev.keepsake.qa;

import java.nio.file.Path;
import java.util.List;

/**
 * One fault, with the smallest case that shows it.
 *
 * @param summary one line
 * @param message the summary, the place, the case and the remedy, ready to print
 * @param before what was played before the save, after a new game had started
 * @param after what was played after the load
 * @param saves the files of the corpus that show this fault
 */
public record Failure(
    Check check,
    String summary,
    String message,
    List<Step> before,
    List<Step> after,
    List<Path> saves) {
  public Failure {
    before = List.copyOf(before);
    after = List.copyOf(after);
    saves = List.copyOf(saves);
  }

  @Override
  public String toString() {
    return message;
  }
}
