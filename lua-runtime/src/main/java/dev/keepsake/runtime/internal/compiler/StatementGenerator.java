package dev.keepsake.runtime.internal.compiler;

import static dev.keepsake.runtime.internal.compiler.ExpressionGenerator.ALL;

import dev.keepsake.runtime.internal.compiler.Expression.Index;
import dev.keepsake.runtime.internal.compiler.Expression.Upvalue;
import dev.keepsake.runtime.internal.compiler.Expression.Variable;
import dev.keepsake.runtime.internal.compiler.Statement.Assignment;
import dev.keepsake.runtime.internal.compiler.Statement.Block;
import dev.keepsake.runtime.internal.compiler.Statement.Branch;
import dev.keepsake.runtime.internal.compiler.Statement.Declaration;
import dev.keepsake.runtime.internal.compiler.Statement.Label;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.luaj.vm2.Lua;

/** Generates the code of statements. */
final class StatementGenerator {
  private final Assembler out;
  private final ExpressionGenerator values;

  private StatementGenerator(Assembler out) {
    this.out = out;
    this.values = new ExpressionGenerator(out);
  }

  static void generate(Assembler out, List<Local> parameters, Block body) {
    out.reserve(parameters.size());
    out.begin(parameters);
    body.statements().forEach(new StatementGenerator(out)::statement);
    out.line = body.lastLine();
    out.emit(Lua.OP_RETURN, 0, 1, 0);
    out.end(body.locals());
    out.finish(parameters.size());
  }

  private void statement(Statement statement) {
    int from = out.next();
    if (statement instanceof Block block) {
      block.statements().forEach(this::statement);
      leave(block);
    } else if (statement instanceof Declaration declaration) {
      out.line = declaration.line();
      values.pushList(declaration.values(), declaration.locals().size());
      out.begin(declaration.locals());
    } else if (statement instanceof Assignment assignment) {
      assignment(assignment);
    } else if (statement instanceof Statement.Evaluation evaluation) {
      out.line = evaluation.call().line();
      values.multiple(evaluation.call(), 0);
    } else if (statement instanceof Statement.If conditional) {
      conditional(conditional);
    } else if (statement instanceof Statement.While loop) {
      Label start = out.place(new Label());
      guarded(loop.loop(), loop.exit());
      out.jump(start);
      out.place(loop.exit());
    } else if (statement instanceof Statement.Repeat loop) {
      repeat(loop.loop());
      out.place(loop.exit());
    } else if (statement instanceof Statement.For loop) {
      forLoop(loop);
    } else if (statement instanceof Statement.Return results) {
      returning(results);
    } else if (statement instanceof Statement.Goto jump) {
      Label target = Objects.requireNonNull(jump.target);
      out.line = jump.line;
      out.jump(Lua.OP_JMP, out.free > target.locals ? target.locals + 1 : 0, target);
    } else {
      out.place((Label) statement);
    }
    if (!(statement instanceof Statement.For)) {
      out.span(statement, from);
    }
  }

  private void leave(Block block) {
    out.line = block.lastLine();
    if (closing(block) != 0) {
      Label next = new Label();
      out.jump(Lua.OP_JMP, closing(block), next);
      out.place(next);
    }
    out.end(block.locals());
  }

  /** The operand with which a jump closes the block's locals, or 0 if none is captured. */
  private static int closing(Block block) {
    return block.locals().stream().anyMatch(local -> local.captured)
        ? block.locals().get(0).register + 1
        : 0;
  }

  private void guarded(Branch branch, Label otherwise) {
    out.line = branch.line();
    int from = out.next();
    values.jumpIf(branch.condition(), false, otherwise);
    out.span(branch, from);
    statement(branch.body());
  }

  private void conditional(Statement.If conditional) {
    Label done = new Label();
    List<Branch> branches = conditional.branches();
    for (int i = 0; i < branches.size(); i++) {
      Label next = new Label();
      guarded(branches.get(i), next);
      if (i + 1 < branches.size() || conditional.otherwise() != null) {
        out.jump(done);
      }
      out.place(next);
    }
    if (conditional.otherwise() != null) {
      statement(conditional.otherwise());
    }
    out.place(done);
  }

