package dev.keepsake.spi;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.SaveException;
import dev.keepsake.runtime.Vm;
import java.util.List;
import java.util.function.Supplier;
import org.luaj.vm2.LuaError;

/** Turns what a script, a codec or a store threw into one message with no Java trace. */
public final class Failures {
  /** One thing wrong, as a clause, and a sentence that says what to do. */
  public record Problem(String what, String remedy) {}

  private Failures() {}

  public static String describe(Throwable failure) {
    if (failure instanceof LuaError error) {
      return Vm.message(error);
    } else if (failure instanceof OutOfMemoryError) {
      return "Java ran out of memory.\nGive it more with -Xmx.";
    }
    String message = failure.getMessage();
    return message != null && failure.getClass().getName().startsWith("dev.keepsake.")
        ? message
        : failure.toString();
  }

  /** Runs a step. If it throws, the message starts with {@code action}, as in "Cannot load". */
  public static <T> T during(String action, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException | OutOfMemoryError e) {
      throw of(action, e);
    }
  }

  public static KeepsakeException of(String action, Throwable failure) {
    Throwable cause =
        failure instanceof KeepsakeException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    // A store's message already names the slot and what was being done to it.
    boolean whole = failure instanceof SaveException e && e.problem().startsWith("Cannot ");
    return new KeepsakeException((whole ? "" : action + ": ") + describe(failure), cause);
  }

  /** For a script's function that raised, such as "the fixup Gold (defined at main.lua:3)". */
  public static KeepsakeException raised(String function, RuntimeException failure) {
    return new KeepsakeException(function + " raised: " + describe(failure), failure);
  }

  /** Lists problems, each with its remedy below it and with one of the two prefixes before it. */
  public static String list(List<Problem> problems, String first, String later) {
    StringBuilder text = new StringBuilder();
    for (Problem problem : problems) {
      text.append(text.isEmpty() ? first : "\n" + later);
      text.append(problem.what).append(".\n").append(problem.remedy);
    }
    return text.toString();
  }
}
