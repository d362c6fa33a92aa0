package dev.keepsake.internal.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Finds today's definition for the paths that a save recorded.
 *
 * <p>The first path is where the definition was made, and wins. If it is gone, the definition was
 * renamed or removed, and its aliases cannot tell which: they lead somewhere either way. So a save
 * also records the names that other definitions had. An alias that leads to one of those has been
 * pointed at something else.
 */
public final class Resolver {
  /**
   * A definition that was found.
   *
   * @param certain whether it is surely the one meant, even if its contents are not the same
   */
  record Match(Definition definition, boolean certain) {}

  private final DefinitionIndex today;
  private final Set<Integer> otherNames;

  public Resolver(DefinitionIndex today, Collection<Integer> otherNames) {
    this.today = today;
    this.otherNames = new HashSet<>(otherNames);
  }

  /** What a save of the {@code held} definitions must record about the others, sorted. */
  public static List<Integer> otherNames(DefinitionIndex index, Collection<Definition> held) {
    return index
        .rivals(held)
        .map(rival -> index.nameHash(rival))
        .distinct()
        .sorted(Integer::compareUnsigned)
        .toList();
  }

  static int hash(String path) {
    CRC32C crc = new CRC32C();
    crc.update(path.getBytes(UTF_8));
    return (int) crc.getValue();
  }

  DefinitionIndex today() {
    return today;
  }

  /** Returns today's definition of that Lua type, or null if it is gone. */
  public @Nullable Definition resolve(List<String> paths, int type) {
    Match match = match(paths, type);
    if (match != null && match.definition.leftover && !match.definition.permanent) {
      // A fresh start may well lack it, and would then go by the other paths.
      Match renamed = match(paths, type, each -> !each.leftover);
      match = renamed == null ? match : renamed;
    }
    return match == null ? null : match.definition;
  }

  @Nullable Match match(List<String> paths, int type) {
    return match(paths, type, each -> true);
  }

  private @Nullable Match match(List<String> paths, int type, Predicate<Definition> eligible) {
    for (int i = 0; i < paths.size(); i++) {
      DefinitionIndex.Target target = today.follow(paths.get(i));
      if (target == null
          || target.definition().value.type() != type
          || !eligible.test(target.definition())) {
        continue;
      }
      List<String> now = i == 0 ? List.of() : today.paths(target.definition());
      if (i == 0 || target.given() || (!now.isEmpty() && paths.contains(now.get(0)))) {
        return new Match(target.definition(), !target.positional());
      } else if (now.stream().allMatch(p -> paths.contains(p) || !otherNames.contains(hash(p)))) {
        return new Match(target.definition(), false);
      }
    }
    return null;
  }
}
