package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.internal.compiler.Expression.Arithmetic;
import dev.keepsake.runtime.internal.compiler.Expression.Call;
import dev.keepsake.runtime.internal.compiler.Expression.Comparison;
import dev.keepsake.runtime.internal.compiler.Expression.Constant;
import dev.keepsake.runtime.internal.compiler.Expression.Constructor;
import dev.keepsake.runtime.internal.compiler.Expression.Entry;
import dev.keepsake.runtime.internal.compiler.Expression.Index;
import dev.keepsake.runtime.internal.compiler.Expression.Link;
import dev.keepsake.runtime.internal.compiler.Expression.Logical;
import dev.keepsake.runtime.internal.compiler.Expression.Parenthesized;
import dev.keepsake.runtime.internal.compiler.Expression.Unary;
import dev.keepsake.runtime.internal.compiler.Expression.Upvalue;
import dev.keepsake.runtime.internal.compiler.Expression.Variable;
import dev.keepsake.runtime.internal.compiler.Statement.Label;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.luaj.vm2.Lua;

/** Generates the code of expressions. */
final class ExpressionGenerator {
  /** As a number of values: all that there are. */
  static final int ALL = -1;

  private final Assembler out;

  ExpressionGenerator(Assembler out) {
    this.out = out;
  }

  /** Evaluates into a new register, and returns that. */
  int push(Expression expression) {
    into(expression, out.free);
    return out.reserve(1);
  }

  /** Returns a register that holds the value: a local's own, or a new one. */
  int register(Expression expression) {
    return bare(expression) instanceof Variable variable
        ? variable.local().register
        : push(expression);
  }

  /** Returns an operand that can be a constant as well as a register. */
  int operand(Expression expression) {
    if (bare(expression) instanceof Constant constant
        && out.constant(constant.value()) <= Lua.MAXINDEXRK) {
      return Lua.RKASK(out.constant(constant.value()));
    }
    return register(expression);
  }

  /** Pushes {@code wanted} values, or all. Returns how many, or ALL if only the run can tell. */
  int pushList(List<Expression> list, int wanted) {
    int base = out.free;
    boolean open = !list.isEmpty() && list.get(list.size() - 1).isMultiple();
    int fixed = list.size() - (open ? 1 : 0);
    list.subList(0, fixed).forEach(this::push);
    if (open) {
      multiple(list.get(fixed), wanted == ALL ? ALL : Math.max(0, wanted - fixed));
    } else if (wanted > fixed) {
      out.emit(Lua.OP_LOADNIL, out.free, wanted - fixed - 1, 0);
    }
    if (wanted == ALL) {
      return open ? ALL : fixed;
    }
    out.free = base;
    out.reserve(wanted);
    return wanted;
  }

  /** Evaluates a call or {@code ...} into the free registers, which it leaves unreserved. */
  void multiple(Expression expression, int wanted) {
    if (expression instanceof Call call) {
      call(call, Lua.OP_CALL, wanted);
    } else {
      out.emit(Lua.OP_VARARG, out.reserve(1), wanted + 1, 0);
      out.free--;
    }
  }

  void call(Call call, int opcode, int wanted) {
    int base = out.free;
    finishCall(
        call,
        call.method() == null ? push(call.left()) : register(call.left()),
        base,
        opcode,
        wanted);
  }

  private void finishCall(Call call, int left, int base, int opcode, int wanted) {
    out.free = base;
    out.reserve(call.method() == null ? 1 : 2);
    if (call.method() != null) {
      out.emit(Lua.OP_SELF, base, left, operand(call.method()));
      out.free = base + 2;
    } else {
      move(base, left);
    }
    boolean open = pushList(call.arguments(), ALL) == ALL;
    out.line = call.line();
    if (out.notes != null) {
      out.notes.calls.put(call, out.next());
    }
    out.emit(opcode, base, open ? 0 : out.free - base, wanted + 1);
    out.free = base;
  }

  /** Evaluates into a local's register, which is written last, or into the first free one. */
  void into(Expression given, int target) {
    Expression expression = bare(given);
    int base = out.free;
    out.free = out.reserve(1);
    if (expression instanceof Constant constant) {
      out.load(target, constant.value());
    } else if (expression instanceof Variable variable) {
      move(target, variable.local().register);
    } else if (expression instanceof Upvalue upvalue) {
      out.emit(Lua.OP_GETUPVAL, target, upvalue.index(), 0);
    } else if (expression instanceof Expression.Closure closure) {
      out.line = closure.line();
      out.closure(target, closure.function());
    } else if (expression instanceof Unary unary) {
      int operand = register(unary.operand());
      out.line = unary.line();
      out.emit(unary.opcode(), target, operand, 0);
    } else if (expression instanceof Expression.Concatenation chain) {
      chain.parts().forEach(this::push);
      out.line = chain.line();
      out.emit(Lua.OP_CONCAT, target, base, out.free - 1);
    } else if (expression instanceof Link link) {
      chain(link, target);
    } else if (expression instanceof Logical logical) {
      logical(logical);
      move(target, base);
    } else if (expression instanceof Constructor constructor) {
      constructor(constructor);
      move(target, base);
    } else {
      out.emit(Lua.OP_VARARG, target, 2, 0);
    }
    out.free = base;
  }

