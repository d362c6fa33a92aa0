package dev.keepsake.runtime.internal.compiler;

import static org.luaj.vm2.LuaValue.FALSE;
import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.TRUE;

import dev.keepsake.runtime.internal.compiler.Expression.Arithmetic;
import dev.keepsake.runtime.internal.compiler.Expression.Comparison;
import dev.keepsake.runtime.internal.compiler.Expression.Concatenation;
import dev.keepsake.runtime.internal.compiler.Expression.Constant;
import dev.keepsake.runtime.internal.compiler.Expression.Entry;
import dev.keepsake.runtime.internal.compiler.Expression.Index;
import dev.keepsake.runtime.internal.compiler.Expression.Logical;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Parses the expressions of one function. */
final class ExpressionParser {
  private static final int UNARY_PRECEDENCE = 7;
  private static final Map<String, Integer> UNARY =
      Map.of("-", Lua.OP_UNM, "not", Lua.OP_NOT, "#", Lua.OP_LEN);
  private static final Map<String, Integer> ARITHMETIC =
      Map.of(
          "+",
          Lua.OP_ADD,
          "-",
          Lua.OP_SUB,
          "*",
          Lua.OP_MUL,
          "/",
          Lua.OP_DIV,
          "%",
          Lua.OP_MOD,
          "^",
          Lua.OP_POW);
  private static final Map<String, LuaValue> WORDS =
      Map.of("nil", NIL, "true", TRUE, "false", FALSE);

  private final Tokens tokens;
  private final Scope scope;
  private final Parser statements;

  ExpressionParser(Tokens tokens, Scope scope, Parser statements) {
    this.tokens = tokens;
    this.scope = scope;
    this.statements = statements;
  }

  List<Expression> list() {
    List<Expression> list = new ArrayList<>();
    do {
      list.add(expression());
    } while (tokens.accept(","));
    return list;
  }

  Expression expression() {
    return above(0);
  }

  private static int precedence(String operator) {
    return switch (operator) {
      case "or" -> 1;
      case "and" -> 2;
      case "<", ">", "<=", ">=", "~=", "==" -> 3;
      case ".." -> 4;
      case "+", "-" -> 5;
      case "*", "/", "%" -> 6;
      case "^" -> 8;
      default -> 0;
    };
  }

  /** Parses an expression whose operators all bind tighter than {@code floor}. */
  private Expression above(int floor) {
    return tokens.nested(
        () -> {
          Expression left = unary();
          while (precedence(tokens.kind()) > floor) {
            left = binary(left, tokens.take());
          }
          return left;
        });
  }

  private Expression unary() {
    Integer opcode = UNARY.get(tokens.kind());
    if (opcode == null) {
      return simple();
    }
    int line = tokens.take().line();
    Expression operand = above(UNARY_PRECEDENCE);
    if (opcode == Lua.OP_UNM
        && operand instanceof Constant constant
        && constant.value() instanceof LuaNumber number) {
      return new Constant(LuaValue.valueOf(-number.todouble()));
    }
    return new Expression.Unary(opcode, operand, line);
  }

  private Expression binary(Expression left, Token operator) {
    String kind = operator.kind();
    Expression right = above(precedence(kind) - (kind.equals("^") ? 1 : 0));
    Integer opcode = ARITHMETIC.get(kind);
    if (opcode != null) {
      return new Arithmetic(opcode, left, right, operator.line());
    } else if (precedence(kind) == precedence("==")) {
      int test =
          kind.length() == 1
              ? Lua.OP_LT
              : kind.equals("==") || kind.equals("~=") ? Lua.OP_EQ : Lua.OP_LE;
      return new Comparison(
          test, kind.startsWith(">"), kind.equals("~="), left, right, tokens.lastLine());
    }
    List<Expression> operands = new ArrayList<>(List.of(left, right));
    while (tokens.accept(kind)) {
      operands.add(above(precedence(kind)));
    }
    return kind.equals("..")
        ? new Concatenation(operands, operator.line())
        : new Logical(kind.equals("or"), operands);
  }

  private Expression simple() {
    LuaValue word = WORDS.get(tokens.kind());
    if (word != null) {
      tokens.take();
      return new Constant(word);
    } else if (tokens.at(Token.NUMBER) || tokens.at(Token.STRING)) {
      return new Constant(tokens.take().value());
    } else if (tokens.at("...") && scope.function.is_vararg == 0) {
      throw tokens.error("cannot use '...' outside a vararg function");
    } else if (tokens.accept("...")) {
      return new Expression.Extras();
    } else if (tokens.accept("function")) {
      return statements.function(false, tokens.line());
    }
    return tokens.at("{") ? constructor() : suffixed();
  }

  /** Parses a name or a parenthesis, with the indexes and calls that follow it. */
  Expression suffixed() {
    int line = tokens.line();
    Expression result;
    if (tokens.accept("(")) {
      result = new Expression.Parenthesized(expression());
      tokens.close(")", "(", line);
    } else if (tokens.at(Token.NAME)) {
      result = variable();
    } else {
      throw tokens.error("unexpected symbol");
    }
    while (true) {
      if (tokens.accept(".")) {
        result = field(result);
      } else if (tokens.at("[")) {
        result = new Index(result, bracketed(), tokens.lastLine());
      } else if (tokens.accept(":")) {
        result = new Expression.Call(result, new Constant(tokens.name()), arguments(line), line);
      } else if (tokens.at("(") || tokens.at("{") || tokens.at(Token.STRING)) {
        result = new Expression.Call(result, null, arguments(line), line);
      } else {
        return result;
      }
    }
  }

  Expression variable() {
    LuaString name = tokens.name();
    Expression found = scope.find(name);
    return found != null
        ? found
        : new Index(
            Objects.requireNonNull(scope.find(LuaValue.ENV)),
            new Constant(name),
            tokens.lastLine());
  }

  Expression field(Expression owner) {
    return new Index(owner, new Constant(tokens.name()), tokens.lastLine());
  }

  private Expression bracketed() {
    tokens.expect("[");
    Expression key = expression();
    tokens.expect("]");
    return key;
  }

  private List<Expression> arguments(int line) {
    if (tokens.at("{") || tokens.at(Token.STRING)) {
      return List.of(simple());
    } else if (!tokens.accept("(")) {
      throw tokens.error("function arguments expected");
    }
    List<Expression> arguments = tokens.at(")") ? List.of() : list();
    tokens.close(")", "(", line);
    return arguments;
  }

  private Expression constructor() {
    int line = tokens.take().line();
    List<Entry> entries = new ArrayList<>();
    for (boolean more = true;
        more && !tokens.at("}");
        more = tokens.accept(",") || tokens.accept(";")) {
      Expression key = null;
      if (tokens.at("[") || (tokens.at(Token.NAME) && tokens.peek().equals("="))) {
        key = tokens.at("[") ? bracketed() : new Constant(tokens.name());
        tokens.expect("=");
      }
      entries.add(new Entry(key, expression(), tokens.lastLine()));
    }
    tokens.close("}", "{", line);
    return new Expression.Constructor(entries, line);
  }
}
