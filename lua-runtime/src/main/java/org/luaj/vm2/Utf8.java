package org.luaj.vm2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;

/**
 * UTF-8 for text that comes in pieces, as LuaJ reads a script from a {@code Reader}. A piece can
 * end inside a surrogate pair, so a half is encoded alone, and joined up later.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class Utf8 {
  private static final Pattern HALVES =
      Pattern.compile("\\xED([\\xA0-\\xAF].)\\xED([\\xB0-\\xBF].)", Pattern.DOTALL);

  private Utf8() {}

  static byte[] encode(char[] text, int count) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(count);
    for (int at = 0, size; at < count; at += size) {
      int c = Character.codePointAt(text, at, count);
      size = Character.charCount(c);
      // LuaJ leaves room for three bytes a character, which a half takes too.
      boolean half = size == 1 && Character.isSurrogate((char) c);
      bytes.writeBytes(
          half
              ? new byte[] {
                (byte) 0xED, (byte) (0x80 | (c >> 6 & 0x3f)), (byte) (0x80 | (c & 0x3f))
              }
              : Character.toString(c).getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** Returns the bytes with each pair of halves made one character. */
  public static byte[] rejoin(byte[] bytes) {
    return HALVES
        .matcher(new String(bytes, ISO_8859_1))
        .replaceAll(
            pair ->
                new String((half(pair.group(1)) + half(pair.group(2))).getBytes(UTF_8), ISO_8859_1))
        .getBytes(ISO_8859_1);
  }

  private static String half(String tail) {
    return String.valueOf((char) (0xD000 | (tail.charAt(0) & 0x3f) << 6 | (tail.charAt(1) & 0x3f)));
  }
}
