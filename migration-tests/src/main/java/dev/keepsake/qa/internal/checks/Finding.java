package dev.keepsake.qa.internal.checks;

import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Trouble;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A fault, as one trial showed it.
 *
 * @param cause the same in every trial that shows this fault
 * @param place the file and line to look at, or empty
 * @param details lines that explain it
 * @param remedy what would mend it, or empty
 */
public record Finding(
    Check check, String cause, String summary, String place, List<String> details, String remedy) {
  private static final Pattern PLACE = Pattern.compile("[^\\s(]+\\.lua:\\d+");

  /** A Java field that does not load is one fault, whichever object shows it. */
  private static final Pattern PATH_TO_FIELD =
      Pattern.compile("^(Cannot load: )?\\S+(?=\\.\\w+: the (save has|class|enum) )");

  /**
   * For a script's trouble.
   *
   * @param error its text, or a part, whose first line says what is wrong and the others what to do
   */
  public static Finding of(Check check, String summary, Trouble trouble, String error) {
    String problem = error.lines().findFirst().orElse("");
    String remedy = error.lines().skip(1).collect(Collectors.joining("\n"));
    String place = placeIn(error);
    if (trouble.stopped() && remedy.isEmpty()) {
      return new Finding(
          check,
          summary,
          summary,
          place,
          List.of("It ran too long, and was stopped."),
          "Look for an endless loop.");
    }
    String cause =
        place.isEmpty()
            ? summary
                + PATH_TO_FIELD
                    .matcher(problem)
                    .replaceFirst("")
                    .replaceFirst(", which .* needs", "")
                    .replaceAll("\\d+", "")
            : place;
    String what =
        (place.isEmpty() ? problem : problem.replace(place + ": ", ""))
            .replaceFirst("^Cannot (load:|save:?) ", "")
            .replaceFirst("^A handler", "a handler")
            .replaceFirst("\\.$", "");
    return new Finding(check, cause, summary + ": " + what, place, List.of(), remedy);
  }

  /**
   * Where an error was raised, as {@code file:line}, or empty. That is the last place in its first
   * line, which may begin with where a fixup or an initializer is defined.
   */
  public static String placeIn(String error) {
    return PLACE
        .matcher(error.lines().findFirst().orElse(""))
        .results()
        .reduce((first, last) -> last)
        .map(found -> found.group())
        .orElse("");
  }

  /** Whether a place is in the file of this name. Its file is compared whole, not as a suffix. */
  public static boolean isIn(String place, String file) {
    return place.replaceFirst("\\d+$", "1").equals(placeIn(file + ":1"));
  }

  public Finding with(String detail) {
    List<String> more = new ArrayList<>(details);
    more.add(detail);
    return new Finding(check, cause, summary, place, more, remedy);
  }

  /** Gives it a place and a remedy, where it has none. */
  public Finding orElse(String otherPlace, String otherRemedy) {
    return new Finding(
        check,
        cause,
        summary,
        place.isEmpty() ? otherPlace : place,
        details,
        remedy.isEmpty() ? otherRemedy : remedy);
  }

  public String key() {
    return check + " " + cause;
  }
}
