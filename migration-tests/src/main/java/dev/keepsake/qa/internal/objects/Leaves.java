package dev.keepsake.qa.internal.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.format.text.Literals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The text of values that are compared whole: scalars, and the JDK's closed classes. */
final class Leaves {
  private static final Pattern KEEPSAKE =
      Pattern.compile(
          "dev\\.keepsake\\.([A-Z]|(internal|spi|values|data|persistence|runtime)\\.).*");

  private Leaves() {}

  /** Whether a class has no fields that are the game's: it is the JDK's, or Keepsake's. */
  static boolean isClosed(Class<?> type) {
    return !type.getModule().isOpen(type.getPackageName(), Leaves.class.getModule())
        || type.getName().startsWith("java.")
        || (!type.isRecord() && KEEPSAKE.matcher(type.getName()).matches());
  }

  /** Returns null for an object that has parts, or that cannot be seen into. */
  @SuppressWarnings("JavaUtilDate") // A game may have one, whose own text lacks the milliseconds.
  static @Nullable String textOf(Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Class<?> type) {
      return "the class " + type.getName();
    } else if (!isClosed(value.getClass()) || value instanceof Collection || value instanceof Map) {
      return null;
    } else if (value instanceof CharSequence || value instanceof Character) {
      return Literals.quoted(value.toString().getBytes(UTF_8));
    } else if (value instanceof Date date) {
      return Instant.ofEpochMilli(date.getTime()).toString();
    } else if (value instanceof ByteBuffer buffer) {
      return checksum("a ByteBuffer", buffer.duplicate().rewind());
    } else if (value.getClass() == Random.class) {
      return checksum("a Random", ByteBuffer.wrap(serialized(value)));
    }
    boolean scalar = value instanceof Number || value instanceof AtomicBoolean;
    return scalar || isValue(value.getClass()) ? value.toString() : null;
  }

  /** A class that defines both {@code equals} and {@code toString} prints what it compares. */
  private static boolean isValue(Class<?> type) {
    try {
      return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class
          && type.getMethod("toString").getDeclaringClass() != Object.class;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Nothing else shows a generator's state without moving it on. */
  private static byte[] serialized(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static String checksum(String what, ByteBuffer bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return "%s with checksum %08x".formatted(what, checksum.getValue());
  }
}
