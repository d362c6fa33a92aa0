package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The Shape check, and the shapes that a run has learned. */
public final class Shapes {
  /** Of states that today's game made itself. */
  public final Shape today = new Shape();

  /** Of states that the old game made. */
  public final Shape old = new Shape();

  private final NavigableMap<Long, Shape> shipped = new TreeMap<>();
  private final Version game;
  private final @Nullable Version oldGame;

  public Shapes(Version game, @Nullable Version oldGame) {
    this.game = game;
    this.oldGame = oldGame;
  }

  /** Learns from a save of the corpus. With no {@code SavegameVersion}, it could be of any age. */
  public void learnShipped(SaveView save) {
    long version = save.file().header().savegameVersion();
    if (version > 0) {
      shipped.computeIfAbsent(version, unused -> new Shape()).learn(save);
    }
  }

  /**
   * Checks a state.
   *
   * @param saved as the save has it
   * @param loaded after the fixups
   * @param replayed whether {@link #today} has learned from the very play that made the save
   */
  public List<Finding> check(SaveView saved, SaveView loaded, boolean replayed) {
    List<Misfits.Misfit> misfits = new ArrayList<>(Misfits.of(loaded, today));
    Shape current = shipped.get(game.declared().version());
    if (current != null && saved.file().header().savegameVersion() < game.declared().version()) {
      // Today's saves speak only for the places that play has not reached.
      Misfits.of(loaded, current).stream()
          .filter(
              each ->
                  each.isAbsent()
                      ? today.inside(each.holder()).isEmpty()
                      : today.typesAt(each.pattern()).isEmpty())
          .filter(each -> !wasAlreadySo(each, witnesses(saved)))
          .forEach(misfits::add);
    }
    if (misfits.isEmpty()) {
      return List.of();
    }
    Set<String> removed = removedInPlay(saved, game.declared().limits());
    List<Shape> witnesses = replayed ? List.of() : witnesses(saved);
    return misfits.stream()
        .filter(each -> !removed.contains(each.path()) && !wasAlreadySo(each, witnesses))
        .map(each -> explain(each, saved))
        .toList();
  }

  /**
   * The shapes that are known for the version that made a save: that of the save itself, of the
   * shipped saves of that version, and of the old game if it is that version.
   */
  List<Shape> witnesses(SaveView saved) {
    long version = saved.file().header().savegameVersion();
    List<Shape> witnesses = new ArrayList<>(List.of(new Shape().learn(saved)));
    Optional.ofNullable(shipped.get(version)).ifPresent(witnesses::add);
    if (oldGame != null && oldGame.declared().version() == version) {
      witnesses.add(old);
    }
    return witnesses;
  }

  /**
   * Players reach states that generated play does not. If the version that made a save also had the
   * field, or the type, then the field is optional or the place takes both types.
   */
  private static boolean wasAlreadySo(Misfits.Misfit misfit, List<Shape> witnesses) {
    return witnesses.stream()
        .anyMatch(
            shape ->
                misfit.isAbsent()
                    ? shape.has(misfit.pattern())
                    : !Collections.disjoint(shape.typesAt(misfit.pattern()), misfit.types()));
  }

  private static Set<String> removedInPlay(SaveView saved, SaveLimits limits) {
    Set<String> removed =
        new BodyReader(saved.file(), limits)
            .manifest().getVariablesList().stream()
                .flatMap(
                    variable ->
                        variable.getRemovedFieldsList().stream()
                            .map(field -> variable.getName() + field))
                .collect(Collectors.toCollection(HashSet::new));
    saved
        .keptVariables()
        .forEach(each -> each.removedFields().forEach(field -> removed.add(each.path() + field)));
    return removed;
  }

  private Finding explain(Misfits.Misfit misfit, SaveView saved) {
    String types = "a " + String.join(" or a ", misfit.types());
    String summary;
    if (!misfit.isAbsent()) {
      summary =
          misfit.path()
              + " is a "
              + Shape.typeOf(misfit.found())
              + (misfit.found() instanceof SavedValue.Table ? "" : " (" + misfit.found() + ")")
              + ", but the new scripts make it "
              + types;
    } else if (misfit.step().equals(PathSyntax.METATABLE)) {
      summary =
          misfit.path().replace(PathSyntax.METATABLE, "")
              + " has no metatable, but the new scripts always give it one";
    } else {
      summary = misfit.path() + " is missing, but the new scripts always make it " + types;
    }
    return new Finding(
        Check.SHAPE,
        misfit.cause(),
        summary,
        game.declared().placeOf(misfit.variable()).orElse(""),
        List.of(),
        remedy(misfit, saved));
  }

  private String remedy(Misfits.Misfit misfit, SaveView saved) {
    if (misfit.inJava()) {
      return misfit.isAbsent()
          ? "Set it in a fixup. If it is a new Java field, an initial value where it is declared will do."
          : "Convert it in a fixup.";
    }
    String fixup = "\n" + Fixups.mend(misfit, game).indent(2).stripTrailing();
    if (!misfit.isAbsent()) {
      return "Convert it in a fixup:" + fixup;
    }
    // Fields does not reach a table that a fixup brought from another name.
    boolean record =
        !misfit.pattern().contains(Shape.ITEMS)
            && misfit.step().startsWith(".")
            && Shape.rootsOf(saved).stream()
                .anyMatch(each -> each.name().equals(misfit.variable()));
    return (record
            ? "If "
                + misfit.holder()
                + " is declared as a table, mark that table with Fields{...}. Or add"
            : "Add")
        + " it in a fixup:"
        + fixup;
  }
}
