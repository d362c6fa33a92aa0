package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.qa.internal.play.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Writes the fixups that the checks suggest. Each must also suit a save that skipped releases: one
 * that lacks the variable, or that has it under an earlier name.
 */
final class Fixups {
  static final String EACH_MAP = "ForEachMap(function(name, old)";

  private Fixups() {}

  /**
   * One line that carries a variable over to its new name, and into {@code old} for later fixups.
   */
  static String rename(String former, String variable, Version game) {
    String from = PathSyntax.withoutMod(former);
    String to = PathSyntax.withoutMod(variable);
    // An earlier fixup that assigns to the old name now leaves its result in a plain global.
    String collect =
        game.declared().onlyFixupsKnow(from)
            ? "if rawget(_G, \"%1$s\") ~= nil then old.%1$s, %1$s = %1$s, nil end ".formatted(from)
            : "";
    String carry =
        "if old.%1$s ~= nil then %2$s = old.%1$s old.%2$s = %2$s end".formatted(from, to);
    String body =
        isOfEachMap(variable, game) ? EACH_MAP + " " + collect + carry + " end)" : collect + carry;
    return head(from + "Becomes" + to, variable, game) + " " + body + " end";
  }

  /**
   * Adds a field or converts a value, and leaves alone whatever has another form than the misfit.
   */
  static String mend(Misfits.Misfit misfit, Version game) {
    String path = PathSyntax.withoutMod(misfit.pattern());
    String name =
        Arrays.stream(path.split("[^A-Za-z0-9_]+", -1))
            .filter(word -> !word.isEmpty())
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining());
    String variable = PathSyntax.withoutMod(misfit.variable());
    List<String> blocks = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    String value = misfit.isAbsent() && misfit.example() != null ? misfit.example() : "...";
    String place = "value";
    String assignment = "%1$s = %2$s old.%1$s = %1$s".formatted(variable, value);

    for (int at = variable.length(); at < path.length(); at = PathSyntax.end(path, at)) {
      String step = path.substring(at, PathSyntax.end(path, at));
      conditions.add("type(" + place + ") == \"table\"");
      if (step.equals(Shape.ITEMS)) {
        String suffix = blocks.isEmpty() ? "" : String.valueOf(blocks.size() / 2 + 1);
        String key = PathSyntax.end(path, at) == path.length() ? "key" : "_";
        blocks.add("if " + String.join(" and ", conditions) + " then");
        blocks.add("for %s, each%s in pairs(%s) do".formatted(key, suffix, place));
        conditions.clear();
        assignment = place + "[key] = " + value;
        place = "each" + suffix;
      } else if (step.equals(PathSyntax.METATABLE)) {
        assignment = "setmetatable(" + place + ", " + value + ")";
        place = "getmetatable(" + place + ")";
      } else {
        place += step;
        assignment = place + " = " + value;
      }
    }
    conditions.add(stillMisfits(place, misfit.found()));
    blocks.add("if " + String.join(" and ", conditions) + " then");
    String body = "local value = %1$s or old.%1$s\n".formatted(variable) + nest(blocks, assignment);
    if (isOfEachMap(misfit.variable(), game)) {
      body = EACH_MAP + "\n" + body.indent(2) + "end)";
    }
    return head((misfit.isAbsent() ? "Add" : "Convert") + name, misfit.variable(), game)
        + "\n"
        + body.indent(2)
        + "end";
  }

  private static boolean isOfEachMap(String variable, Version game) {
    return game.keepsMaps() && game.declared().has(variable, Lifetime.MAP);
  }

  private static String stillMisfits(String place, SavedValue found) {
    String type = Shape.typeOf(found).equals(Shape.DATA) ? "table" : found.type();
    return found == SavedValue.Nil.NIL
        ? place + " == nil"
        : "type(" + place + ") == \"" + type + "\"";
  }

  private static String nest(List<String> blocks, String statement) {
    return blocks.isEmpty()
        ? statement
        : blocks.get(0)
            + "\n"
            + nest(blocks.subList(1, blocks.size()), statement).indent(2)
            + "end";
  }

  /** A save never runs two fixups of one name, so a name that the game has gets a number. */
  private static String head(String name, String variable, Version game) {
    boolean ofProfile = game.declared().has(variable, Lifetime.PROFILE);
    Predicate<String> taken =
        ofProfile ? game.declared().profileFixups()::containsKey : game.declared()::hasFixup;
    String unused = name;
    for (int number = 2;
        taken.test(PathSyntax.inMod(PathSyntax.modOf(variable), unused));
        number++) {
      unused = name + number;
    }
    return (ofProfile ? "function ProfileFixups." : "function SavegameFixups.") + unused + "(old)";
  }
}
