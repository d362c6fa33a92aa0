package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.SavedObjectOrBuilder;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Failures.Problem;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Varargs;

/**
 * Stands in for a saved value that today's game cannot supply, so that fixups can run. It is an
 * empty table, since it may be a metatable. A load fails if its state holds any after the fixups,
 * other than an absent mod's.
 */
public final class Missing extends LuaTable {
  /** For a coroutine, what {@code ThreadFrames} gives. */
  public LuaTable frames = new LuaTable();

  /** The mod that it is from, or empty. */
  public String mod = "";

  /** For an absent mod's class, what gives the table that its objects find their methods in. */
  @Nullable Supplier<LuaValue> methods;

  /** A scheduler's note on a thread, which may be only a stand-in. */
  public interface Holder {
    @Nullable Missing standIn();
  }

  private final String name;
  private final String what;
  private final Supplier<String> remedy;

  // For a Java object: the path from it to what is at fault, and its saved fields.
  private @Nullable Supplier<String> inside;
  private UnaryOperator<LuaValue> saved = key -> NIL;

  /**
   * Makes a stand-in.
   *
   * @param name what {@code IsMissing} gives
   * @param what a clause that says what is lacking
   */
  public Missing(String name, String what, Supplier<String> remedy) {
    this.name = name;
    this.what = what;
    this.remedy = remedy;
    Tables.tag(this);
    Tables.setReadOnly(this, key -> what + ".\n" + remedy.get());
  }

  /** For a Java object that cannot be made. A fixup can read its saved fields. */
  public static Missing object(
      String name, Problem problem, Supplier<String> inside, UnaryOperator<LuaValue> fields) {
    Missing missing = new Missing(name, problem.what(), problem::remedy);
    missing.inside = inside;
    missing.saved = fields;
    return missing;
  }

  /** For a definition that the scripts no longer have. */
  public static Missing definition(SavedObjectOrBuilder saved, DefinitionIndex today) {
    if (saved.getPathsCount() == 0) {
      return new Missing(
          "?",
          "the scripts no longer have a table with a value in it that no save can hold",
          () -> "Bring the table back, or replace the value in a fixup.");
    }
    String name = PathSyntax.respelled(PathSyntax.display(saved.getPathsList()));
    Missing missing =
        new Missing(
            name,
            "the scripts no longer have the "
                + saved.getKind().name().toLowerCase(Locale.ROOT)
                + " "
                + name,
            () ->
                "Bring it back, or give its name to what replaces it: Permanent("
                    + PathSyntax.asLua(today.shortestLostName(name))
                    + ", ...).");
    missing.mod = saved.getMod();
    return missing;
  }

  /**
   * The stand-in that a value is, or null. A coroutine that did not load is still a coroutine, and
   * has its stand-in as its schedule.
   */
  public static @Nullable Missing of(LuaValue value) {
    LuaThread coroutine = value instanceof LuaThread thread ? thread : Coroutines.inside(value);
    Object standIn = coroutine == null ? value : Coroutines.scheduleOf(coroutine);
    return standIn instanceof Holder holder
        ? holder.standIn()
        : standIn instanceof Missing missing ? missing : null;
  }

  /**
   * As {@link #of}, but null for the stand-in of an absent mod's value, which may stay in the
   * state.
   */
  public static @Nullable Missing faultIn(LuaValue value) {
    Missing missing = of(value);
    Carried carried = missing == null ? null : Carried.of(missing);
    return carried != null && carried.ofAbsentMod ? null : missing;
  }

  /** For what belongs to a mod that is absent. */
  public static Missing ofAbsent(String mod, String name) {
    Missing missing =
        new Missing(
            name,
            name + " belongs to the mod " + mod + ", which is not loaded",
            () -> "Test for it with IsMissing.");
    missing.mod = mod;
    return missing;
  }

  public String name() {
    return name;
  }

  /** Describes the lack, for the value at that path. */
  public Problem at(String path) {
    return new Problem(
        inside == null ? what + ", which " + path + " needs" : path + inside.get() + ": " + what,
        remedy.get());
  }

  public Problem problem() {
    return new Problem(what, remedy.get());
  }

  @Override
  public LuaValue get(LuaValue key) {
    return methods != null && methods.get() instanceof LuaTable table
        ? table.get(key)
        : saved.apply(key);
  }

  /** As a metatable, it has the metamethods of the game's {@code MissingClass}. */
  @Override
  public LuaValue rawget(LuaValue key) {
    if (methods != null && methods.get() instanceof LuaTable table) {
      return key.raweq(INDEX) ? table.rawget(INDEX).optvalue(table) : table.rawget(key);
    }
    return NIL;
  }

  @Override
  public Varargs invoke(Varargs arguments) {
    throw new LuaError(what + ".\n" + remedy.get());
  }

  @Override
  public String tojstring() {
    return "missing: " + name;
  }
}
