package org.luaj.vm2;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Stands in a table's storage for a key or value that the table must not keep alive. */
@NullMarked
final class WeakSlot extends LuaValue {
  private final WeakReference<LuaValue> value;

  /** A userdata lives as long as its Java object, which may outlast this one wrapper. */
  private final @Nullable WeakReference<Object> instance;

  private final @Nullable LuaValue metatable;
  private final boolean coerced;

  private WeakSlot(LuaValue value) {
    this.value = new WeakReference<>(value);
    this.instance = value instanceof LuaUserdata u ? new WeakReference<>(u.m_instance) : null;
    this.metatable = value instanceof LuaUserdata u ? u.m_metatable : null;
    this.coerced = value instanceof LuaUserdata u && Userdata.isCoerced(u);
  }

  /** Wraps a reference. Other values are never collected, and stand for themselves. */
  static LuaValue of(LuaValue value) {
    return Tables.isReference(value) ? new WeakSlot(value) : value;
  }

  /** Returns what a stored key or value stands for, or null if that is gone. */
  static @Nullable LuaValue open(@Nullable LuaValue stored) {
    return stored instanceof WeakSlot slot ? slot.target() : stored;
  }

  private @Nullable LuaValue target() {
    LuaValue target = value.get();
    if (target != null || instance == null) {
      return target;
    }
    Object object = instance.get();
    return object == null ? null : Userdata.wrap(object, coerced, metatable);
  }

  @Override
  public int type() {
    return TNONE;
  }

  @Override
  public String typename() {
    return "weak slot";
  }
}
