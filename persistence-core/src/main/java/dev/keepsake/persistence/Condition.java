package dev.keepsake.persistence;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SavedValue;
import dev.keepsake.persistence.internal.catalog.Comparison;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A test of one variable of a save: that it exists, as in {@code Money}, or that it compares so, as
 * in {@code Gold < 0} or {@code Hero == "Ada"}. A save that lacks the variable passes no test but
 * {@code == nil}. A mod's variable has its id in front, as in {@code fishing:Score > 3}.
 */
public final class Condition implements Predicate<CatalogEntry> {
  private final String text;
  private final Comparison comparison;

  private Condition(String text) {
    this.text = text;
    this.comparison = Comparison.parse(text);
  }

  /**
   * Reads a condition.
   *
   * @throws SaveException if it is malformed
   */
  public static Condition parse(String text) {
    return new Condition(text);
  }

  /** The name of the variable that is tested. */
  public String variable() {
    return comparison.variable();
  }

  @Override
  public boolean test(CatalogEntry save) {
    Optional<CatalogEntry.Variable> found = save.contents().find(variable());
    return comparison.holds(found.isPresent() ? found.get().value() : SavedValue.Nil.NIL);
  }

  @Override
  public String toString() {
    return text;
  }
}
