package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.text.PathSyntax;

/** Reads the names that reports give to variables, such as {@code <maps>.town.fishing:Spots}. */
final class Names {
  private Names() {}

  static boolean isInKeptMap(String path) {
    return path.startsWith(OwnCodecs.MAPS);
  }

  /** The variable that a path starts at, in whichever map. */
  static String variableOf(String path) {
    int start = isInKeptMap(path) ? PathSyntax.end(path, PathSyntax.end(path, 0)) : 0;
    return start == path.length()
        ? path
        : PathSyntax.first(path.substring(start, PathSyntax.end(path, start)));
  }

  /** Whether a name is a whole variable's, of the same mod as another or like it of none. */
  static boolean isSibling(String name, String variable) {
    return PathSyntax.modOf(name).equals(PathSyntax.modOf(variable))
        && PathSyntax.isIdentifier(PathSyntax.withoutMod(name));
  }
}
