package dev.keepsake.internal.definitions;

import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;

/**
 * The definitions that one game has been found to hold and to have changed. They stay held until it
 * ends, and are then put back as they were at its start. A saving thread may add to them.
 */
public final class KeptDefinitions {
  private final Set<Definition> kept = new LinkedHashSet<>();

  /**
   * What a menu, or an earlier game that did not hold them, had done to definitions by the start.
   */
  private final Map<Definition, Changes> atStart = new IdentityHashMap<>();

  /** What the game holds of mods that are absent. */
  public CarriedState carried = CarriedState.NONE;

  /** For a game that starts now. */
  public static KeptDefinitions startingNow(DefinitionIndex index) {
    KeptDefinitions game = new KeptDefinitions();
    index.written().forEach(each -> game.atStart.put(each, each.changes(Moment.NOW)));
    return game;
  }

  public synchronized void add(Definition definition) {
    kept.add(definition);
  }

  public synchronized boolean contains(Definition definition) {
    return kept.contains(definition);
  }

  public synchronized List<Definition> all() {
    return List.copyOf(kept);
  }

  /** The definitions that play had changed at a moment, and that are not among these. */
  public List<Definition> otherChanged(DefinitionIndex index, Moment moment) {
    return index.written().stream()
        .filter(each -> !contains(each) && !each.changes(moment).isEmpty())
        .toList();
  }

  /** Whether {@link #undo} would do more if more definitions were found to be held. */
  public boolean mayUndoMore(DefinitionIndex index) {
    return index.written().stream()
        .filter(each -> !contains(each))
        .anyMatch(
            each -> {
              TableImage start =
                  atStart
                      .getOrDefault(each, Changes.NONE)
                      .applyTo(Objects.requireNonNull(each.baseline));
              return !Changes.between(start, each.at(Moment.NOW), each.transientKeys(Moment.NOW))
                  .isEmpty();
            });
  }

  public void undo() {
    all().stream()
        .filter(each -> !each.lasting)
        .forEach(each -> each.become(atStart.getOrDefault(each, Changes.NONE)));
  }

  /** The same game's start, after a reload that drops the changes of all but {@code held}. */
  public KeptDefinitions carriedTo(
      DefinitionIndex today, Set<Definition> held, UnaryOperator<LuaValue> replacement) {
    KeptDefinitions game = new KeptDefinitions();
    game.carried = carried;
    atStart.forEach(
        (earlier, changes) -> {
          Definition successor = changes.isEmpty() ? null : today.successorOf(earlier);
          if (successor != null
              && (held.contains(earlier) || successor.identity() == earlier.identity())) {
            game.atStart.put(successor, changes.map(replacement));
          }
        });
    return game;
  }
}
