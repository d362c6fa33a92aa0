package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.internal.compiler.Statement.Assignment;
import dev.keepsake.runtime.internal.compiler.Statement.Block;
import dev.keepsake.runtime.internal.compiler.Statement.Branch;
import dev.keepsake.runtime.internal.compiler.Statement.Declaration;
import dev.keepsake.runtime.internal.compiler.Statement.Label;
import dev.keepsake.runtime.spi.Outline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.Prototype;

/** Parses the statements of one function, and has its code generated. */
public final class Parser {
  private static final Set<String> BLOCK_ENDS = Set.of("else", "elseif", "end", "until", Token.END);
  private static final List<LuaString> COUNTER = hidden("index", "limit", "step");
  private static final List<LuaString> ITERATOR = hidden("generator", "state", "control");

  private final Tokens tokens;
  private final Scope scope;
  private final @Nullable Outliner outliner;
  private final ExpressionParser expressions;

  private Parser(
      Tokens tokens,
      @Nullable Scope outer,
      LuaString source,
      int line,
      @Nullable Outliner outliner) {
    this.outliner = outliner;
    this.tokens = tokens;
    this.scope = new Scope(tokens, outer, line);
    this.expressions = new ExpressionParser(tokens, scope, this);
    scope.function.source = source;
    scope.open();
  }

  /**
   * Compiles a chunk.
   *
   * @param source the bytes of its text, one to a character
   * @throws LuaError if it has a syntax error
   */
  public static Prototype compile(String source, String chunkName) {
    return compile(source, chunkName, null);
  }

  /** Compiles a chunk, and describes its functions. */
  public static Outline outline(String source, String chunkName) {
    Outliner outliner = new Outliner();
    return outliner.outlineOf(compile(source, chunkName, outliner));
  }

  private static Prototype compile(String source, String chunkName, @Nullable Outliner outliner) {
    Tokens tokens = new Tokens(new Lexer(source, Places.chunk(chunkName)));
    Parser main = new Parser(tokens, null, LuaValue.valueOf(chunkName), 0, outliner);
    main.scope.function.is_vararg = 1;
    List<Statement> statements = main.statements();
    tokens.expect(Token.END);
    return main.generate(List.of(), statements);
  }

  /** Parses an inner function, from its parameters on. */
  Expression function(boolean method, int line) {
    Parser inner = new Parser(tokens, scope, scope.function.source, line, outliner);
    List<LuaString> names = new ArrayList<>(method ? List.of(LuaValue.valueOf("self")) : List.of());
    tokens.expect("(");
    for (boolean more = !tokens.at(")"); more; ) {
      if (tokens.accept("...")) {
        inner.scope.function.is_vararg = 1;
        break;
      } else if (!tokens.at(Token.NAME)) {
        throw tokens.error("<name> or '...' expected");
      }
      names.add(tokens.name());
      more = tokens.accept(",");
    }
    List<Local> parameters = inner.scope.declare(names);
    tokens.expect(")");
    List<Statement> statements = inner.statements();
    inner.scope.function.lastlinedefined = tokens.line();
    tokens.close("end", "function", line);
    return new Expression.Closure(inner.generate(parameters, statements), tokens.lastLine());
  }

  private Prototype generate(List<Local> parameters, List<Statement> statements) {
    Block body = closeBlock(statements);
    scope.function.upvalues = scope.upvalues();
    Notes notes = outliner == null ? null : new Notes();
    StatementGenerator.generate(new Assembler(scope.function, tokens, notes), parameters, body);
    if (outliner != null && notes != null) {
      outliner.add(scope.function, body, notes);
    }
    return scope.function;
  }

  private Block block() {
    scope.open();
    return closeBlock(statements());
  }

  private Block closeBlock(List<Statement> statements) {
    return new Block(statements, scope.close(), tokens.lastLine());
  }

  private List<Statement> statements() {
    List<Statement> statements = new ArrayList<>();
    while (!BLOCK_ENDS.contains(tokens.kind())) {
      if (tokens.accept("return")) {
        boolean bare = BLOCK_ENDS.contains(tokens.kind()) || tokens.at(";");
        statements.add(
            new Statement.Return(bare ? List.of() : expressions.list(), tokens.lastLine()));
        tokens.accept(";");
        break;
      } else if (tokens.at("::")) {
        labels(statements);
      } else if (tokens.accept("local")) {
        local(statements);
      } else if (!tokens.accept(";")) {
        statements.add(tokens.nested(this::statement));
      }
    }
    return statements;
  }

  private void labels(List<Statement> statements) {
    List<Token> names = new ArrayList<>();
    while (tokens.at("::") || tokens.at(";")) {
      if (tokens.take().kind().equals("::")) {
        names.add(tokens.expect(Token.NAME));
        tokens.expect("::");
      }
    }
    boolean endsBlock = BLOCK_ENDS.contains(tokens.kind()) && !tokens.at("until");
    names.forEach(
        name -> statements.add(scope.label(name.value().tojstring(), name.line(), endsBlock)));
  }

