package dev.keepsake.internal.definitions;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.luaj.vm2.TableImage;

/**
 * Tells what scripts write to definitions that already exist from what play had done to them. That
 * happens in a reload, with {@code Pool = Pool or {}}, and when play first requires a module.
 */
public final class Rebase {
  private final DefinitionIndex index;
  private final Map<Definition, TableImage> before = new IdentityHashMap<>();

  /** Make one just before the scripts run. */
  public Rebase(DefinitionIndex index) {
    this.index = index;
    index.everWritten().forEach(each -> before.put(each, each.pin()));
  }

  private Changes byScripts(Definition definition) {
    TableImage then = before.getOrDefault(definition, Objects.requireNonNull(definition.baseline));
    return Changes.between(then, definition.pin(), Set.of());
  }

  /** Once they have run, a definition's contents without play's changes. */
  public TableImage scriptContents(Definition definition) {
    return before.containsKey(definition)
        ? byScripts(definition).applyTo(Objects.requireNonNull(definition.baseline))
        : definition.pin();
  }

  /**
   * Takes what a module wrote as the scripts' own, and returns the definitions that it wrote to.
   */
  public List<Definition> absorb(ScriptFile module) {
    List<Definition> rewritten = new ArrayList<>();
    for (Definition definition : index.everWritten()) {
      if (!definition.template && !byScripts(definition).isEmpty()) {
        TableImage now = definition.pin();
        TableImage played = before.get(definition);
        TableImage contents = scriptContents(definition);
        if (played != null) {
          // Play's keys go after the module's, as they would in a loaded game.
          definition.set(
              Changes.between(contents, now, Set.of()).withoutMoves(contents).applyTo(contents));
        }
        synchronized (index) {
          definition.baseline = contents;
          definition.siblings = null;
          definition.lateWriters =
              Stream.concat(definition.lateWriters.stream(), Stream.of(module)).toList();
        }
        rewritten.add(definition);
      }
    }
    return rewritten;
  }
}
