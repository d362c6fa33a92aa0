package dev.keepsake.runtime.internal.compiler;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/** An expression, with its names resolved. A {@code line} is the one that its errors give. */
interface Expression {
  /** Whether it can have any number of values. */
  default boolean isMultiple() {
    return this instanceof Call || this instanceof Extras;
  }

  /** An expression that starts by evaluating another. Chains of these can be of any length. */
  interface Link extends Expression {
    Expression left();
  }

  record Constant(LuaValue value) implements Expression {}

  /** {@code ...} */
  record Extras() implements Expression {}

  record Variable(Local local) implements Expression {}

  record Upvalue(int index) implements Expression {}

  record Closure(Prototype function, int line) implements Expression {}

  /** Cuts a call down to one value, and makes a variable no target. */
  record Parenthesized(Expression inner) implements Expression {}

  record Unary(int opcode, Expression operand, int line) implements Expression {}

  record Concatenation(List<Expression> parts, int line) implements Expression {}

  /** Operands joined by {@code or}, or else by {@code and}. */
  record Logical(boolean or, List<Expression> operands) implements Expression {}

  record Constructor(List<Entry> entries, int line) implements Expression {}

  /** A field of a constructor or, with no key, an item. */
  record Entry(@Nullable Expression key, Expression value, int line) {}

  record Index(Expression left, Expression key, int line) implements Link {}

  record Call(Expression left, @Nullable Constant method, List<Expression> arguments, int line)
      implements Link {}

  record Arithmetic(int opcode, Expression left, Expression right, int line) implements Link {}

  /** EQ, LT or LE, which {@code >} takes with its operands swapped, and {@code ~=} negated. */
  record Comparison(
      int opcode, boolean swapped, boolean negated, Expression left, Expression right, int line)
      implements Link {}
}
