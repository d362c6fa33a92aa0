package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.varargsOf;

import org.luaj.vm2.Args;
import org.luaj.vm2.Builtin;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** The string functions that take a pattern. */
final class PatternFunctions {
  private static final LuaString SPECIALS = LuaValue.valueOf("^$*+?.([%-");

  private PatternFunctions() {}

  /** {@code find} or, without {@code positions}, {@code match}. */
  static Varargs find(VmState vm, Varargs args, boolean positions) {
    LuaString subject = Args.string(args, 1);
    LuaString pattern = Args.string(args, 2);
    int from = Math.max(1, StringFunctions.absolute(Args.integer(args, 3, 1), subject)) - 1;
    if (from > subject.m_length) {
      return NIL;
    } else if (positions && (args.toboolean(4) || pattern.indexOfAny(SPECIALS) < 0)) {
      int at = subject.indexOf(pattern, from);
      return at < 0
          ? NIL
          : varargsOf(LuaValue.valueOf(at + 1), LuaValue.valueOf(at + pattern.m_length));
    }
    Match match = new Match(vm, subject, pattern, true);
    if (!match.find(from)) {
      return NIL;
    }
    return positions
        ? varargsOf(
            LuaValue.valueOf(match.start() + 1), LuaValue.valueOf(match.end()), match.captures())
        : match.results();
  }

  static Varargs matches(VmState vm, Varargs args) {
    LuaValue[] progress = {Args.string(args, 1), Args.string(args, 2), LuaValue.ZERO};
    return new Builtin("gmatch", new Matches(vm, LuaValue.listOf(progress)));
  }

  static Varargs substitute(VmState vm, Varargs args) {
    LuaString subject = Args.string(args, 1);
    Match match = new Match(vm, subject, Args.string(args, 2), true);
    LuaValue replacement = args.arg(3);
    double most =
        args.isnil(4) || Args.integer(args, 4) < 0
            ? Double.POSITIVE_INFINITY
            : Args.integer(args, 4);
    Args.check(
        replacement.isstring() || replacement.istable() || replacement.isfunction(),
        3,
        "string/function/table expected");
    Bytes out = new Bytes();
    int done = 0;
    int count = 0;
    for (; count < most && match.findNext(); count++) {
      out.add(subject, done, match.start());
      done = match.end();
      if (replacement.isstring()) {
        expand(replacement.strvalue(), match, out);
        continue;
      }
      LuaValue value =
          replacement.istable()
              ? replacement.get(match.capture(0))
              : replacement.invoke(match.results()).arg1();
      if (value.toboolean() && !value.isstring()) {
        throw new LuaError("invalid replacement value (a " + value.typename() + ")");
      }
      out.add(value.toboolean() ? value.strvalue() : match.whole());
    }
    return varargsOf(out.add(subject, done, subject.m_length).toLua(), LuaValue.valueOf(count));
  }

  private static void expand(LuaString template, Match match, Bytes out) {
    int at = 0;
    while (at < template.m_length) {
      int c = template.luaByte(at++);
      if (c != '%') {
        out.add(c);
        continue;
      }
      int escaped = at < template.m_length ? template.luaByte(at++) : 0;
      if (escaped == '%') {
        out.add('%');
      } else if (escaped >= '0' && escaped <= '9') {
        out.add(escaped == '0' ? match.whole() : match.capture(escaped - '1').strvalue());
      } else {
        throw new LuaError("invalid use of '%' in replacement string");
      }
    }
  }
}
