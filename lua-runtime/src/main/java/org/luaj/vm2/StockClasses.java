package org.luaj.vm2;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.luaj.vm2.lib.MathLib;
import org.luaj.vm2.lib.OsLib;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;
import org.luaj.vm2.lib.jse.JseIoLib;
import org.luaj.vm2.lib.jse.JseOsLib;
import org.luaj.vm2.lib.jse.JsePlatform;

/**
 * Tells LuaJ's classes from a game's. An obfuscator changes the names of both, and most of LuaJ's
 * are not public, so they are taken from sample values.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class StockClasses {
  private static final Set<Class<?>> VALUES =
      new HashSet<>(
          List.of(
              LuaNil.class,
              LuaValue.NONE.getClass(),
              LuaBoolean.class,
              LuaInteger.class,
              LuaDouble.class,
              LuaString.class,
              LuaTable.class,
              Globals.class,
              LuaUserdata.class,
              LuaThread.class,
              LuaClosure.class,
              Builtin.class,
              CoerceJavaToLua.coerce(new Object()).getClass(),
              CoerceJavaToLua.coerce(new int[0]).getClass(),
              CoerceJavaToLua.coerce(Object.class).getClass()));

  private static final Set<Class<?>> FUNCTIONS = new HashSet<>();
  private static final Class<?> FILE;
  private static final Class<?> METHOD =
      CoerceJavaToLua.coerce(new Object()).get("getClass").getClass();

  static {
    // Each new MathLib makes itself the one that LuaJ's ^ calls, which may have been the game's.
    MathLib power = MathLib.MATHLIB;
    Globals sample = JsePlatform.debugGlobals();
    addFunctions(sample);
    Tables.forEach(sample, (name, library) -> addFunctions(library));
    sample.load(new MathLib());
    addFunctions(sample.get("math"));
    MathLib.MATHLIB = power;
    FILE = sample.get("io").get("stdout").getClass().getSuperclass();
  }

  private StockClasses() {}

  private static void addFunctions(LuaValue library) {
    if (library instanceof LuaTable table) {
      Tables.forEach(
          table,
          (name, value) -> {
            if (value.isfunction()) {
              FUNCTIONS.add(value.getClass());
            }
          });
    }
  }

  /** Whether the object is a Lua value of one of LuaJ's or this runtime's own classes. */
  public static boolean isValue(Object object) {
    return VALUES.contains(object.getClass()) || isFunction(object) || FILE.isInstance(object);
  }

  /** Whether the value is a Java method as {@code luajava} hands it out. */
  public static boolean isJavaMethod(LuaValue value) {
    return value.getClass() == METHOD;
  }

  /** Whether the object is a function of one of LuaJ's libraries. */
  public static boolean isFunction(Object object) {
    return FUNCTIONS.contains(object.getClass());
  }

  /** Whether the object is LuaJ's {@code os} or {@code io} library, and no subclass of it. */
  public static boolean isSystemLibrary(Object object) {
    Class<?> type = object.getClass();
    return type == OsLib.class || type == JseOsLib.class || type == JseIoLib.class;
  }
}