  /** Evaluates from the innermost link outwards, without recursion. */
  private void chain(Link outermost, int target) {
    int base = out.free;
    Deque<Link> links = new ArrayDeque<>(List.of(outermost));
    while (links.element().left() instanceof Link inner) {
      links.push(inner);
    }
    Link first = links.element();
    int left;
    if (first instanceof Index && first.left() instanceof Upvalue upvalue) {
      left = ~upvalue.index();
    } else {
      left =
          first instanceof Index || first instanceof Call
              ? register(first.left())
              : operand(first.left());
    }
    for (Link link : links) {
      link(link, left, base, link == outermost ? target : base);
      out.free = base;
      left = out.reserve(1);
    }
  }

  /** Applies one link to {@code left}, which is an operand or the complement of an upvalue. */
  private void link(Link link, int left, int base, int target) {
    if (link instanceof Call call) {
      finishCall(call, left, base, Lua.OP_CALL, 1);
      move(target, base);
    } else if (link instanceof Index index) {
      int key = operand(index.key());
      out.line = index.line();
      out.emit(left < 0 ? Lua.OP_GETTABUP : Lua.OP_GETTABLE, target, left < 0 ? ~left : left, key);
    } else if (link instanceof Arithmetic arithmetic) {
      int right = operand(arithmetic.right());
      out.line = arithmetic.line();
      out.emit(arithmetic.opcode(), target, left, right);
    } else {
      Label holds = new Label();
      compare((Comparison) link, left, true, holds);
      out.emit(Lua.OP_LOADBOOL, target, 0, 1);
      out.place(holds);
      out.emit(Lua.OP_LOADBOOL, target, 1, 0);
    }
  }

  private void compare(Comparison comparison, int left, boolean when, Label target) {
    int right = operand(comparison.right());
    boolean swapped = comparison.swapped();
    out.line = comparison.line();
    out.emit(
        comparison.opcode(),
        when != comparison.negated() ? 1 : 0,
        swapped ? right : left,
        swapped ? left : right);
    out.jump(target);
  }

  /** Jumps to {@code target} if the condition's truth is {@code when}. */
  void jumpIf(Expression given, boolean when, Label target) {
    Expression condition = bare(given);
    int base = out.free;
    if (condition instanceof Constant constant) {
      if (constant.value().toboolean() == when) {
        out.jump(target);
      }
    } else if (condition instanceof Unary unary && unary.opcode() == Lua.OP_NOT) {
      jumpIf(unary.operand(), !when, target);
    } else if (condition instanceof Comparison comparison) {
      compare(comparison, operand(comparison.left()), when, target);
    } else if (condition instanceof Logical logical) {
      Label past = new Label();
      int last = logical.operands().size() - 1;
      for (Expression operand : logical.operands().subList(0, last)) {
        jumpIf(operand, logical.or(), logical.or() == when ? target : past);
      }
      jumpIf(logical.operands().get(last), when, target);
      out.place(past);
    } else {
      out.emit(Lua.OP_TEST, register(condition), 0, when ? 1 : 0);
      out.jump(target);
    }
    out.free = base;
  }

  private void logical(Logical logical) {
    Label done = new Label();
    int last = logical.operands().size() - 1;
    for (Expression operand : logical.operands().subList(0, last)) {
      into(operand, out.free);
      out.emit(Lua.OP_TEST, out.free, 0, logical.or() ? 1 : 0);
      out.jump(done);
    }
    into(logical.operands().get(last), out.free);
    out.place(done);
  }

  private void constructor(Constructor constructor) {
    List<Entry> entries = constructor.entries();
    int items = (int) entries.stream().filter(entry -> entry.key() == null).count();
    int table = out.reserve(1);
    out.line = constructor.line();
    out.emit(Lua.OP_NEWTABLE, table, encodedSize(items), encodedSize(entries.size() - items));
    int batch = 1;
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean last = i == entries.size() - 1;
      boolean open = last && entry.key() == null && entry.value().isMultiple();
      int waiting = out.free;
      if (entry.key() != null) {
        int key = operand(entry.key());
        int value = operand(entry.value());
        out.line = entry.line();
        out.emit(Lua.OP_SETTABLE, table, key, value);
        out.free = waiting;
      } else if (open) {
        multiple(entry.value(), ALL);
      } else {
        push(entry.value());
      }
      int count = out.free - table - 1;
      if (open || count == Lua.LFIELDS_PER_FLUSH || (last && count > 0)) {
        out.line = entry.line();
        out.emit(Lua.OP_SETLIST, table, open ? 0 : count, batch <= Lua.MAXARG_C ? batch : 0);
        if (batch > Lua.MAXARG_C) {
          out.emitExtra(batch);
        }
        batch++;
        out.free = table + 1;
      }
    }
  }

  /** Rounds a size up to five bits of exponent and three of mantissa. */
  private static int encodedSize(int size) {
    int exponent = 0;
    int mantissa = size;
    for (; mantissa >= 16; exponent++) {
      mantissa = (mantissa + 1) / 2;
    }
    return exponent * 8 + mantissa;
  }

  void move(int target, int source) {
    if (target != source) {
      out.emit(Lua.OP_MOVE, target, source, 0);
    }
  }

  /** Where one value is wanted, parentheses change nothing. */
  private static Expression bare(Expression expression) {
    return expression instanceof Parenthesized wrapped ? bare(wrapped.inner()) : expression;
  }
}
