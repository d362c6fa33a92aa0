package dev.keepsake.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;

/**
 * Converts Lua strings to Java and back without loss. A byte that is not UTF-8 becomes the lone
 * surrogate {@code U+DC00} plus that byte.
 */
final class Texts {
  private static final int CACHED = 256;
  private static final int ESCAPES = 0xDC00;

  private final @Nullable LuaString[] keys = new LuaString[CACHED];
  private final String[] texts = new String[CACHED];

  /** As {@link #toJava}, for short strings that come again and again. */
  String cached(LuaString string) {
    int at = string.hashCode() & (CACHED - 1);
    LuaString known = keys[at];
    if (known != string && (known == null || !known.raweq(string))) {
      keys[at] = string;
      texts[at] = toJava(string);
    }
    return texts[at];
  }

  static String toJava(LuaString string) {
    String text = string.tojstring();
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    ByteBuffer in = ByteBuffer.wrap(string.m_bytes, string.m_offset, string.m_length);
    CharBuffer out = CharBuffer.allocate(string.m_length);
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPES + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  static LuaString toLua(String text) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(text.length());
    int from = 0;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (point >= ESCAPES + 0x80 && point <= ESCAPES + 0xFF) {
        out.writeBytes(text.substring(from, at).getBytes(UTF_8));
        out.write(point - ESCAPES);
        from = at + 1;
      }
      at += Character.charCount(point);
    }
    out.writeBytes(text.substring(from).getBytes(UTF_8));
    return LuaString.valueUsing(out.toByteArray());
  }
}
