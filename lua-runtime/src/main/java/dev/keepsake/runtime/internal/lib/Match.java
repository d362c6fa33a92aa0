package dev.keepsake.runtime.internal.lib;

import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.NumberText;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/** Searches one string for a Lua pattern, by backtracking. Offsets count from 0. */
final class Match {
  private static final int MAX_CAPTURES = 32;
  private static final int MAX_DEPTH = 200;
  private static final int FAILED = -1;

  // In place of a capture's end.
  private static final int OPEN = -1;
  private static final int POSITION = -2;

  private final VmState vm;
  private final LuaString subject;
  private final LuaString pattern;
  private final boolean anchored;

  /** The start and the end of each capture. */
  private int[] bounds = new int[4];

  private int captures;
  private int start;
  private int end;
  int next;

  Match(VmState vm, LuaString subject, LuaString pattern, boolean mayAnchor) {
    this.vm = vm;
    this.subject = subject;
    this.pattern = pattern;
    this.anchored = mayAnchor && symbol(0) == '^';
  }

  boolean find(int from) {
    for (start = from; start <= subject.m_length; start++) {
      captures = 0;
      end = match(start, anchored ? 1 : 0, 0);
      if (end != FAILED || anchored) {
        return end != FAILED;
      }
    }
    return false;
  }

