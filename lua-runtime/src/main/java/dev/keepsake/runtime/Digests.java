package dev.keepsake.runtime;

import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Hashes that are the same in every process and release, since saves hold them. */
public final class Digests {
  private Digests() {}

  /** Combines two hashes. Their order counts. */
  public static long mix(long first, long second) {
    long mixed = (first * 0x9E3779B97F4A7C15L + second + 1) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 29)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 32);
  }

  /** A reference counts only by its type. */
  public static long of(LuaValue value) {
    if (value instanceof LuaString string) {
      long digest = 0xCBF29CE484222325L;
      for (int i = 0; i < string.m_length; i++) {
        digest = (digest ^ string.luaByte(i)) * 0x100000001B3L;
      }
      return digest;
    }
    long bits = value instanceof LuaNumber ? Double.doubleToLongBits(value.todouble()) : 0;
    return mix(value.type(), value.toboolean() ? bits : -1);
  }

  /** The hash of the Lua string that has this text. */
  public static long of(String text) {
    return of(LuaValue.valueOf(text));
  }
}
