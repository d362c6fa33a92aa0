package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.Difference;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The Stable and Same future checks, which compare two states that should be one. */
public final class Differences {
  private static final int SHOWN = 5;
  private static final int READ = 200;

  private final Version game;
  private final List<Difference> all;

  /**
   * Compares two states.
   *
   * @param ignoreSharing for a game whose caches hand out tables, which a fresh start makes anew
   */
  public Differences(SaveView expected, SaveView found, boolean ignoreSharing, Version game) {
    this.game = game;
    // The random state is the least telling, so it comes last.
    all =
        expected
            .diff(found)
            .filter(each -> !ignoreSharing || each.kind() != Difference.Kind.SHARING)
            .filter(each -> !isUpToTheCollector(each, expected))
            .limit(READ)
            .sorted(Comparator.comparing(each -> each.kind() == Difference.Kind.RANDOM_STATE))
            .toList();
  }

  /** The order and length of a weak table depend on when its dead entries went. */
  private boolean isUpToTheCollector(Difference difference, SaveView save) {
    if (difference.kind() != Difference.Kind.KEY_ORDER
        && difference.kind() != Difference.Kind.LENGTH) {
      return false;
    }
    SavedValue metatable;
    try {
      metatable = save.get(difference.path() + PathSyntax.METATABLE);
    } catch (SaveException noMetatable) {
      return false;
    }
    return metatable instanceof SavedValue.External named
        ? named.names().stream().anyMatch(game::isWeakMetatable)
        : metatable instanceof SavedValue.Table table
            && table.get(SavedValue.Text.of("__mode")) != SavedValue.Nil.NIL;
  }

  public boolean any() {
    return !all.isEmpty();
  }

  public Finding unstable() {
    return finding(
        Check.STABLE,
        " changes with each save and load",
        "after one load",
        "after the next",
        "Look at the handlers of LoadGame and SaveGameStart. What must happen once belongs in a fixup.");
  }

  public Finding otherFuture() {
    return finding(
        Check.SAME_FUTURE,
        " turns out differently after a save and a load",
        "without them",
        "with them",
        "Play depends on something that the save lacks, or a handler of the save or the load changes the state.\nDeclare the first with GameVar or MapVar, or move the second to a fixup.");
  }

  private Finding finding(Check check, String what, String first, String second, String remedy) {
    String path = all.get(0).path();
    String variable = path.startsWith("(") ? path : path.substring(0, PathSyntax.end(path, 0));
    List<String> lines = new ArrayList<>();
    all.stream()
        .limit(SHOWN)
        .forEach(
            each ->
                lines.add(
                    each.path()
                        + ": "
                        + each.before()
                        + " "
                        + first
                        + ", "
                        + each.after()
                        + " "
                        + second));
    if (all.size() > SHOWN) {
      lines.add("There are more differences.");
    }
    return new Finding(
        check, variable, path + what, game.placeOf(variable).orElse(""), lines, remedy);
  }
}
