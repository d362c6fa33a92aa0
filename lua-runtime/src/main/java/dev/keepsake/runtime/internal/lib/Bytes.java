package dev.keepsake.runtime.internal.lib;

import java.util.Arrays;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;

/** A Lua string being built. */
final class Bytes {
  /** The longest array that every JVM can make. */
  static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private byte[] bytes = new byte[32];
  private int size;

  Bytes add(int b) {
    makeRoom(1);
    bytes[size++] = (byte) b;
    return this;
  }

  Bytes add(LuaString text) {
    return add(text, 0, text.m_length);
  }

  Bytes add(LuaString text, int from, int to) {
    makeRoom(to - from);
    System.arraycopy(text.m_bytes, text.m_offset + from, bytes, size, to - from);
    size += to - from;
    return this;
  }

  /** Adds text whose characters are bytes. */
  Bytes add(String text) {
    for (int i = 0; i < text.length(); i++) {
      add(text.charAt(i));
    }
    return this;
  }

  private void makeRoom(int more) {
    long needed = (long) size + more;
    if (needed > MAX_LENGTH) {
      throw new LuaError("resulting string too large");
    } else if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_LENGTH, Math.max(needed, 2L * size)));
    }
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  LuaString toLua() {
    return LuaString.valueUsing(toByteArray());
  }
}
