package dev.keepsake.runtime.internal.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, with its names and labels resolved. */
sealed interface Statement {
  /** Statements, and the locals whose scope ends with them. */
  record Block(List<Statement> statements, List<Local> locals, int lastLine) implements Statement {}

  record Declaration(List<Local> locals, List<Expression> values, int line) implements Statement {}

  record Assignment(List<Expression> targets, List<Expression> values, int line)
      implements Statement {}

  record Evaluation(Expression.Call call) implements Statement {}

  record Branch(Expression condition, Block body, int line) {}

  record If(List<Branch> branches, @Nullable Block otherwise) implements Statement {}

  record While(Branch loop, Label exit) implements Statement {}

  /** The condition sees the body's locals. */
  record Repeat(Branch loop, Label exit) implements Statement {}

  /** Either kind of {@code for}. {@code state} declares its three hidden locals. */
  record For(boolean counting, Declaration state, List<Local> variables, Block body, Label exit)
      implements Statement {}

  record Return(List<Expression> values, int line) implements Statement {}

  /** A place to jump to. */
  final class Label implements Statement {
    String name = "";

    /** How many locals are in scope here. */
    int locals;

    int line;

    /** The instruction here, or -1 until it is generated. */
    int pc = -1;

    final List<Integer> waitingJumps = new ArrayList<>();
  }

  /** A {@code goto} or {@code break}. */
  final class Goto implements Statement {
    final String name;
    final int line;

    /** How many locals are in scope, not counting those of the blocks that it leaves. */
    int locals;

    @Nullable Label target;

    Goto(String name, int line, int locals) {
      this.name = name;
      this.line = line;
      this.locals = locals;
    }
  }
}
