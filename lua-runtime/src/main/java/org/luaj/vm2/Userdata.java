package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.lib.jse.CoerceJavaToLua;

/**
 * The ways in which a Java object is wrapped.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Userdata {
  /** The metatable that LuaJ gives every array that it coerces. */
  private static final @Nullable LuaValue OF_ARRAYS =
      CoerceJavaToLua.coerce(new int[0]).getmetatable();

  /** Stands for an object that Java holds, in an image of its holder. No script ever gets one. */
  public static final class Unwrapped extends LuaUserdata {
    public Unwrapped(Object object) {
      super(object);
    }
  }

  private Userdata() {}

  /** Whether scripts reach the object's public members through it. */
  public static boolean isCoerced(LuaUserdata wrapper) {
    return wrapper.getClass() != LuaUserdata.class && StockClasses.isValue(wrapper);
  }

  /**
   * Whether the wrapper's class is LuaJ's and not the game's, so that {@link #wrap} can make one.
   */
  public static boolean isStock(LuaUserdata wrapper) {
    return StockClasses.isValue(wrapper);
  }

  /** A wrapper's metatable at a moment, unless that is LuaJ's own. */
  public static @Nullable LuaValue metatableOf(LuaUserdata wrapper, Moment moment) {
    LuaValue metatable = moment.metatableOf(wrapper);
    return metatable == OF_ARRAYS || metatable == LuaValue.NIL ? null : metatable;
  }

  public static LuaUserdata wrap(Object object, boolean coerced, @Nullable LuaValue metatable) {
    LuaUserdata wrapper =
        coerced
                && CoerceJavaToLua.coerce(object) instanceof LuaUserdata members
                && members.m_instance == object
            ? members
            : new LuaUserdata(object);
    if (metatable != null) {
      wrapper.m_metatable = metatable;
    }
    return wrapper;
  }

  /** Wraps an object as another is wrapped. */
  public static LuaUserdata wrapLike(LuaUserdata model, Object object) {
    return model instanceof Unwrapped
        ? new Unwrapped(object)
        : wrap(object, isCoerced(model), metatableOf(model, Moment.NOW));
  }

  /** Turns an {@link Unwrapped} into a wrapper that a script may hold. Other values stay. */
  public static LuaValue forScripts(LuaValue value) {
    return value instanceof Unwrapped held ? wrap(held.m_instance, true, null) : value;
  }
}
