package dev.keepsake.qa.internal.checks;

import dev.keepsake.format.SaveView;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.LoadReport;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.spi.GameProbe;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Nothing lost check. */
public final class Discards {
  /** How much of two tables' insides must agree for them to have the same shape. */
  private static final double ALIKE = 0.5;

  /** The likeness of a value that has only been false, which matches any shape. */
  private static final double UNKNOWN = 0.1;

  private final Version game;
  private final @Nullable Version oldGame;
  private final Shapes shapes;
  private final Set<String> allowed;

  public Discards(Version game, @Nullable Version oldGame, Shapes shapes, Set<String> allowed) {
    this.game = game;
    this.oldGame = oldGame;
    this.shapes = shapes;
    this.allowed = allowed;
  }

  public List<Finding> check(GameProbe.Loaded load, SaveView saved) {
    LoadReport report = load.report();
    return Stream.concat(
            report.discarded().stream()
                .filter(key -> !load.readByFixups().contains(key) && !allowed.contains(key))
                .filter(key -> !(Names.isInKeptMap(key) && allowed.contains(Names.variableOf(key))))
                .map(
                    key ->
                        isJavaField(key, saved)
                            ? explainField(key, report)
                            : explain(key, report.defaulted(), saved)),
            report.unclaimed().stream()
                .filter(name -> !allowed.contains(name))
                .map(name -> explainSection(name, report)))
        .toList();
  }

  /**
   * Checks an earlier profile. It keeps what today's scripts do not declare, but the player no
   * longer has that.
   */
  public List<Finding> checkProfile(SaveView saved) {
    List<String> names = saved.variables().stream().map(SaveView.Variable::name).toList();
    List<String> fresh =
        game.declared().variables().stream()
            .filter(name -> game.declared().has(name, Lifetime.PROFILE) && !names.contains(name))
            .sorted()
            .toList();
    return names.stream()
        .filter(name -> !game.declared().has(name, Lifetime.PROFILE) && !allowed.contains(name))
        .filter(
            name ->
                PathSyntax.modOf(name).isEmpty()
                    || game.declared().mods().containsKey(PathSyntax.modOf(name)))
        .filter(name -> !isNamedByAProfileFixup(name))
        .map(name -> explain(name, fresh, saved))
        .toList();
  }

  /**
   * Whether a fixup of the profile mentions a variable. It need not have run in this load: one that
   * ran earlier has left the former variable in the profile.
   */
  private boolean isNamedByAProfileFixup(String variable) {
    return game.declared().profileFixups().entrySet().stream()
        .anyMatch(
            fixup ->
                PathSyntax.modOf(fixup.getKey()).equals(PathSyntax.modOf(variable))
                    && fixup.getValue().contains(PathSyntax.withoutMod(variable)));
  }

  /**
   * Whether a discarded key is a Java class's field, and not a variable or a definition that play
   * had changed.
   */
  private static boolean isJavaField(String key, SaveView saved) {
    return PathSyntax.end(key, 0) < key.length()
        && !Names.isInKeptMap(key)
        && saved.variables().stream().noneMatch(each -> each.name().equals(key))
        && saved.changes().stream().noneMatch(each -> each.path().startsWith(key));
  }

  private static Finding explainField(String key, LoadReport report) {
    int dot = key.lastIndexOf('.') + 1;
    Optional<String> heir = heirOf(key, key.substring(0, dot), report);
    return new Finding(
        Check.NOTHING_LOST,
        key,
        "the Java field " + key + " is discarded",
        "",
        heir.map(name -> "It was probably renamed to " + name + ", which is new.").stream()
            .toList(),
        "If it was renamed, put @JsonAlias(\"%s\") on %s, or have the mapping read both names.\nIf it is meant to go, allow it with --allow-discard %s."
            .formatted(key.substring(dot), heir.orElse("the new field"), key));
  }

  private static Finding explainSection(String name, LoadReport report) {
    String key = PathSyntax.part("section", name);
    return new Finding(
        Check.NOTHING_LOST,
        key,
        "the new game has no section \"" + name + "\"",
        "",
        heirOf(key, "<section ", report)
            .map(heir -> "It was probably renamed to " + heir + ", which the save lacks.")
            .stream()
            .toList(),
        "Register it as \"%1$s\" again: saves hold a section's name.\nIf it is meant to go, allow it with --allow-discard %1$s."
            .formatted(name));
  }