  private void local(List<Statement> statements) {
    if (tokens.accept("function")) {
      List<Local> declared = scope.declare(List.of(tokens.name()));
      Expression function = tokens.nested(() -> function(false, tokens.line()));
      statements.add(new Declaration(declared, List.of(function), tokens.lastLine()));
    } else {
      List<LuaString> names = names(tokens.name());
      List<Expression> values = tokens.accept("=") ? expressions.list() : List.of();
      statements.add(new Declaration(scope.declare(names), values, tokens.lastLine()));
    }
  }

  private List<LuaString> names(LuaString first) {
    List<LuaString> names = new ArrayList<>(List.of(first));
    while (tokens.accept(",")) {
      names.add(tokens.name());
    }
    return names;
  }

  private Statement statement() {
    int line = tokens.line();
    if (tokens.accept("if")) {
      return conditional(line);
    } else if (tokens.accept("do")) {
      return ended(block(), "do", line);
    } else if (tokens.accept("while")) {
      scope.open();
      return new Statement.While(ended(branch("do"), "while", line), closeLoop());
    } else if (tokens.accept("repeat")) {
      return repeat(line);
    } else if (tokens.accept("for")) {
      return ended(forLoop(line), "for", line);
    } else if (tokens.accept("function")) {
      return namedFunction(line);
    } else if (tokens.accept("break")) {
      return scope.jump(Scope.BREAK, line);
    } else if (tokens.accept("goto")) {
      return scope.jump(tokens.name().tojstring(), line);
    }
    return callOrAssignment();
  }

  private <T> T ended(T parsed, String opener, int line) {
    tokens.close("end", opener, line);
    return parsed;
  }

  private Branch branch(String keyword) {
    Expression condition = expressions.expression();
    int line = tokens.lastLine();
    tokens.expect(keyword);
    return new Branch(condition, block(), line);
  }

  private Statement conditional(int line) {
    List<Branch> branches = new ArrayList<>();
    do {
      branches.add(branch("then"));
    } while (tokens.accept("elseif"));
    return ended(new Statement.If(branches, tokens.accept("else") ? block() : null), "if", line);
  }

  /** Ends the block around a loop, and returns where {@code break} goes. */
  private Label closeLoop() {
    Label exit = scope.label(Scope.BREAK, 0, true);
    scope.close();
    return exit;
  }

  private Statement repeat(int line) {
    scope.open();
    scope.open();
    List<Statement> body = statements();
    tokens.close("until", "repeat", line);
    Expression condition = expressions.expression();
    return new Statement.Repeat(
        new Branch(condition, closeBlock(body), tokens.lastLine()), closeLoop());
  }

  private Statement forLoop(int line) {
    LuaString first = tokens.name();
    boolean counting = tokens.accept("=");
    if (!counting && !tokens.at(",") && !tokens.at("in")) {
      throw tokens.error("'=' or 'in' expected");
    }
    List<LuaString> names = counting ? List.of(first) : names(first);
    List<Expression> values = new ArrayList<>();
    if (counting) {
      values.add(expressions.expression());
      tokens.expect(",");
      values.add(expressions.expression());
      values.add(
          tokens.accept(",") ? expressions.expression() : new Expression.Constant(LuaValue.ONE));
    } else {
      tokens.expect("in");
      values.addAll(expressions.list());
    }
    tokens.expect("do");
    scope.open();
    Declaration state = new Declaration(scope.declare(counting ? COUNTER : ITERATOR), values, line);
    scope.open();
    List<Local> variables = scope.declare(names);
    return new Statement.For(counting, state, variables, closeBlock(statements()), closeLoop());
  }

  private Statement namedFunction(int line) {
    Expression target = expressions.variable();
    boolean method = false;
    while (!method && (tokens.at(".") || tokens.at(":"))) {
      method = tokens.take().kind().equals(":");
      target = expressions.field(target);
    }
    return new Assignment(List.of(target), List.of(function(method, line)), line);
  }

  private Statement callOrAssignment() {
    Expression first = expressions.suffixed();
    if (first instanceof Expression.Call call && !tokens.at("=") && !tokens.at(",")) {
      return new Statement.Evaluation(call);
    } else if (!tokens.at("=") && !tokens.at(",")) {
      throw tokens.error("syntax error");
    }
    List<Expression> targets = new ArrayList<>(List.of(assignable(first)));
    while (tokens.accept(",")) {
      targets.add(assignable(expressions.suffixed()));
    }
    tokens.expect("=");
    return new Assignment(targets, expressions.list(), tokens.lastLine());
  }

  private Expression assignable(Expression target) {
    if (target instanceof Expression.Call || target instanceof Expression.Parenthesized) {
      throw tokens.error("syntax error");
    }
    return target;
  }

  private static List<LuaString> hidden(String... roles) {
    return Arrays.stream(roles).map(role -> LuaValue.valueOf("(for " + role + ")")).toList();
  }
}
