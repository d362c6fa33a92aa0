package dev.keepsake.internal.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.spi.proto.Clues;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.SavedObjectOrBuilder;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.DefinitionIndex.NumberRule;
import dev.keepsake.spi.Lua;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Finds today's definition for what a save recorded of one.
 *
 * <p>Say a save has the paths {@code Plans.Attack} and {@code Default}, and the first is gone. If
 * {@code Default} now leads to {@code Plans.Assault}, which is new, the function was renamed. If it
 * leads to {@code Plans.Defend}, which was there already, it was pointed at something else. So a
 * save lists hashes of the names that such rivals had, and an alias that leads to one does not
 * count.
 *
 * <p>Numbers shift, so a path with one is trusted only as far as {@link Trust} says.
 */
public final class Resolver {
  /**
   * A definition that was found.
   *
   * @param certain whether it is surely the one meant, even if its contents are not the same
   * @param atHome whether the path that found it is where it was made, and no alias
   */
  record Match(Definition definition, boolean certain, boolean atHome) {}

  /** When a step that is a number is taken. Each allows what those before it do. */
  private enum Trust {
    NEVER,
    /** The source spells the number out, or it leads to the same contents or code. */
    CONFIRMED,
    /** One other number leads to the same contents or code. */
    MOVED,
    /** Nothing shows that its neighbours moved. */
    UNMOVED
  }

  private final DefinitionIndex today;
  private final Set<Integer> otherNames;
  private final boolean sameScripts;
  private final UnaryOperator<String> movedFiles;

  /** Two tables that were distinct must not both be found by number. */
  private final Set<Definition> claimed = Lua.identitySet();

  /** {@code movedFiles} rewrites a path for the files that have other names today. */
  public Resolver(
      DefinitionIndex today,
      Collection<Integer> otherNames,
      boolean sameScripts,
      UnaryOperator<String> movedFiles) {
    this.today = today;
    this.otherNames = otherNames instanceof Set<Integer> set ? set : new HashSet<>(otherNames);
    this.sameScripts = sameScripts;
    this.movedFiles = movedFiles;
  }

  /** Finds a definition of an earlier run of the scripts in a later one, as a load would. */
  static @Nullable Definition successor(Definition earlier, DefinitionIndex today) {
    boolean same = earlier.index.scriptsDigest() == today.scriptsDigest();
    UnaryOperator<String> moved = MovedFiles.of(earlier.file, today);
    Naming naming = earlier.index.naming;
    SavedObject.Builder name = naming.describe(earlier, false);
    return new Resolver(today, naming.otherNames(), same, moved).resolve(name);
  }

  static int hash(String path) {
    CRC32C crc = new CRC32C();
    crc.update(path.getBytes(UTF_8));
    return (int) crc.getValue();
  }

  DefinitionIndex today() {
    return today;
  }

  /** Returns today's definition, or null if it is gone or in doubt. */
  public @Nullable Definition resolve(SavedObjectOrBuilder saved) {
    synchronized (today) {
      Match match = new Search(saved, each -> true).best();
      if (match != null && match.definition.leftover && !match.definition.permanent) {
        // A fresh start may well lack it, and would then go by the other paths.
        match = Objects.requireNonNullElse(new Search(saved, each -> !each.leftover).best(), match);
      }
      boolean first = match != null && claimed.add(match.definition);
      return match != null && (first || match.certain || !match.definition.hasContents())
          ? match.definition
          : null;
    }
  }

  /** Finds the table that a copy was made of, which has no clues but its paths. */
  @Nullable Match match(List<String> paths) {
    synchronized (today) {
      return new Search(
              SavedObject.newBuilder().setKind(SavedObject.Kind.TABLE).addAllPaths(paths),
              each -> true)
          .best();
    }
  }

  private final class Search {
    private final SavedObjectOrBuilder saved;
    private final Predicate<Definition> eligible;
    private final List<String> paths;
    private final Map<String, Clues.NumberedStep> numbers = new HashMap<>();

    Search(SavedObjectOrBuilder saved, Predicate<Definition> eligible) {
      this.saved = saved;
      this.eligible = eligible;
      paths = saved.getPathsList().stream().map(PathSyntax::respelled).map(movedFiles).toList();
      saved
          .getClues()
          .getNumbersList()
          .forEach(step -> numbers.put(movedFiles.apply(step.getPath()), step));
    }

    @Nullable Match best() {
      if (!saved.hasClues()) {
        return first(NumberRule.AS_WRITTEN);
      }
      Match named = first(rule(Trust.NEVER));
      if (named != null && (named.atHome || isUnchanged(named.definition))) {
        return named;
      } else if (numbers.isEmpty()) {
        Match numbered = named == null ? first(NumberRule.AS_WRITTEN) : null;
        return numbered != null && (sameScripts || isUnchanged(numbered.definition))
            ? numbered
            : named;
      }
      for (Trust trust : List.of(Trust.CONFIRMED, Trust.MOVED)) {
        Match match = first(rule(trust), true);
        if (match != null) {
          return match;
        }
      }
      return named != null ? named : first(rule(Trust.UNMOVED), true);
    }

    private boolean isUnchanged(Definition definition) {
      return Fingerprints.of(definition) == saved.getClues().getDigest();
    }

    private NumberRule rule(Trust trust) {
      return (from, step, path) -> {
        Clues.NumberedStep clue = numbers.get(path);
        Edge edge = from.edges.get(step);
        if (trust == Trust.NEVER || clue == null) {
          return null;
        } else if (edge != null
            && ((clue.getSpelled() && edge.spelled())
                || Fingerprints.of(edge.target()) == clue.getDigest())) {
          return edge;
        } else if (trust == Trust.CONFIRMED) {
          return null;
        }
        Siblings siblings = Siblings.of(from, step);
        List<Edge> same = siblings.withDigest(clue.getDigest());
        if (same.size() == 1) {
          return same.get(0);
        }
        return trust == Trust.UNMOVED
                && edge != null
                && (sameScripts || !siblings.showMovement(clue, edge))
            ? edge
            : null;
      };
    }

    private @Nullable Match first(NumberRule rule) {
      return first(rule, false);
    }

    private @Nullable Match first(NumberRule rule, boolean numberedOnly) {
      for (int i = 0; i < paths.size(); i++) {
        DefinitionIndex.Target target = today.follow(paths.get(i), rule);
        if (target == null
            || !fits(target.definition())
            || (numberedOnly && today.follow(paths.get(i), rule(Trust.NEVER)) != null)) {
          continue;
        }
        Definition found = target.definition();
        boolean numbered = target.worst().compareTo(Edge.Rank.POSITION) >= 0;
        if (i == 0 || target.given() || paths.contains(found.paths().get(0))) {
          return new Match(
              found, !numbered, target.given() || (i == 0 && target.worst() != Edge.Rank.ALIAS));
        } else if (isNoRival(found)
            || (isUnchanged(found) && (numbered || !saved.getClues().getRivalsListed()))) {
          return new Match(found, false, false);
        }
      }
      return null;
    }

    private boolean fits(Definition found) {
      return Naming.kindOf(found) == saved.getKind()
          && (found.isSavedByName() || !saved.hasClues())
          && eligible.test(found);
    }

    private boolean isNoRival(Definition found) {
      return (!saved.hasClues() || saved.getClues().getRivalsListed())
          && found.paths().stream()
              .allMatch(path -> paths.contains(path) || !otherNames.contains(hash(path)));
    }
  }
}