  /**
   * Guesses a key's new name: of the defaulted names that begin with {@code start}, the one most
   * like the key.
   */
  private static Optional<String> heirOf(String key, String start, LoadReport report) {
    return report.defaulted().stream()
        .filter(name -> !start.isEmpty() && name.startsWith(start))
        .max(Comparator.comparingInt(name -> sharedLetters(key, name)));
  }

  private Finding explain(String path, List<String> fresh, SaveView saved) {
    String key = Names.isInKeptMap(path) ? Names.variableOf(path) : path;
    String read =
        "Read old."
            + PathSyntax.withoutMod(key)
            + (saved.isProfile()
                ? " in a function of ProfileFixups"
                : Names.isInKeptMap(path) ? " in a fixup, inside ForEachMap" : " in a fixup");
    String place =
        oldGame == null
            ? ""
            : oldGame.declared().placeOf(key).map(each -> each + ", in the old game").orElse("");
    String drop = "allow it with --allow-discard " + key + ".";
    String summary =
        saved.isProfile()
            ? "the profile's " + key + " is no longer a ProfileVar, and no fixup reads it"
            : path + " is discarded, and no fixup reads it";
    Optional<String> declared = game.declared().placeOf(key);
    if (declared.isPresent()) {
      return new Finding(
          Check.NOTHING_LOST,
          key,
          summary,
          declared.get(),
          List.of(
              saved.isProfile()
                      || game.declared().has(key, Lifetime.PROFILE)
                      || Names.isInKeptMap(path)
                  ? "It is still declared, but is now excluded, or has another lifetime."
                  : "It is still declared, but is now excluded, or belongs to a map and the save has none."),
          read + ", or " + drop);
    }
    List<Shape> witnesses = shapes.witnesses(saved);
    Optional<String> heir =
        fresh.stream()
            .filter(name -> Names.isSibling(name, key) && likeness(key, witnesses, name) > 0)
            .max(
                Comparator.<String>comparingDouble(name -> likeness(key, witnesses, name))
                    .thenComparingInt(name -> sharedLetters(key, name)));
    if (heir.isEmpty()) {
      return new Finding(Check.NOTHING_LOST, key, summary, place, List.of(), read + ", or " + drop);
    }
    String name = heir.get();
    String detail =
        "It was probably renamed to "
            + name
            + game.declared().placeOf(name).map(each -> " (" + each + ")").orElse("")
            + ", which is new and has the same shape.";
    return new Finding(
        Check.NOTHING_LOST,
        key,
        summary,
        place,
        List.of(detail),
        "Carry it over:\n  " + Fixups.rename(key, name, game) + "\nIf it is meant to go, " + drop);
  }

  /** How alike the shapes of a discarded key and a new variable are, from 0 to 1. */
  private double likeness(String key, List<Shape> witnesses, String name) {
    Set<String> types = new HashSet<>();
    Set<String> inside = new HashSet<>();
    for (Shape witness : witnesses) {
      types.addAll(witness.typesAt(key));
      inside.addAll(witness.inside(key));
    }
    Set<String> newTypes = shapes.today.typesAt(name);
    Set<String> newInside = shapes.today.inside(name);
    if (types.isEmpty() || newTypes.isEmpty()) {
      return types.equals(newTypes) ? ALIKE : UNKNOWN;
    } else if (Collections.disjoint(types, newTypes)) {
      return 0;
    } else if (inside.isEmpty() || newInside.isEmpty()) {
      return inside.equals(newInside) ? 1 : 2 * UNKNOWN;
    }
    double shared = inside.stream().filter(newInside::contains).count();
    return shared / Math.min(inside.size(), newInside.size()) < ALIKE
        ? 0
        : shared / Math.max(inside.size(), newInside.size());
  }

  /** How many pairs of letters two names share. */
  private static int sharedLetters(String a, String b) {
    String first = a.toLowerCase(Locale.ROOT);
    String second = b.toLowerCase(Locale.ROOT);
    return (int)
        IntStream.range(1, first.length())
            .filter(end -> second.contains(first.substring(end - 1, end + 1)))
            .count();
  }
}
