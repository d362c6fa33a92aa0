package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.spi.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A simple statement, or the head of a branch or a loop.
 *
 * @param source the statement, or the {@link Statement.Branch}
 * @param kind a word for its kind
 * @param targets what it assigns to or declares
 * @param nesting the loops and branches around it
 * @param around its label, and the statements before and after it
 */
record Clause(
    Object source,
    String kind,
    List<Expression> targets,
    List<Expression> values,
    List<Site.Nest> nesting,
    Around around) {
  /** What stands around a statement in its block. The hashes are 0 at the block's ends. */
  static final class Around {
    String label = "";
    long previous;
    long next;
  }

  List<Expression> expressions() {
    return Stream.concat(targets.stream(), values.stream()).toList();
  }

  long hash(Spelling spelling, Expression.@Nullable Call blanked) {
    return Digests.mix(Digests.of(kind) + targets.size(), spelling.hash(expressions(), blanked));
  }

  /** The clauses of a function's body, in the order of the source. */
  static List<Clause> of(Statement.Block body, Spelling spelling) {
    Lister lister = new Lister(spelling, new ArrayList<>());
    lister.block(body, List.of());
    return lister.clauses;
  }

  private record Lister(Spelling spelling, List<Clause> clauses) {
    void block(Statement.Block block, List<Site.Nest> nesting) {
      Around last = new Around();
      Around around = new Around();
      for (Statement statement : flatten(block).toList()) {
        int first = clauses.size();
        statement(statement, nesting, around);
        if (statement instanceof Statement.Label label) {
          around.label = label.name;
        } else {
          last.next = clauses.get(first).hash(spelling, null);
          Around following = new Around();
          following.previous = last.next;
          last = around;
          around = following;
        }
      }
      clauses.add(new Clause(block, "end", List.of(), List.of(), nesting, new Around()));
    }

    private static Stream<Statement> flatten(Statement statement) {
      return statement instanceof Statement.Block block
          ? block.statements().stream().flatMap(Lister::flatten)
          : Stream.of(statement);
    }

    private void statement(Statement statement, List<Site.Nest> nesting, Around around) {
      if (statement instanceof Statement.Declaration declaration) {
        clauses.add(
            new Clause(
                statement,
                "local",
                variables(declaration.locals()),
                declaration.values(),
                nesting,
                around));
      } else if (statement instanceof Statement.Assignment assignment) {
        clauses.add(
            new Clause(statement, "=", assignment.targets(), assignment.values(), nesting, around));
      } else if (statement instanceof Statement.Evaluation evaluation) {
        clauses.add(
            new Clause(statement, "call", List.of(), List.of(evaluation.call()), nesting, around));
      } else if (statement instanceof Statement.Return results) {
        clauses.add(new Clause(statement, "return", List.of(), results.values(), nesting, around));
      } else if (statement instanceof Statement.If conditional) {
        conditional
            .branches()
            .forEach(each -> branch(each, "if", Site.Construct.THEN, nesting, around));
        if (conditional.otherwise() != null) {
          block(
              conditional.otherwise(),
              within(
                  nesting,
                  Site.Construct.ELSE,
                  List.of(conditional.branches().get(0).condition())));
        }
      } else if (statement instanceof Statement.While loop) {
        branch(loop.loop(), "while", Site.Construct.WHILE, nesting, around);
      } else if (statement instanceof Statement.Repeat loop) {
        branch(loop.loop(), "until", Site.Construct.REPEAT, nesting, around);
      } else if (statement instanceof Statement.For loop) {
        List<Site.Nest> inner =
            within(
                nesting,
                loop.counting() ? Site.Construct.COUNT : Site.Construct.ITERATE,
                loop.state().values());
        clauses.add(
            new Clause(
                loop.state(),
                loop.counting() ? "count" : "iterate",
                List.of(),
                loop.state().values(),
                nesting,
                around));
        clauses.add(
            new Clause(loop, "step", variables(loop.variables()), List.of(), inner, around));
        block(loop.body(), inner);
      } else {
        String kind =
            statement instanceof Statement.Goto jump
                ? "goto " + jump.name
                : "::" + ((Statement.Label) statement).name;
        clauses.add(new Clause(statement, kind, List.of(), List.of(), nesting, around));
      }
    }

    private void branch(
        Statement.Branch branch,
        String kind,
        Site.Construct construct,
        List<Site.Nest> nesting,
        Around around) {
      List<Site.Nest> inner = within(nesting, construct, List.of(branch.condition()));
      clauses.add(
          new Clause(
              branch,
              kind,
              List.of(),
              List.of(branch.condition()),
              construct == Site.Construct.THEN ? nesting : inner,
              around));
      block(branch.body(), inner);
    }

    private List<Site.Nest> within(
        List<Site.Nest> nesting, Site.Construct construct, List<Expression> header) {
      return Stream.concat(
              nesting.stream(), Stream.of(new Site.Nest(construct, spelling.hash(header, null))))
          .toList();
    }

    private static List<Expression> variables(List<Local> locals) {
      return locals.stream().<Expression>map(Expression.Variable::new).toList();
    }
  }
}
