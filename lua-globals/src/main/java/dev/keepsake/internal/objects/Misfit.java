package dev.keepsake.internal.objects;

import dev.keepsake.runtime.References;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import dev.keepsake.spi.Steps;
import java.lang.reflect.InvocationTargetException;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/** Why an object cannot be saved, or cannot be made of what was saved. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final transient Problem problem;

  /** The step from the object to the value at fault, such as {@code .hull}, or empty. */
  final String step;

  Misfit(String what, String remedy) {
    this(new Problem(what, remedy), "");
  }

  Misfit(Problem problem, String step) {
    super(problem.what(), null, false, false);
    this.problem = problem;
    this.step = step;
  }

  static Misfit damaged(String what) {
    return new Misfit(what, "The save was edited or is damaged. Load another.");
  }

  /** For whatever the game's own code threw. {@code code} is such as "the constructor of Ship". */
  static Misfit of(String code, Throwable failure) {
    Throwable cause =
        failure instanceof InvocationTargetException call && call.getCause() != null
            ? call.getCause()
            : failure;
    if (cause instanceof OutOfMemoryError full) {
      throw full;
    }
    return cause instanceof Misfit misfit
        ? misfit
        : new Misfit(
            code + " failed: " + Failures.describe(cause),
            "Mend that, or replace the object in a fixup.");
  }

  Misfit at(LuaValue key) {
    return new Misfit(problem, stepTo(key) + step);
  }

  static String stepTo(LuaValue key) {
    return key.isnil()
        ? ""
        : key instanceof Userdata.Unwrapped place
            ? place.m_instance.toString()
            : Tables.isReference(key) ? "[?]" : Steps.to(key);
  }

  /** What {@link #stepTo} takes for the key or the value of an entry, whose key may be no name. */
  static LuaValue placeOf(References.Kind kind, LuaValue key, int field) {
    return Tables.isReference(key) ? new Userdata.Unwrapped(Steps.along(kind, key, field)) : key;
  }
}
