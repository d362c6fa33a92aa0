package dev.keepsake.tools.data;

import dev.keepsake.data.Problem;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns an error's message into a {@link Problem}, at the file and line that it names. */
final class ScriptProblems {
  /** A place stands at the start, as Lua writes it, or at the end after an error code. */
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile("(?<file>(?:[\\w-]+:)?[^:]+):(?<line>\\d{1,9}): (?<what>.*)"),
          Pattern.compile("(?<what>AES6004.*) \\((?<file>[^:]+):(?<line>\\d{1,9})\\)"));

  private static final Pattern MOD_JSON =
      Pattern.compile(
          "Cannot load the mod in (.*?): mod\\.json, line (\\d{1,9}), column (\\d{1,9}): (.*)");

  private ScriptProblems() {}

  /**
   * Lua knows the line of an error, but not its column.
   *
   * @param otherwise the file to blame if the message names none
   */
  static Problem of(String message, String otherwise) {
    String line =
        message
            .replaceAll("\\R\\s*", " ")
            .replaceFirst("^(A [^:]* raised|The mod \\S+ is left out): (\\S+:\\d+): ", "$2: $1: ");
    Matcher inJson = MOD_JSON.matcher(line);
    if (inJson.matches()) {
      return new Problem(
          inJson.group(1) + "/mod.json",
          Integer.parseInt(inJson.group(2)),
          Integer.parseInt(inJson.group(3)),
          inJson.group(4),
          true);
    }
    for (Pattern place : PLACES) {
      Matcher found = place.matcher(line);
      if (found.matches()) {
        int number = Integer.parseInt(found.group("line"));
        return new Problem(found.group("file"), number, 1, found.group("what"), true);
      }
    }
    return new Problem(otherwise, 1, 1, line, true);
  }
}
