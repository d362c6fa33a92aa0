package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.objects.JavaState;
import dev.keepsake.qa.internal.play.State;
import dev.keepsake.qa.internal.play.Version;
import java.util.List;

/** The part of Forgotten state that finds a codec, a mapping or a section that loses a field. */
public final class JavaFields {
  private JavaFields() {}

  /** Compares a game that was saved with the one that has loaded that save. */
  public static List<Finding> check(State saved, State loaded, Version game) {
    return saved.java().compareWith(loaded.java()).stream()
        .map(each -> explain(each, game))
        .toList();
  }

  private static Finding explain(JavaState.Mismatch mismatch, Version game) {
    String field = mismatch.field();
    String path = mismatch.path();
    String variable = path.substring(0, PathSyntax.end(path, 0));
    String remedy;
    if (variable.startsWith("<section ")) {
      remedy = "Have the section restore all that it saves, and parse it in the order of save.";
    } else if (!mismatch.swappedWith().isEmpty()) {
      remedy = "Have the codec or the mapping read the fields as it writes them.";
    } else {
      remedy =
          "Have the codec or the mapping save it, and no handler of LoadGame change it."
              + "\nIf it need not be saved, make it transient, or allow that with --allow-discard "
              + field
              + ".";
    }
    return new Finding(
        Check.FORGOTTEN_STATE,
        field,
        mismatch.swappedWith().isEmpty()
            ? "a load does not bring back " + field
            : "a load swaps " + field + " and " + mismatch.swappedWith(),
        game.declared().placeOf(variable).orElse(""),
        List.of(
            "%s is %s when the game is saved, and %s after the load."
                .formatted(path, mismatch.before(), mismatch.after())),
        remedy);
  }
}
