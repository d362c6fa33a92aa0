package dev.keepsake.runtime;

import dev.keepsake.runtime.internal.lib.Chunks;
import dev.keepsake.runtime.internal.lib.Libraries;
import dev.keepsake.runtime.internal.lib.LoadFunctions;
import dev.keepsake.runtime.internal.lib.Matches;
import dev.keepsake.runtime.internal.lib.ScriptLimits;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Permissions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Places;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.ScriptStoppedError;
import org.luaj.vm2.StoreListener;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.VmState;

/** One Lua 5.2 virtual machine. Use it from one thread at a time. */
public final class Vm {
  private final VmState state;

  private Vm(VmState state) {
    this.state = state;
  }

  /**
   * Makes a VM with all the standard libraries, and {@code luajava}.
   *
   * @throws IllegalStateException if stock LuaJ is ahead of this library on the class path
   */
  public static Vm create() {
    ClassPathCheck.run();
    return new Vm(Libraries.create());
  }

  /**
   * Makes a VM of a game's own globals. Only library functions that are still LuaJ's are replaced,
   * and none is added.
   *
   * @throws IllegalStateException if stock LuaJ is ahead of this library on the class path
   */
  public static Vm adopt(Globals globals) {
    ClassPathCheck.run();
    return new Vm(Libraries.repair(globals));
  }

  /** The globals that its scripts run in. */
  public Globals globals() {
    return state.globals();
  }

  /**
   * Compiles the host's own code, which is never {@linkplain #limitScripts limited}. It may start
   * with a byte order mark and a {@code #!} line.
   *
   * @param name what messages call the script
   * @throws LuaError if it has a syntax error, or is not UTF-8 text
   */
  public LuaValue load(byte[] source, String name) {
    return CompiledFunction.trust(loadScript(source, name));
  }

  /** As {@link #load}, for one of the game's scripts. */
  public LuaClosure loadScript(byte[] source, String name) {
    return Chunks.script(state, source, name).checkclosure();
  }

  /**
   * Prepares to keep scripts from files, processes, reflection, bytecode and {@code debug}. Call it
   * before any script runs.
   *
   * @param strangers whether any {@linkplain #loadForStranger stranger's code} will run
   * @return what makes the limits hold
   */
  public Runnable limitScripts(Permissions allowed, boolean strangers) {
    return new ScriptLimits(state, allowed, strangers)::enforce;
  }

  /** As {@link #loadScript}, for code that never gets what the limits withhold. */
  public LuaClosure loadForStranger(
      byte[] source, String name, String stranger, LuaTable environment) {
    Prototype chunk = loadScript(source, name).p;
    CompiledFunction.distrust(chunk, stranger);
    return state.instantiate(chunk, environment);
  }

  /**
   * Makes a stranger's {@code load}, which takes only text, and gives it those globals by default.
   */
  public LuaValue loadFor(String stranger, LuaTable environment) {
    return LoadFunctions.forStranger(globals(), stranger, environment);
  }

  /** The stranger that the innermost running Lua function is from, or null. */
  public @Nullable String stranger() {
    return state.stranger();
  }

  /** The error for what a stranger's code may not do, such as "load a save". */
  public static LuaError refusalToStranger(String action) {
    return ScriptLimits.refusalToStranger(action);
  }

  /**
   * Runs code that is stopped after so many steps, with a {@link LuaError}.
   *
   * @return how many steps are left
   */
  public long runLimited(long steps, Runnable code) {
    long[] allowance = {steps};
    try {
      state.runLimited(allowance, code);
      return allowance[0];
    } catch (ScriptStoppedError e) {
      if (allowance[0] > 0) {
        throw e;
      }
      throw new LuaError(e.getMessage(), 0);
    }
  }

  /**
   * Whether the globals have a compiler or a loader of the game's own, such as LuaJC. {@link #load}
   * uses neither.
   */
  public boolean hasCustomCompiler() {
    return Chunks.hasCustomCompiler(state.globals());
  }

  /**
   * Whether the object behind a userdata is the libraries' and not the game's: an open file, say,
   * or a class that {@code luajava} handed out.
   */
  public static boolean isLibraryObject(Object object) {
    return Libraries.handOut(object);
  }

  /** Returns "file:line" of the innermost running Lua function, or "" if there is none. */
  public String where() {
    return state.where();
  }

  /** Returns "file:line" where a Lua function was defined, or "" for any other value. */
  public static String madeAt(LuaValue function) {
    return Places.madeAt(function);
  }

  /** Returns the error as text for a person: what {@code pcall} gives, if that is a string. */
  public static String message(LuaError error) {
    LuaValue value = error.value();
    try {
      if (!value.isstring() && value.metatag(LuaValue.TOSTRING) instanceof LuaFunction describe) {
        return describe.call(value).tojstring();
      }
    } catch (LuaError failed) {
      error.addSuppressed(failed);
    }
    return Objects.requireNonNullElse(error.getMessage(), "(error object is a nil value)");
  }

  /** Describes the functions of a script that {@link #loadScript} takes. */
  public static Outline outline(byte[] source, String name) {
    return Chunks.outline(source, name);
  }

  /** The function that {@code ipairs} returns, or nil if that is the game's own. */
  public LuaValue itemIterator() {
    return globals().rawget("ipairs") instanceof Builtin ours
        ? ours.invoke(new LuaTable()).arg1()
        : LuaValue.NIL;
  }

  /** Says that this is a game's VM, whose scripts write to no other game's tables. */
  public void makeGame() {
    state.makeGame();
  }

  /** See {@link Moment#begin}. */
  public Moment beginMoment(Runnable finish) {
    return Moment.begin(state, finish);
  }

  /** Whether a moment that this VM began is open. */
  public boolean isInMoment() {
    return state.isInMoment();
  }

  /** Makes a closure of any function of a script. */
  public LuaClosure closureOf(Prototype function, UpValue[] locals) {
    return state.closureOf(function, locals);
  }

  /** Makes a result of {@code string.gmatch} from a table such as {@link #stateOfMatches} gives. */
  public LuaValue matches(LuaTable progress) {
    return new Builtin("gmatch", new Matches(state, progress));
  }

  /**
   * For a result of {@code string.gmatch}, a list of its subject, pattern and offset. Else null.
   */
  public static @Nullable LuaTable stateOfMatches(LuaValue value) {
    return value instanceof Builtin builtin && builtin.body() instanceof Matches matches
        ? matches.progress()
        : null;
  }

  /** Sets the listener, which slows scripts down, or with null removes it. */
  public void listenToStores(@Nullable StoreListener listener) {
    state.listenToStores(listener);
  }

  /**
   * Throws {@link ScriptStoppedError} in any script that runs once about {@code steps} more calls
   * and backward jumps are made, until the limit is set anew. {@link Long#MAX_VALUE} is no limit.
   */
  public void limitSteps(long steps) {
    state.limitSteps(steps);
  }
}
