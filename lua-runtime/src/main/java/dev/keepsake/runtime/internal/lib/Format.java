package dev.keepsake.runtime.internal.lib;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.util.Locale;
import org.luaj.vm2.Args;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** {@code string.format}: one conversion, with its flags, width and precision. */
record Format(String flags, int width, int precision, char conversion) {
  private static final String DIGITS = "0123456789";

  static LuaString apply(VmState vm, Varargs args) {
    LuaString template = Args.string(args, 1);
    String text = new String(template.m_bytes, template.m_offset, template.m_length, ISO_8859_1);
    Bytes out = new Bytes();
    int done = 0;
    int argument = 2;
    for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', done)) {
      out.add(template, done, at);
      if (text.startsWith("%%", at)) {
        out.add('%');
        done = at + 2;
      } else {
        Args.check(argument <= args.narg(), argument, "no value");
        int flagsEnd = skip(text, at + 1, "-+ #0");
        int widthEnd = skip(text, flagsEnd, DIGITS);
        int end = text.startsWith(".", widthEnd) ? skip(text, widthEnd + 1, DIGITS) : widthEnd;
        if (flagsEnd - at - 1 > 5) {
          throw new LuaError("invalid format (repeated flags)");
        } else if (end == text.length()) {
          throw new LuaError("invalid option '%' to 'format'");
        }
        int precision = end == widthEnd ? -1 : size(text, widthEnd + 1, end);
        new Format(
                text.substring(at + 1, flagsEnd),
                size(text, flagsEnd, widthEnd),
                precision,
                text.charAt(end))
            .write(vm, args, argument++, out);
        done = end + 1;
      }
    }
    return out.add(template, done, text.length()).toLua();
  }

  private static int skip(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }

  private static int size(String text, int from, int to) {
    if (to - from > 2) {
      throw new LuaError("invalid format (width or precision too long)");
    }
    return from == to ? 0 : Integer.parseInt(text, from, to, 10);
  }

  private boolean has(char flag) {
    return flags.indexOf(flag) >= 0;
  }

  private void write(VmState vm, Varargs args, int at, Bytes out) {
    switch (conversion) {
      case 'c' ->
          out.add(padded("", String.valueOf((char) (Args.integer(args, at) & 0xff)), false));
      case 'd', 'i' -> {
        double number = Args.number(args, at);
        Args.check(number >= -0x1p63 && number < 0x1p63, at, "not a number in proper range");
        out.add(whole(sign((long) number < 0), Long.toUnsignedString(Math.abs((long) number))));
      }
      case 'o', 'u', 'x', 'X' -> out.add(cased(unsigned(Args.number(args, at), at)));
      case 'a', 'A', 'e', 'E', 'f', 'g', 'G' -> out.add(cased(real(Args.number(args, at))));
      case 'q' -> quote(Args.string(args, at), out);
      case 's' -> {
        LuaString text = Args.string(BaseFunctions.toText(vm, args.arg(at)), 1);
        int shown = precision < 0 ? text.m_length : Math.min(precision, text.m_length);
        String padding = " ".repeat(Math.max(0, width - shown));
        out.add(has('-') ? "" : padding).add(text, 0, shown).add(has('-') ? padding : "");
      }
      default -> throw new LuaError("invalid option '%" + conversion + "' to 'format'");
    }
  }

  private String cased(String text) {
    return Character.isUpperCase(conversion) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private String sign(boolean negative) {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  private String padded(String prefix, String body, boolean zerosAllowed) {
    int missing = Math.max(0, width - prefix.length() - body.length());
    if (missing == 0 && prefix.isEmpty()) {
      return body;
    } else if (has('-')) {
      return prefix + body + " ".repeat(missing);
    }
    return zerosAllowed && has('0')
        ? prefix + "0".repeat(missing) + body
        : " ".repeat(missing) + prefix + body;
  }

  private String whole(String prefix, String digits) {
    String body =
        precision == 0 && digits.equals("0")
            ? ""
            : precision > digits.length()
                ? "0".repeat(precision - digits.length()) + digits
                : digits;
    return padded(
        prefix,
        conversion == 'o' && has('#') && !body.startsWith("0") ? "0" + body : body,
        precision < 0);
  }

  private String unsigned(double number, int at) {
    Args.check(number > -1 && number < 0x1p64, at, "not a non-negative number in proper range");
    int radix = conversion == 'o' ? 8 : conversion == 'u' ? 10 : 16;
    return whole(
        radix == 16 && has('#') && number >= 1 ? "0x" : "",
        new BigDecimal(number).toBigInteger().toString(radix));
  }

  private String real(double number) {
    double size = Math.abs(number);
    if (!Double.isFinite(number)) {
      return padded(sign(number < 0), NumberText.of(size), false);
    }
    int digits = precision < 0 ? 6 : precision;
    char kind = Character.toLowerCase(conversion);
    String body =
        switch (kind) {
          case 'a' -> hexadecimal(size);
          case 'e' -> NumberText.scientific(size, digits);
          case 'f' -> NumberText.fixed(size, digits);
          default -> NumberText.general(size, Math.max(1, digits), has('#'));
        };
    if (has('#') && !body.contains(".")) {
      body = body.replaceFirst(kind == 'a' ? "p" : "e|$", ".$0");
    }
    return padded(sign(number < 0) + (kind == 'a' ? "0x" : ""), body, true);
  }

  private String hexadecimal(double size) {
    int exponent = size == 0 ? 0 : Math.max(Math.getExponent(size), Double.MIN_EXPONENT);
    int places = precision < 0 ? 13 : Math.min(precision, 13);
    String digits = Long.toHexString((long) Math.rint(Math.scalb(size, 4 * places - exponent)));
    digits = "0".repeat(places + 1 - digits.length()) + digits;
    String fraction =
        precision < 0
            ? digits.substring(1).replaceFirst("0+$", "")
            : digits.substring(1) + "0".repeat(precision - places);
    return digits.charAt(0)
        + (fraction.isEmpty() ? "" : ".")
        + fraction
        + (exponent < 0 ? "p" : "p+")
        + exponent;
  }

  private static void quote(LuaString text, Bytes out) {
    out.add('"');
    for (int i = 0; i < text.m_length; i++) {
      int c = text.luaByte(i);
      if (c == '"' || c == '\\' || c == '\n') {
        out.add('\\').add(c);
      } else if (c < ' ' || c == 127) {
        boolean digitFollows = i + 1 < text.m_length && Character.isDigit(text.luaByte(i + 1));
        out.add('\\').add(digitFollows ? String.valueOf(1000 + c).substring(1) : String.valueOf(c));
      } else {
        out.add(c);
      }
    }
    out.add('"');
  }
}
