package dev.keepsake.persistence.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.persistence.internal.SlotNames;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells a slot's name in lower-case ASCII, which no file system folds, normalizes or refuses. A
 * capital is {@code +} and its letter, and other bytes of UTF-8 are {@code %} and two digits.
 */
final class FileNames {
  /** Leaves room for a suffix within the 255 bytes that file systems allow. */
  private static final int MAX_STEM = 240;

  private static final int SHORTENED_PREFIX = 60;
  private static final Pattern DEVICE =
      Pattern.compile("(con|prn|aux|nul|com\\d|lpt\\d) *(\\..*)?");

  private FileNames() {}

  /** Returns a file's name without its suffix. */
  static String stem(String slot) {
    if (isPlain(slot)) {
      return slot;
    }
    StringBuilder stem = new StringBuilder();
    boolean escapeNext = !startsWell(slot);
    for (byte b : slot.getBytes(UTF_8)) {
      if (isPlain(b) && !escapeNext) {
        stem.append((char) b);
      } else if (b >= 'A' && b <= 'Z') {
        stem.append('+').append(Character.toLowerCase((char) b));
      } else {
        stem.append('%').append(HexFormat.of().toHexDigits(b));
      }
      escapeNext = false;
    }
    return stem.length() <= MAX_STEM
        ? stem.toString()
        : stem.substring(0, SHORTENED_PREFIX) + '~' + SlotNames.digest(slot);
  }

  /** Whether a stem may end in a digest, and so not hold its slot's whole name. */
  static boolean isShortened(String stem) {
    return stem.indexOf('~') == SHORTENED_PREFIX;
  }

  /** Returns the slot that has this stem, or null if none spells its name so. */
  static @Nullable String slot(String stem) {
    if (isPlain(stem)) {
      return stem;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < stem.length(); i++) {
      char c = stem.charAt(i);
      if (c == '+' && i + 1 < stem.length()) {
        bytes.write(Character.toUpperCase(stem.charAt(++i)));
      } else if (c == '%'
          && i + 2 < stem.length()
          && HexFormat.isHexDigit(stem.charAt(i + 1))
          && HexFormat.isHexDigit(stem.charAt(i + 2))) {
        bytes.write(HexFormat.fromHexDigits(stem, i + 1, i + 3));
        i += 2;
      } else {
        bytes.write(c);
      }
    }
    String slot = bytes.toString(UTF_8);
    return !slot.isEmpty() && stem(slot).equals(stem) ? slot : null;
  }

  /** Whether a name is its own stem. */
  static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!isPlain(name.charAt(i))) {
        return false;
      }
    }
    return name.length() <= MAX_STEM && startsWell(name);
  }

  private static boolean isPlain(int c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || "-_ .,()'!".indexOf(c) >= 0;
  }

  /** A leading dot hides a file, and Windows reads some names as devices whatever follows. */
  private static boolean startsWell(String name) {
    if (name.isEmpty()) {
      return false;
    }
    char first = name.charAt(0);
    return first != '.'
        && first != ' '
        && !("cpanl".indexOf(first) >= 0 && DEVICE.matcher(name).matches());
  }
}
