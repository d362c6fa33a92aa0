package dev.keepsake.internal.objects;

import dev.keepsake.KeepsakeException;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/** Converts the values of the variables that Java declares. */
public final class Coercion {
  private Coercion() {}

  private static @Nullable Scalar scalarOf(Class<?> type) {
    return LuaValue.class.isAssignableFrom(type) ? null : Scalar.find(Scalar.PLAIN, type);
  }

  public static LuaValue toLua(@Nullable Object value) {
    if (value == null || value instanceof LuaValue) {
      return value == null ? LuaValue.FALSE : (LuaValue) value;
    }
    Scalar scalar = scalarOf(value.getClass());
    LuaValue lua = scalar == null ? Userdata.wrap(value, true, null) : scalar.toLua(value);
    if (lua == null) {
      throw new KeepsakeException(
          "Lua cannot hold " + value + " exactly.\nKeep it in a field of a savable class.");
    }
    return lua;
  }

  /** Returns null if the value is not of that type. */
  public static @Nullable Object toJava(LuaValue value, Class<?> type) {
    if (value instanceof LuaUserdata wrapper && type.isInstance(wrapper.m_instance)) {
      return wrapper.m_instance;
    }
    Scalar scalar = Tables.isReference(value) || value.isnil() ? null : scalarOf(type);
    return scalar != null ? scalar.fromLua(value) : type.isInstance(value) ? value : null;
  }
}
