package dev.keepsake.persistence.internal;

import dev.keepsake.format.SaveException;
import dev.keepsake.format.SaveException.Reason;
import dev.keepsake.format.SaveHeader;
import dev.keepsake.persistence.Generation;
import dev.keepsake.persistence.SaveStore;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;

/** Words the errors that all stores have in common. */
public final class StoreErrors {
  private StoreErrors() {}

  /** Checks a slot's name, runs a step, and says what was being done if the step fails. */
  public static <T> T attempt(String verb, String slot, Supplier<T> step) {
    SlotNames.check("slot", slot);
    try {
      return step.get();
    } catch (SaveException e) {
      throw e.during(action(verb, slot));
    }
  }

  public static <T> T listing(Supplier<T> step) {
    try {
      return step.get();
    } catch (SaveException e) {
      throw e.during("Cannot list the saves");
    }
  }

  /** Returns what is wrong with a slot that failed to load, in the words of a listing. */
  public static String problem(String slot, SaveException e) {
    String action = action("load", slot) + ": ";
    return e.problem().substring(e.problem().startsWith(action) ? action.length() : 0);
  }

  /** As {@link #attempt}, for reading a generation. */
  public static <T> T loading(SaveStore store, String slot, int generation, Supplier<T> step) {
    SlotNames.check("slot", slot);
    try {
      return step.get();
    } catch (SaveException e) {
      throw explain(store, slot, generation, e);
    }
  }

  /** Adds the slot to a failure to read it and, if the save is lost, what can stand in for it. */
  public static SaveException explain(SaveStore store, String slot, int failed, SaveException e) {
    String action = action(failed == 0 ? "load" : "load generation " + failed + " of", slot);
    if (List.of(Reason.DAMAGED, Reason.FOREIGN, Reason.MISSING).contains(e.reason())) {
      try {
        for (Generation generation : store.history(slot)) {
          SaveHeader header = generation.info().header();
          if (generation.number() != failed && generation.intact() && header != null) {
            String remedy = pointTo(generation.number(), header);
            return new SaveException(e.reason(), e.problem(), remedy, e.getCause()).during(action);
          }
        }
      } catch (SaveException unlisted) {
        SaveException explained = e.during(action);
        explained.addSuppressed(unlisted);
        return explained;
      }
    }
    return e.during(action);
  }

  private static String pointTo(int generation, SaveHeader header) {
    return "The newest intact generation is "
        + generation
        + ", saved at "
        + header.time().truncatedTo(ChronoUnit.SECONDS)
        + (generation == 0 ? "." : ". Bring it back with SaveStore.restore or `keepsake restore`.");
  }

  public static SaveException missing() {
    return new SaveException(
        Reason.MISSING, "there is no such save", "List the saves to see which there are.");
  }

  private static String action(String verb, String slot) {
    return "Cannot " + verb + " \"" + slot + "\"";
  }
}
