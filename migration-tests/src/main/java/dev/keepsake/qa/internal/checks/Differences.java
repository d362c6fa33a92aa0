package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.Difference;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.objects.JavaState;
import dev.keepsake.qa.internal.play.State;
import dev.keepsake.qa.internal.play.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The Stable and Same future checks, which compare two states that should be one. */
public final class Differences {
  private static final int SHOWN = 5;
  private static final int READ = 200;
  private static final String ENCODED = "<userdata ";

  private final Version game;
  private final List<Difference> all;

  /**
   * Compares two states.
   *
   * @param ignoreSharing for a game whose caches hand out tables, which a fresh start makes anew
   */
  public Differences(State expected, State found, boolean ignoreSharing, Version game) {
    this.game = game;
    List<Difference> real = new ArrayList<>();
    boolean bytesDiffer = false;
    Boolean sameFields = null;
    Iterator<Difference> inSaves = expected.save().diff(found.save()).iterator();
    while (real.size() < READ && inSaves.hasNext()) {
      Difference difference = inSaves.next();
      Optional<String> holder = javaClassAround(difference.path(), expected.save());
      if (isInBytes(difference, holder, expected.java())) {
        bytesDiffer = true;
        continue;
      } else if (holder.isPresent() && difference.kind() != Difference.Kind.SHARING) {
        // A set of objects is saved in hash order, which a comparison of the fields sees through.
        sameFields = sameFields == null ? expected.java().isSameAs(found.java()) : sameFields;
        if (sameFields) {
          continue;
        }
      }
      if (!(ignoreSharing && difference.kind() == Difference.Kind.SHARING)
          && !isUpToTheCollector(difference, expected.save())) {
        real.add(difference);
      }
    }
    if (Boolean.TRUE.equals(sameFields)) {
      real.removeIf(each -> each.kind() == Difference.Kind.SHARING);
    }
    if (bytesDiffer) {
      expected.java().compareWith(found.java()).stream()
          .map(
              each ->
                  new Difference(Difference.Kind.CHANGED, each.path(), each.before(), each.after()))
          .filter(each -> real.stream().noneMatch(known -> known.path().equals(each.path())))
          .toList()
          .forEach(real::add);
    }
    // The random state is the least telling, so it comes last.
    real.sort(Comparator.comparing(each -> each.kind() == Difference.Kind.RANDOM_STATE));
    all = real;
  }

  /**
   * Whether a difference lies in what a codec or a section wrote. Such bytes can differ for equal
   * objects, as when a set is written in hash order, so the objects' fields are compared instead.
   */
  private static boolean isInBytes(Difference difference, Optional<String> holder, JavaState java) {
    boolean ofCodec =
        (difference.before().startsWith(ENCODED) && difference.after().startsWith(ENCODED))
            || holder.filter(name -> name.startsWith("codec ")).isPresent();
    return difference.kind() == Difference.Kind.SECTION || (ofCodec && java.seesAll());
  }

  /** The class of the innermost Java object that a path goes through. */
  private static Optional<String> javaClassAround(String path, SaveView save) {
    Optional<String> found = Optional.empty();
    for (int end = PathSyntax.end(path, 0); end < path.length(); end = PathSyntax.end(path, end)) {
      try {
        if (save.get(path.substring(0, end)) instanceof SavedValue.Table table
            && table.javaClass().isPresent()) {
          found = table.javaClass();
        }
      } catch (SaveException e) {
        // A definition's name may have several steps.
      }
    }
    return found;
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
        ? named.names().stream().anyMatch(game.declared()::isWeakMetatable)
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

  public Finding afterAbsenceOf(String mod) {
    return finding(
        Check.NOTHING_LOST,
        " does not survive turning the mod " + mod + " off and on",
        "before",
        "once it is back",
        "Look for a handler of LoadGame or SaveGameStart that clears away what is missing.");
  }

  private Finding finding(Check check, String what, String first, String second, String remedy) {
    String path = all.get(0).path();
    String variable = path.startsWith("(") ? path : Names.variableOf(path);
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
        check, variable, path + what, game.declared().placeOf(variable).orElse(""), lines, remedy);
  }
}
