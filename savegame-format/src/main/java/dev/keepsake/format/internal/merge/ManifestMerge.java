package dev.keepsake.format.internal.merge;

import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.format.spi.proto.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Merges what a save has besides its values. */
final class ManifestMerge {
  private ManifestMerge() {}

  /** Returns a manifest without objects and origins, which the writer adds. */
  static Manifest.Builder merge(Manifest base, Manifest mine, Manifest theirs) {
    Map<String, Variable> before = byName(base.getVariablesList(), Variable::getName);
    Map<String, Variable> variables = byName(theirs.getVariablesList(), Variable::getName);
    for (Variable own : mine.getVariablesList()) {
      Variable old = before.getOrDefault(own.getName(), Variable.getDefaultInstance());
      variables.merge(own.getName(), own, (other, unused) -> variable(old, own, other));
    }
    Map<String, Scripts.File> files =
        byName(theirs.getScripts().getFilesList(), Scripts.File::getName);
    files.putAll(byName(mine.getScripts().getFilesList(), Scripts.File::getName));
    return mine.toBuilder()
        .clearObjects()
        .clearOrigins()
        .clearLongStringUses()
        .clearVariables()
        .addAllVariables(variables.values())
        .clearFixups()
        .addAllFixups(union(theirs.getFixupsList(), mine.getFixupsList()).toList())
        .clearOtherNames()
        .addAllOtherNames(
            union(theirs.getOtherNamesList(), mine.getOtherNamesList())
                .sorted(Integer::compareUnsigned)
                .toList())
        // No digest: the definitions may come from two releases of the scripts.
        .setScripts(
            mine.getScripts().toBuilder().clearDigest().clearFiles().addAllFiles(files.values()));
  }

  private static Variable variable(Variable base, Variable mine, Variable theirs) {
    Set<String> before = Set.copyOf(base.getRemovedFieldsList());
    Set<String> own = Set.copyOf(mine.getRemovedFieldsList());
    Set<String> other = Set.copyOf(theirs.getRemovedFieldsList());
    List<String> removed =
        union(theirs.getRemovedFieldsList(), mine.getRemovedFieldsList())
            .filter(path -> !before.contains(path) || (own.contains(path) && other.contains(path)))
            .toList();
    return mine.toBuilder().clearRemovedFields().addAllRemovedFields(removed).build();
  }

  private static <T> Map<String, T> byName(List<T> items, Function<T, String> name) {
    Map<String, T> named = new LinkedHashMap<>();
    items.forEach(item -> named.put(name.apply(item), item));
    return named;
  }

  private static <T> Stream<T> union(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct();
  }
}
