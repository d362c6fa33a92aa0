package dev.keepsake.internal.objects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Lua;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaDouble;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** A class of immutable values, which have no identity that is worth saving. */
record Scalar(
    String name, Class<?> type, Function<Object, String> print, Function<String, Object> parse) {
  private static final double EXACT = 0x1p53;

  /** Those that need no registering. */
  static final List<Scalar> PLAIN =
      List.of(
          of(Boolean.class, Boolean::valueOf),
          of(Byte.class, Byte::valueOf),
          of(Short.class, Short::valueOf),
          of(Integer.class, Integer::valueOf),
          of(Long.class, Long::valueOf),
          of(Float.class, Float::valueOf),
          of(Double.class, Double::valueOf),
          new Scalar(
              Character.class.getName(),
              Character.class,
              value -> escape(value.toString()),
              text -> unescape(text).charAt(0)),
          new Scalar(
              String.class.getName(),
              String.class,
              value -> escape(value.toString()),
              Scalar::unescape),
          new Scalar(
              "java.LuaInteger",
              LuaInteger.class,
              Object::toString,
              text -> LuaValue.valueOf(Integer.parseInt(text))),
          new Scalar(
              "java.LuaDouble",
              LuaDouble.class,
              value -> Double.toString(((LuaDouble) value).todouble()),
              text -> LuaValue.valueOf(Double.parseDouble(text))),
          new Scalar(
              "java.LuaString",
              LuaString.class,
              value -> new String(Lua.bytes((LuaString) value), ISO_8859_1),
              text -> LuaString.valueOf(text.getBytes(ISO_8859_1))));

  /** The JDK's classes that are saved as their text, if a game registers them. */
  static final List<Scalar> WRITTEN_OUT =
      List.of(
          of(UUID.class, UUID::fromString),
          of(BigInteger.class, text -> new BigInteger(brief(text))),
          of(BigDecimal.class, text -> new BigDecimal(brief(text))),
          of(Duration.class, Duration::parse),
          of(Instant.class, Instant::parse),
          of(LocalDate.class, LocalDate::parse),
          of(LocalTime.class, LocalTime::parse),
          of(LocalDateTime.class, LocalDateTime::parse));

  /** Parsing a number takes the square of its length. */
  private static final int MOST_DIGITS = 10_000;

  private static Scalar of(Class<?> type, Function<String, Object> parse) {
    return new Scalar(
        type.getName(),
        type,
        value -> value instanceof Number ? brief(value.toString()) : value.toString(),
        parse);
  }

  /** The one of these that is for a class, or null. */
  static @Nullable Scalar find(List<Scalar> scalars, Class<?> type) {
    return scalars.stream().filter(each -> each.type == type).findFirst().orElse(null);
  }

  private static String brief(String digits) {
    if (digits.length() > MOST_DIGITS) {
      throw new Misfit(
          "a number has more than " + MOST_DIGITS + " digits", "Keep it in a byte array.");
    }
    return digits;
  }

  /** For an enum, given the names of each constant, today's first. */
  static Scalar ofEnum(String name, Class<?> type, Map<Object, List<String>> names) {
    Map<String, Object> constants = new HashMap<>();
    names.forEach((constant, all) -> constants.put(all.get(0), constant));
    names.forEach((constant, all) -> all.forEach(each -> constants.putIfAbsent(each, constant)));
    return new Scalar(
        name,
        type,
        constant -> Objects.requireNonNull(names.get(constant)).get(0),
        text -> {
          Object constant = constants.get(text);
          if (constant == null) {
            throw new Misfit(
                "the enum " + name + " no longer has " + text,
                "Bring it back, or put @JsonAlias("
                    + PathSyntax.asLua(text)
                    + ") on what replaces it.");
          }
          return constant;
        });
  }

  /** UTF-8 cannot hold half a surrogate pair. */
  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            c ->
                escaped.append(
                    c == '\\' || isHalf(c)
                        ? "\\" + HexFormat.of().toHexDigits((char) c)
                        : Character.toString(c)));
    return escaped.toString();
  }

  private static String unescape(String text) {
    return Pattern.compile("\\\\(\\p{XDigit}{4})")
        .matcher(text)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(
                    String.valueOf((char) HexFormat.fromHexDigits(code.group(1)))));
  }

  private static boolean isHalf(int codePoint) {
    return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
  }

  /** The value as Lua has it, or null if Lua has nothing that it could be read from again. */
  @Nullable LuaValue toLua(Object value) {
    if (value instanceof Integer number) {
      return LuaValue.valueOf(number.intValue());
    } else if (value instanceof Boolean flag) {
      return LuaValue.valueOf(flag);
    } else if (value instanceof Long number) {
      return Math.abs(number.doubleValue()) < EXACT ? LuaValue.valueOf(number.doubleValue()) : null;
    } else if (isNumber()) {
      return LuaValue.valueOf(((Number) value).doubleValue());
    }
    String text = isText() ? value.toString() : print.apply(value);
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.codePoints().anyMatch(Scalar::isHalf) ? null : LuaValue.valueOf(text);
      }
    }
    return LuaValue.valueOf(text);
  }

  /** The value for a Lua boolean, number or string, or null if it does not fit. */
  @Nullable Object fromLua(LuaValue saved) {
    if (saved instanceof LuaNumber) {
      return fromNumber(saved.todouble());
    } else if (saved instanceof LuaBoolean flag) {
      return type == Boolean.class ? flag.v : null;
    } else if (isNumber() || type == Boolean.class) {
      return null;
    }
    String text = saved.tojstring();
    if (type == Character.class) {
      return text.length() == 1 ? text.charAt(0) : null;
    }
    return type == String.class ? text : parse.apply(text);
  }

  /** A whole type takes only what it holds exactly. */
  @Nullable Object fromNumber(double number) {
    if (type == Integer.class) {
      return (int) number == number ? Integer.valueOf((int) number) : null;
    } else if (type == Float.class) {
      return Float.isInfinite((float) number) == Double.isInfinite(number)
          ? Float.valueOf((float) number)
          : null;
    } else if (type == Double.class) {
      return number;
    } else if (type == Long.class) {
      return Math.rint(number) == number && Math.abs(number) <= EXACT
          ? Long.valueOf((long) number)
          : null;
    } else if (type == Short.class) {
      return (short) number == number ? Short.valueOf((short) number) : null;
    }
    return type == Byte.class && (byte) number == number ? Byte.valueOf((byte) number) : null;
  }

  boolean isNumber() {
    return type == Integer.class
        || type == Float.class
        || type == Double.class
        || type == Long.class
        || type == Short.class
        || type == Byte.class;
  }

  private boolean isText() {
    return type == String.class || type == Character.class;
  }
}
