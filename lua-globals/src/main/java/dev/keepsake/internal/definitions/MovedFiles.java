package dev.keepsake.internal.definitions;

import dev.keepsake.format.text.PathSyntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Rewrites paths for the files that a patch has moved without changing them. */
public final class MovedFiles implements UnaryOperator<String> {
  private final Map<String, String> names = new HashMap<>();
  private final Map<String, String> firstSteps = new HashMap<>();

  /** Notes that the file which had that name and module is now another. */
  public void add(String name, String module, ScriptFile today) {
    names.put(name, today.name);
    firstSteps.put(ScriptFile.step(name), ScriptFile.step(today.name));
    firstSteps.put(
        ScriptFile.moduleStep(LuaValue.valueOf(module)),
        ScriptFile.moduleStep(LuaValue.valueOf(today.module)));
  }

  /** What a file is called today. */
  public String nameToday(String name) {
    return names.getOrDefault(name, name);
  }

  /** The move of one file of an earlier run, if it has moved. */
  static MovedFiles of(@Nullable ScriptFile earlier, DefinitionIndex today) {
    MovedFiles moves = new MovedFiles();
    if (earlier != null && !today.root.edges.containsKey(ScriptFile.step(earlier.name))) {
      List<ScriptFile> same =
          today.placeholders.stream()
              .map(Definition::file)
              .filter(file -> file != null && file.digest() == earlier.digest())
              .toList();
      if (same.size() == 1) {
        moves.add(earlier.name, earlier.module, same.get(0));
      }
    }
    return moves;
  }

  @Override
  public String apply(String path) {
    int end = firstSteps.isEmpty() || path.isEmpty() ? 0 : PathSyntax.end(path, 0);
    String moved = firstSteps.get(path.substring(0, end));
    return moved == null ? path : moved + path.substring(end);
  }
}
