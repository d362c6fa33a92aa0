package org.luaj.vm2;

import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A Java object as a Lua value. {@link Userdata} hears of each object that is wrapped. */
@NullMarked
public class LuaUserdata extends LuaValue {
  public Object m_instance;
  public @Nullable LuaValue m_metatable;

  public LuaUserdata(Object object) {
    this(object, null);
  }

  public LuaUserdata(Object object, @Nullable LuaValue metatable) {
    m_instance = object;
    m_metatable = metatable;
    if (object != null && !(this instanceof Userdata.Unwrapped)) {
      WrappedObjects.of(object.getClass()).add(object);
    }
  }

  @Override
  public int type() {
    return TUSERDATA;
  }

  @Override
  public String typename() {
    return "userdata";
  }

  @Override
  public String tojstring() {
    return String.valueOf(m_instance);
  }

  public Object userdata() {
    return m_instance;
  }

  @Override
  public boolean isuserdata() {
    return true;
  }

  @Override
  @SuppressWarnings("rawtypes") // As LuaJ declares it.
  public boolean isuserdata(Class type) {
    return type.isInstance(m_instance);
  }

  @Override
  public Object touserdata() {
    return m_instance;
  }

  @Override
  @SuppressWarnings("rawtypes") // As LuaJ declares it.
  public @Nullable Object touserdata(Class type) {
    return isuserdata(type) ? m_instance : null;
  }

  @Override
  public Object optuserdata(Object otherwise) {
    return m_instance;
  }

  @Override
  @SuppressWarnings("rawtypes") // As LuaJ declares it.
  public Object optuserdata(Class type, Object otherwise) {
    return checkuserdata(type);
  }

  @Override
  public Object checkuserdata() {
    return m_instance;
  }

  @Override
  @SuppressWarnings("rawtypes") // As LuaJ declares it.
  public Object checkuserdata(Class type) {
    return isuserdata(type) ? m_instance : typerror(type.getName());
  }

  @Override
  public @Nullable LuaValue getmetatable() {
    return m_metatable;
  }

  @Override
  public LuaValue setmetatable(@Nullable LuaValue metatable) {
    Moment.beforeWrite(this);
    m_metatable = metatable;
    return this;
  }

  @Override
  public LuaValue get(LuaValue key) {
    return m_metatable == null ? NIL : gettable(this, key);
  }

  @Override
  public void set(LuaValue key, LuaValue value) {
    if (m_metatable == null || !settable(this, key, value)) {
      error("cannot set " + key + " for userdata");
    }
  }

  @Override
  public int hashCode() {
    return m_instance.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LuaUserdata userdata && Objects.equals(m_instance, userdata.m_instance);
  }

  @Override
  public boolean raweq(LuaValue other) {
    return other instanceof LuaUserdata userdata && raweq(userdata);
  }

  @Override
  public boolean raweq(LuaUserdata other) {
    return m_metatable == other.m_metatable && equals(other);
  }

  @Override
  public LuaValue eq(LuaValue other) {
    return valueOf(eq_b(other));
  }

  @Override
  public boolean eq_b(LuaValue other) {
    return raweq(other) || eqmt(other);
  }

  /** Whether a shared {@code __eq} says that the two are equal. */
  public boolean eqmt(LuaValue other) {
    LuaValue theirs = other.isuserdata() ? other.getmetatable() : null;
    return m_metatable != null && theirs != null && eqmtcall(this, m_metatable, other, theirs);
  }
}
