package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.Digests;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/** Hashes and spells the expressions of one function. Nothing recurses along a chain. */
record Spelling(Prototype function) {
  private static final int MAX_SPELLED_STEPS = 12;

  static List<Expression> parts(Expression expression) {
    List<Expression> parts = new ArrayList<>(2);
    if (expression instanceof Expression.Link link) {
      parts.add(link.left());
    }
    if (expression instanceof Expression.Index index) {
      parts.add(index.key());
    } else if (expression instanceof Expression.Call call) {
      Optional.ofNullable(call.method()).ifPresent(parts::add);
      parts.addAll(call.arguments());
    } else if (expression instanceof Expression.Arithmetic arithmetic) {
      parts.add(arithmetic.right());
    } else if (expression instanceof Expression.Comparison comparison) {
      parts.add(comparison.right());
    } else if (expression instanceof Expression.Parenthesized wrapped) {
      parts.add(wrapped.inner());
    } else if (expression instanceof Expression.Unary unary) {
      parts.add(unary.operand());
    } else if (expression instanceof Expression.Concatenation chain) {
      parts.addAll(chain.parts());
    } else if (expression instanceof Expression.Logical logical) {
      parts.addAll(logical.operands());
    } else if (expression instanceof Expression.Constructor constructor) {
      for (Expression.Entry entry : constructor.entries()) {
        parts.add(Objects.requireNonNullElse(entry.key(), new Expression.Constant(LuaValue.NIL)));
        parts.add(entry.value());
      }
    }
    return parts;
  }

  /** Visits expressions, and the parts of each for which {@code visitor} returns true. */
  static void walk(List<Expression> roots, Predicate<Expression> visitor) {
    Deque<Expression> stack = new ArrayDeque<>(roots);
    while (!stack.isEmpty()) {
      Expression next = stack.pop();
      List<Expression> parts = visitor.test(next) ? parts(next) : List.of();
      for (int i = parts.size() - 1; i >= 0; i--) {
        stack.push(parts.get(i));
      }
    }
  }

  /** A variable's name, whether it is local or global. Null for any other expression. */
  @Nullable String nameOf(Expression expression) {
    if (expression instanceof Expression.Variable variable) {
      return variable.local().name.tojstring();
    } else if (expression instanceof Expression.Upvalue upvalue) {
      return function.upvalues[upvalue.index()].name.tojstring();
    }
    return expression instanceof Expression.Index index
            && !(index.left() instanceof Expression.Link)
            && "_ENV".equals(nameOf(index.left()))
            && index.key() instanceof Expression.Constant key
        ? key.value().tojstring()
        : null;
  }

  /**
   * Hashes expressions with their variables by name. Of the call {@code blanked}, only the callee
   * counts.
   */
  long hash(List<Expression> roots, Expression.@Nullable Call blanked) {
    long[] hash = {roots.size()};
    walk(
        roots,
        each -> {
          String name = nameOf(each);
          boolean blank = blanked != null && each == blanked;
          hash[0] =
              Digests.mix(
                  hash[0],
                  name != null ? Digests.of(name) : blank ? Digests.of(spell(each)) : kindOf(each));
          return name == null && !blank;
        });
    return hash[0];
  }

  /** Hashes expressions with their locals by register, so that renaming one changes nothing. */
  static long digest(List<Expression> roots) {
    long[] hash = {roots.size()};
    walk(
        roots,
        each -> {
          hash[0] = Digests.mix(hash[0], kindOf(each));
          return true;
        });
    return hash[0];
  }

  private static long kindOf(Expression expression) {
    String kind;
    if (expression instanceof Expression.Constant constant) {
      return Digests.of(constant.value());
    } else if (expression instanceof Expression.Variable variable) {
      kind = "local" + variable.local().register;
    } else if (expression instanceof Expression.Upvalue upvalue) {
      kind = "upvalue" + upvalue.index();
    } else if (expression instanceof Expression.Unary unary) {
      kind = "operator" + unary.opcode();
    } else if (expression instanceof Expression.Arithmetic arithmetic) {
      kind = "operator" + arithmetic.opcode();
    } else if (expression instanceof Expression.Comparison test) {
      kind = "operator" + test.opcode() + test.swapped() + test.negated();
    } else if (expression instanceof Expression.Logical logical) {
      kind = logical.or() ? "or" : "and";
    } else if (expression instanceof Expression.Call call) {
      kind = call.method() == null ? "call" : "method";
    } else if (expression instanceof Expression.Index
        || expression instanceof Expression.Concatenation) {
      kind = expression instanceof Expression.Index ? "index" : "..";
    } else if (expression instanceof Expression.Closure
        || expression instanceof Expression.Extras) {
      kind = expression instanceof Expression.Closure ? "function" : "...";
    } else {
      kind = expression instanceof Expression.Constructor ? "{}" : "()";
    }
    return Digests.mix(Digests.of(kind), parts(expression).size());
  }

  /** A short text for an expression, such as {@code units[].on} or {@code hero:Say()}. */
  String spell(Expression expression) {
    StringBuilder text = new StringBuilder();
    Expression at = expression;
    for (int steps = 0;
        steps < MAX_SPELLED_STEPS && nameOf(at) == null && at instanceof Expression.Link link;
        steps++) {
      if (at instanceof Expression.Call call) {
        text.insert(0, call.method() == null ? "()" : ":" + call.method().value() + "()");
      } else {
        text.insert(0, at instanceof Expression.Index index ? key(index.key()) : "");
      }
      at = link.left();
    }
    return Objects.requireNonNullElse(nameOf(at), "?") + text;
  }

  static String key(@Nullable Expression key) {
    return key instanceof Expression.Constant constant && constant.value() instanceof LuaString name
        ? "." + name.tojstring()
        : "[]";
  }

  /** Hashes of those expressions that are string literals. */
  static List<Long> strings(List<Expression> expressions) {
    return expressions.stream()
        .filter(
            each ->
                each instanceof Expression.Constant constant
                    && constant.value() instanceof LuaString)
        .map(Spelling::kindOf)
        .toList();
  }

  static long fold(long start, List<Long> hashes) {
    return hashes.stream().reduce(start, Digests::mix);
  }
}
