package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.spi.GameProbe;
import java.util.List;

/** The Still linked check. */
public final class Links {
  private Links() {}

  /** Looks at the state of a game that has just loaded. */
  public static List<Finding> check(GameProbe probe, Version game) {
    return probe.copies().stream().map(copy -> explain(copy, game)).toList();
  }

  private static Finding explain(GameProbe.Copy copy, Version game) {
    String name = copy.name();
    String holder = copy.holder();
    String summary = holder + " comes back as a copy of the definition " + name;
    String place = game.declared().placeOf(Names.variableOf(holder)).orElse("");
    String lost = copy.lostName();
    if (lost != null) {
      return new Finding(
          Check.STILL_LINKED,
          lost,
          summary,
          place,
          List.of("The new scripts have no " + lost + ", or none that is surely the same."),
          "Give its name to what replaces it:\n  Permanent("
              + PathSyntax.asLua(lost)
              + ", ...)\nIf it is gone for good, take it out of the state in a fixup.");
    }
    String root = root(name);
    int local = root.lastIndexOf("<local ");
    String value =
        local < 0 ? root : root.substring(local + "<local ".length()).replaceFirst(">", "");
    return new Finding(
        Check.STILL_LINKED,
        root,
        summary,
        place,
        List.of(
            "The save is of format 1, and the contents have changed. So it keeps the old ones, and == no longer finds it."),
        "Let saves follow the definition:\n  Permanent("
            + PathSyntax.asLua(root)
            + ", "
            + value
            + ")");
  }

  /** The shortest start of a path below which every step is one that Permanent follows. */
  private static String root(String path) {
    int root = PathSyntax.end(path, 0);
    for (int from = root; from < path.length(); from = PathSyntax.end(path, from)) {
      if (path.charAt(from) == '<'
          || (path.charAt(from) == '[' && Character.isDigit(path.charAt(from + 1)))) {
        root = PathSyntax.end(path, from);
      }
    }
    return path.substring(0, root);
  }
}
