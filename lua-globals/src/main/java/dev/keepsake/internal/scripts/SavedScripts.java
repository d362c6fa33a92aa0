package dev.keepsake.internal.scripts;

import dev.keepsake.format.spi.proto.Scripts;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.definitions.MovedFiles;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.runtime.Bytecode;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares the scripts that made a save with today's, and runs the modules that the save needs. */
public final class SavedScripts {
  /**
   * How today's scripts stand to a save's.
   *
   * @param same whether the code and the data assets are all as they were
   */
  public record Match(boolean same, MovedFiles moved) {}

  private final ScriptRunner scripts;

  /** By name, the files that have run or that a {@code require} spells out. Found on first use. */
  private @Nullable Map<String, ScriptFile> requirable;

  public SavedScripts(ScriptRunner scripts) {
    this.scripts = scripts;
  }

  /**
   * Requires the save's files that have not run. A save cannot run one that the scripts never name.
   */
  public Match prepare(Scripts saved, long digestToday, Predicate<String> absentMods) {
    boolean same = saved.getDigest() == digestToday;
    MovedFiles moved = new MovedFiles();
    Set<String> savedNames =
        saved.getFilesList().stream().map(Scripts.File::getName).collect(Collectors.toSet());
    Map<String, ScriptFile> ran = new HashMap<>();
    scripts.files().forEach(file -> ran.put(file.name, file));
    for (Scripts.File file : saved.getFilesList()) {
      if (absentMods.test(PathSyntax.modOf(file.getName()))) {
        same = false;
        continue;
      }
      ScriptFile today =
          ran.containsKey(file.getName())
              ? ran.get(file.getName())
              : requirable().get(file.getName());
      if (today == null) {
        List<ScriptFile> twins =
            requirable().values().stream()
                .filter(
                    each ->
                        each.digest() == file.getDigest()
                            && PathSyntax.modOf(each.name).equals(PathSyntax.modOf(file.getName()))
                            && !savedNames.contains(each.name))
                .toList();
        if (twins.size() == 1) {
          today = twins.get(0);
          moved.add(file.getName(), file.getModule(), today);
        }
      }
      if (today != null && !ran.containsKey(today.name)) {
        scripts.require(today.module);
      }
      same &= today != null && today.digest() == file.getDigest();
    }
    return new Match(same, moved);
  }

  /** Whether a fresh start could find its way to this file. */
  public boolean isSpelledOut(ScriptFile file) {
    return spelledOut(scripts.files().stream().filter(each -> !each.late).toList())
        .containsKey(file.name);
  }

  /**
   * By name, the files that have run, and those that a {@code require} in any of them spells out.
   */
  public Map<String, ScriptFile> requirable() {
    if (requirable == null) {
      requirable = spelledOut(scripts.files());
    }
    return requirable;
  }

  private Map<String, ScriptFile> spelledOut(Collection<ScriptFile> starts) {
    Map<String, ScriptFile> found = new LinkedHashMap<>();
    Set<String> modules = new HashSet<>();
    Map<String, ScriptFile> ran = new HashMap<>();
    scripts.files().forEach(file -> ran.put(file.module, file));
    Deque<ScriptFile> queue = new ArrayDeque<>(starts);
    while (!queue.isEmpty()) {
      ScriptFile file = queue.remove();
      if (found.putIfAbsent(file.name, file) == null) {
        for (String required : Bytecode.requiredModules(file.code)) {
          String module = scripts.moduleFor(file.mod, required);
          if (modules.add(module)) {
            Optional.ofNullable(ran.get(module))
                .or(() -> scripts.peek(module))
                .ifPresent(queue::add);
          }
        }
      }
    }
    return found;
  }
}
