package dev.keepsake.format.spi.merge;

import dev.keepsake.format.Difference;
import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveFile;
import dev.keepsake.format.SaveLimits;
import dev.keepsake.format.SaveView;
import dev.keepsake.format.SavedValue;
import dev.keepsake.format.internal.merge.GraphMerge;
import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.proto.Variable;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Applies what one copy of a game changed to the profile that all its copies share. */
public final class ProfileMerge {
  private ProfileMerge() {}

  /**
   * Returns {@code theirs} with the changes that lead from {@code base} to {@code mine}. That is
   * {@code theirs} itself if they change nothing in it, and otherwise has the header of {@code
   * mine}. The rules are in docs/slots.md.
   *
   * @throws SaveException if one of the three is malformed, or the result is too large
   */
  public static SaveFile merge(SaveFile base, SaveFile mine, SaveFile theirs, SaveLimits limits) {
    SaveView stored = SaveView.of(theirs, limits);
    SaveView own = SaveView.of(mine, limits);
    if (base.summary().checksum().equals(theirs.summary().checksum()) && covers(own, stored)) {
      return sameState(own, stored, limits) ? theirs : mine;
    }
    SaveFile merged = GraphMerge.merge(base, mine, theirs, limits);
    SaveView result = SaveView.of(merged, limits);
    if (sameState(result, stored, limits)) {
      return theirs;
    }
    return sameState(result, own, limits) ? mine : merged;
  }

  /** Whether the first has every variable and fixup of the second. */
  private static boolean covers(SaveView first, SaveView second) {
    return variables(first).containsAll(variables(second))
        && Set.copyOf(first.fixups()).containsAll(second.fixups());
  }

  private static Set<SavedValue> variables(SaveView view) {
    return view.entries().stream().map(SaveView.Entry::key).collect(Collectors.toSet());
  }

  private static boolean sameState(SaveView a, SaveView b, SaveLimits limits) {
    return a.diff(b).allMatch(difference -> difference.kind() == Difference.Kind.RANDOM_STATE)
        && removedFields(a, limits).equals(removedFields(b, limits));
  }

  private static Map<String, Set<String>> removedFields(SaveView view, SaveLimits limits) {
    return new BodyReader(view.file(), limits)
        .manifest().getVariablesList().stream()
            .collect(
                Collectors.toMap(
                    Variable::getName, each -> Set.copyOf(each.getRemovedFieldsList())));
  }
}