  /** Finds the match after the last one. */
  boolean findNext() {
    boolean found = find(next);
    next = !found || anchored ? Integer.MAX_VALUE : Math.max(end, start + 1);
    return found;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  LuaString whole() {
    return subject.substring(start, end);
  }

  /** A capture. The whole match stands in for the first, if there are none. */
  LuaValue capture(int index) {
    if (index >= captures) {
      if (index > 0) {
        throw new LuaError("invalid capture index");
      }
      return whole();
    }
    int from = bounds[2 * index];
    int to = bounds[2 * index + 1];
    if (to == OPEN) {
      throw new LuaError("unfinished capture");
    }
    return to == POSITION ? LuaValue.valueOf(from + 1) : subject.substring(from, to);
  }

  Varargs captures() {
    LuaValue[] values = new LuaValue[captures];
    Arrays.setAll(values, this::capture);
    return varargsOf(values);
  }

  Varargs results() {
    return captures <= 1 ? capture(0) : captures();
  }

  private int symbol(int p) {
    return p < pattern.m_length ? pattern.luaByte(p) : -1;
  }

  /**
   * Matches the pattern from {@code from} against the subject at {@code offset}. Returns the end.
   */
  private int match(int offset, int from, int depth) {
    vm.step();
    if (depth == MAX_DEPTH) {
      throw new LuaError("pattern too complex");
    }
    int s = offset;
    int p = from;
    while (s != FAILED && p < pattern.m_length) {
      int c = symbol(p);
      int escaped = c == '%' ? symbol(p + 1) : -1;
      if (c == '(' || c == ')') {
        return c == '(' ? open(s, p + 1, depth + 1) : close(s, p + 1, depth + 1);
      } else if (c == '$' && p + 1 == pattern.m_length) {
        return s == subject.m_length ? s : FAILED;
      } else if (escaped == 'b') {
        s = balanced(s, symbol(p + 2), symbol(p + 3));
        p += 4;
      } else if (escaped == 'f') {
        s = frontier(s, p + 2);
        p = itemEnd(p + 2);
      } else if (escaped >= '0' && escaped <= '9') {
        s = repeated(s, escaped - '1');
        p += 2;
      } else {
        int after = itemEnd(p);
        if ("*+-?".indexOf(symbol(after)) < 0) {
          s = accepts(s, p, after) ? s + 1 : FAILED;
          p = after;
        } else if (accepts(s, p, after)) {
          return quantified(s, p, after, depth + 1);
        } else {
          s = symbol(after) == '+' ? FAILED : s;
          p = after + 1;
        }
      }
    }
    return s;
  }

  /** Tries each count that the quantifier at {@code after} allows, in its order of preference. */
  private int quantified(int s, int p, int after, int depth) {
    int quantifier = symbol(after);
    if (quantifier == '-') {
      for (int to = s; ; to++) {
        int result = match(to, after + 1, depth);
        if (result != FAILED || !accepts(to, p, after)) {
          return result;
        }
      }
    }
    int to = s + 1;
    while (quantifier != '?' && accepts(to, p, after)) {
      if ((to & 15) == 0) {
        vm.step();
      }
      to++;
    }
    int result = FAILED;
    for (; result == FAILED && to >= (quantifier == '+' ? s + 1 : s); to--) {
      result = match(to, after + 1, depth);
    }
    return result;
  }

  private int open(int s, int p, int depth) {
    if (captures == MAX_CAPTURES) {
      throw new LuaError("too many captures");
    } else if (2 * captures == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    boolean position = symbol(p) == ')';
    bounds[2 * captures] = s;
    bounds[2 * captures++ + 1] = position ? POSITION : OPEN;
    int result = match(s, position ? p + 1 : p, depth);
    captures -= result == FAILED ? 1 : 0;
    return result;
  }

  private int close(int s, int p, int depth) {
    int slot = 2 * captures - 1;
    while (slot > 0 && bounds[slot] != OPEN) {
      slot -= 2;
    }
    if (slot < 0) {
      throw new LuaError("invalid pattern capture");
    }
    bounds[slot] = s;
    int result = match(s, p, depth);
    if (result == FAILED) {
      bounds[slot] = OPEN;
    }
    return result;
  }

  @SuppressWarnings("OrphanedFormatString") // The message quotes a Lua pattern.
  private int balanced(int s, int opener, int closer) {
    if (closer < 0) {
      throw new LuaError("malformed pattern (missing arguments to '%b')");
    }
    int open = s < subject.m_length && subject.luaByte(s) == opener ? 1 : 0;
    for (int at = s + 1; open > 0 && at < subject.m_length; at++) {
      int c = subject.luaByte(at);
      open += c == closer ? -1 : c == opener ? 1 : 0;
      if (open == 0) {
        return at + 1;
      }
    }
    return FAILED;
  }

  @SuppressWarnings("OrphanedFormatString") // The message quotes a Lua pattern.
  private int frontier(int s, int p) {
    if (symbol(p) != '[') {
      throw new LuaError("missing '[' after '%f' in pattern");
    }
    int after = itemEnd(p);
    int before = s == 0 ? 0 : subject.luaByte(s - 1);
    int current = s == subject.m_length ? 0 : subject.luaByte(s);
    return !inSet(before, p, after) && inSet(current, p, after) ? s : FAILED;
  }

  /** Matches the text of an earlier capture again. */
  private int repeated(int s, int index) {
    if (index < 0 || index >= captures || bounds[2 * index + 1] == OPEN) {
      throw new LuaError("invalid capture index %" + (index + 1));
    }
    int length = bounds[2 * index + 1] - bounds[2 * index];
    return length >= 0
            && length <= subject.m_length - s
            && LuaString.equals(subject, bounds[2 * index], subject, s, length)
        ? s + length
        : FAILED;
  }

  /** Where the character, class or set at {@code p} ends. */
  private int itemEnd(int p) {
    if (symbol(p) == '%') {
      if (symbol(p + 1) < 0) {
        throw new LuaError("malformed pattern (ends with '%')");
      }
      return p + 2;
    } else if (symbol(p) != '[') {
      return p + 1;
    }
    int at = symbol(p + 1) == '^' ? p + 2 : p + 1;
    do {
      if (at >= pattern.m_length) {
        throw new LuaError("malformed pattern (missing ']')");
      }
      at += symbol(at) == '%' ? 2 : 1;
    } while (symbol(at) != ']');
    return at + 1;
  }

  private boolean accepts(int s, int p, int after) {
    if (s >= subject.m_length) {
      return false;
    }
    int c = subject.luaByte(s);
    return switch (symbol(p)) {
      case '.' -> true;
      case '%' -> inClass(c, symbol(p + 1));
      case '[' -> inSet(c, p, after);
      default -> c == symbol(p);
    };
  }

  private boolean inSet(int c, int p, int after) {
    boolean negated = symbol(p + 1) == '^';
    boolean found = false;
    int at = negated ? p + 2 : p + 1;
    while (!found && at < after - 1) {
      if (symbol(at) == '%') {
        found = inClass(c, symbol(at + 1));
        at += 2;
      } else if (symbol(at + 1) == '-' && at + 3 < after) {
        found = c >= symbol(at) && c <= symbol(at + 2);
        at += 3;
      } else {
        found = c == symbol(at++);
      }
    }
    return found != negated;
  }

  private static boolean inClass(int c, int name) {
    boolean letter = (c | ' ') >= 'a' && (c | ' ') <= 'z';
    boolean digit = c >= '0' && c <= '9';
    boolean visible = c > ' ' && c < 127;
    boolean wanted = name >= 'a';
    return switch (name >= 'A' && name <= 'Z' ? name | ' ' : name) {
      case 'a' -> letter == wanted;
      case 'c' -> (c < ' ' || c == 127) == wanted;
      case 'd' -> digit == wanted;
      case 'g' -> visible == wanted;
      case 'l' -> (letter && c >= 'a') == wanted;
      case 'p' -> (visible && !letter && !digit) == wanted;
      case 's' -> NumberText.isSpace(c) == wanted;
      case 'u' -> (letter && c <= 'Z') == wanted;
      case 'w' -> (letter || digit) == wanted;
      case 'x' -> (digit || (letter && (c | ' ') <= 'f')) == wanted;
      case 'z' -> (c == 0) == wanted;
      default -> c == name;
    };
  }
}
