package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Args;
import org.luaj.vm2.ArgumentError;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Varargs;

/** {@code os.time}, {@code os.difftime} and {@code os.date}, in the C locale. */
final class TimeFunctions {
  private TimeFunctions() {}

  static void install(Globals globals) {
    Library library = Library.named(globals, "os");
    library.replace("time", TimeFunctions::time);
    library.replace(
        "difftime",
        args ->
            LuaValue.valueOf(wholeSeconds(args, 1) - (args.isnil(2) ? 0 : wholeSeconds(args, 2))));
    library.replace("date", TimeFunctions::date);
  }

  private static double wholeSeconds(Varargs args, int at) {
    return (double) (long) Args.number(args, at);
  }

  private static Varargs time(Varargs args) {
    if (args.isnil(1)) {
      return LuaValue.valueOf((double) Instant.now().getEpochSecond());
    }
    LuaTable date = Args.table(args, 1);
    long seconds =
        field(date, "sec", 0) + 60 * field(date, "min", 0) + 3600 * field(date, "hour", 12);
    long day = field(date, "day", -1);
    long month = field(date, "month", -1);
    try {
      LocalDateTime local =
          LocalDateTime.of((int) field(date, "year", -1), 1, 1, 0, 0)
              .plusMonths(month - 1)
              .plusDays(day - 1)
              .plusSeconds(seconds);
      ZonedDateTime zoned = local.atZone(ZoneId.systemDefault());
      return LuaValue.valueOf(
          (double)
              (date.get("isdst") == FALSE ? zoned.withLaterOffsetAtOverlap() : zoned)
                  .toEpochSecond());
    } catch (DateTimeException outOfRange) {
      return NIL;
    }
  }

  /** Reads a field, which is required if {@code otherwise} is negative. */
  private static long field(LuaTable date, String name, int otherwise) {
    LuaValue value = NumberText.toNumber(date.get(name));
    if (value.isnil() && otherwise < 0) {
      throw new LuaError("field '" + name + "' missing in date table");
    }
    return value.optint(otherwise);
  }

  private static Varargs date(Varargs args) {
    String format = Args.text(args, 1, "%c");
    boolean universal = format.startsWith("!");
    ZonedDateTime time;
    try {
      time =
          (args.isnil(2) ? Instant.now() : Instant.ofEpochSecond((long) Args.number(args, 2)))
              .atZone(universal ? ZoneId.of("GMT") : ZoneId.systemDefault());
    } catch (DateTimeException outOfRange) {
      return NIL;
    }
    String rest = format.substring(universal ? 1 : 0);
    return rest.equals("*t") ? table(time) : LuaValue.valueOf(format(rest, time));
  }

  private static LuaTable table(ZonedDateTime time) {
    LuaTable date = new LuaTable();
    date.set("year", time.getYear());
    date.set("month", time.getMonthValue());
    date.set("day", time.getDayOfMonth());
    date.set("hour", time.getHour());
    date.set("min", time.getMinute());
    date.set("sec", time.getSecond());
    date.set("wday", weekday(time) + 1);
    date.set("yday", time.getDayOfYear());
    date.set(
        "isdst", LuaValue.valueOf(time.getZone().getRules().isDaylightSavings(time.toInstant())));
    return date;
  }

  /** Days since Sunday. */
  private static int weekday(ZonedDateTime time) {
    return time.getDayOfWeek().getValue() % 7;
  }

  private static String format(String format, ZonedDateTime time) {
    return Pattern.compile("%(?:E(?=[cCxXyY])|O(?=[deHImMSuUVwWy]))?(.?)")
        .matcher(format)
        .replaceAll(
            found -> {
              String text =
                  found.group(1).isEmpty() ? null : convert(found.group(1).charAt(0), time);
              if (text == null) {
                throw new ArgumentError(
                    1, "invalid conversion specifier '" + format.substring(found.start()) + "'");
              }
              return Matcher.quoteReplacement(text);
            });
  }

  private static @Nullable String convert(char conversion, ZonedDateTime time) {
    return switch (conversion) {
      case 'a' -> styled("EEE", time);
      case 'A' -> styled("EEEE", time);
      case 'b', 'h' -> styled("MMM", time);
      case 'B' -> styled("MMMM", time);
      case 'c' -> format("%a %b %e %T %Y", time);
      case 'C' -> twoDigits(time.getYear() / 100);
      case 'd' -> styled("dd", time);
      case 'D', 'x' -> styled("MM/dd/uu", time);
      case 'e' -> styled("ppd", time);
      case 'F' -> format("%Y-%m-%d", time);
      case 'g' -> twoDigits(time.get(IsoFields.WEEK_BASED_YEAR) % 100);
      case 'G' -> String.valueOf(time.get(IsoFields.WEEK_BASED_YEAR));
      case 'H' -> styled("HH", time);
      case 'I' -> styled("hh", time);
      case 'j' -> styled("DDD", time);
      case 'm' -> styled("MM", time);
      case 'M' -> styled("mm", time);
      case 'n' -> "\n";
      case 'p' -> time.getHour() < 12 ? "AM" : "PM";
      case 'r' -> format("%I:%M:%S %p", time);
      case 'R' -> styled("HH:mm", time);
      case 'S' -> styled("ss", time);
      case 't' -> "\t";
      case 'T', 'X' -> styled("HH:mm:ss", time);
      case 'u' -> String.valueOf(time.getDayOfWeek().getValue());
      case 'U' -> twoDigits((time.getDayOfYear() + 6 - weekday(time)) / 7);
      case 'V' -> twoDigits(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case 'w' -> String.valueOf(weekday(time));
      case 'W' -> twoDigits((time.getDayOfYear() + 7 - time.getDayOfWeek().getValue()) / 7);
      case 'y' -> styled("uu", time);
      case 'Y' -> String.valueOf(time.getYear());
      case 'z' -> styled("xx", time);
      case 'Z' -> styled("zzz", time);
      case '%' -> "%";
      default -> null;
    };
  }

  private static String styled(String pattern, ZonedDateTime time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }
}
