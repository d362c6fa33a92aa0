package dev.keepsake.spi;

import dev.keepsake.format.text.Literals;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.runtime.References;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** Spells Lua values as the steps of a {@linkplain PathSyntax path}. */
public final class Steps {
  private Steps() {}

  /** The step to the value under {@code key}. */
  public static String to(LuaValue key) {
    String name = key instanceof LuaString ? key.tojstring() : "";
    if (PathSyntax.isIdentifier(name)) {
      return "." + name;
    }
    return "[" + (key instanceof LuaNumber ? Literals.number(key.todouble()) : literal(key)) + "]";
  }

  /** The step along a reference, given what a {@link References.Visitor} is told of it. */
  public static String along(References.Kind kind, LuaValue key, int field) {
    return switch (kind) {
      case METATABLE -> PathSyntax.METATABLE;
      case LOCAL -> PathSyntax.part("local", key);
      case KEY -> PathSyntax.part("key", field);
      case VALUE -> Tables.isReference(key) ? PathSyntax.part("value", field) : to(key);
    };
  }

  /** The value as Lua source, or for a reference its type. */
  public static String literal(LuaValue value) {
    if (value instanceof LuaString string) {
      return Literals.quoted(string.m_bytes, string.m_offset, string.m_length);
    }
    return Tables.isReference(value) ? "a " + value.typename() : value.tojstring();
  }
}