  private void repeat(Branch loop) {
    Label start = out.place(new Label());
    loop.body().statements().forEach(this::statement);
    out.line = loop.line();
    int from = out.next();
    if (closing(loop.body()) == 0) {
      values.jumpIf(loop.condition(), false, start);
    } else {
      Label done = new Label();
      values.jumpIf(loop.condition(), true, done);
      out.jump(Lua.OP_JMP, closing(loop.body()), start);
      out.place(done);
    }
    out.span(loop, from);
    leave(loop.body());
  }

  private void forLoop(Statement.For loop) {
    int base = out.free;
    statement(loop.state());
    Label step = new Label();
    out.line = loop.state().line();
    out.jump(loop.counting() ? Lua.OP_FORPREP : Lua.OP_JMP, loop.counting() ? base : 0, step);
    Label body = out.place(new Label());
    out.reserve(loop.variables().size());
    out.begin(loop.variables());
    statement(loop.body());
    out.place(step);
    int from = out.next();
    out.line = loop.state().line();
    if (loop.counting()) {
      out.jump(Lua.OP_FORLOOP, base, body);
    } else {
      out.emit(Lua.OP_TFORCALL, base, 0, loop.variables().size());
      out.jump(Lua.OP_TFORLOOP, base + 2, body);
    }
    out.span(loop, from);
    out.end(loop.state().locals());
    out.place(loop.exit());
  }

  private void returning(Statement.Return statement) {
    List<Expression> results = statement.values();
    int base = out.free;
    int first = base;
    int count = ALL;
    out.line = statement.line();
    if (results.size() == 1 && results.get(0) instanceof Expression.Call call) {
      values.call(call, Lua.OP_TAILCALL, ALL);
    } else if (results.size() == 1 && !results.get(0).isMultiple()) {
      first = values.register(results.get(0));
      count = 1;
    } else {
      count = values.pushList(results, ALL);
    }
    out.line = statement.line();
    out.emit(Lua.OP_RETURN, first, count + 1, 0);
    out.free = base;
  }

  private void assignment(Assignment assignment) {
    List<Expression> targets = assignment.targets();
    int base = out.free;
    out.line = assignment.line();
    if (targets.size() > 1 || assignment.values().size() > 1) {
      // In "i, t[i] = ...", the table and the key are those from before the assignment.
      boolean copy = !targets.stream().allMatch(Index.class::isInstance);
      List<IntConsumer> stores = targets.stream().map(target -> prepare(target, copy)).toList();
      int first = out.free;
      values.pushList(assignment.values(), targets.size());
      out.line = assignment.line();
      for (int i = stores.size() - 1; i >= 0; i--) {
        stores.get(i).accept(first + i);
      }
    } else if (targets.get(0) instanceof Variable variable) {
      values.into(assignment.values().get(0), variable.local().register);
    } else {
      IntConsumer store = prepare(targets.get(0), false);
      Expression value = assignment.values().get(0);
      int operand =
          targets.get(0) instanceof Index ? values.operand(value) : values.register(value);
      out.line = assignment.line();
      store.accept(operand);
    }
    out.free = base;
  }

  /** Evaluates a target's table and key, and returns what stores an operand there. */
  private IntConsumer prepare(Expression target, boolean copy) {
    if (target instanceof Variable variable) {
      return value -> values.move(variable.local().register, value);
    } else if (target instanceof Upvalue upvalue) {
      return value -> out.emit(Lua.OP_SETUPVAL, value, upvalue.index(), 0);
    }
    Index index = (Index) target;
    int upvalue = !copy && index.left() instanceof Upvalue table ? table.index() : -1;
    int table =
        upvalue >= 0 ? upvalue : copy ? values.push(index.left()) : values.register(index.left());
    int key = copy ? values.push(index.key()) : values.operand(index.key());
    return value -> out.emit(upvalue >= 0 ? Lua.OP_SETTABUP : Lua.OP_SETTABLE, table, key, value);
  }
}
