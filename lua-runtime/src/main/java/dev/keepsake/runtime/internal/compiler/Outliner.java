package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.spi.Outline;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.luaj.vm2.Prototype;

/** Describes each function of a chunk as it is compiled, and names those inside it. */
final class Outliner {
  /**
   * An expression, with the {@link Outline#step} and {@link Outline#context} that a function in its
   * place would get, and a hash of that place.
   */
  private record Named(Expression expression, String step, long context, long place) {}

  private static final Pattern CALLS_AT_ONCE =
      Pattern.compile("(x?pcall|table\\.sort|.*[.:]gsub)\\(\\)");

  private final Map<Prototype, Outline> outlines = new IdentityHashMap<>();

  Outline outlineOf(Prototype function) {
    return Objects.requireNonNull(outlines.get(function));
  }

  void add(Prototype function, Statement.Block body, Notes notes) {
    Spelling spelling = new Spelling(function);
    List<Clause> clauses = Clause.of(body, spelling);
    Outline outline = new Outline(function, bodyOf(function, clauses, notes));
    outlines.put(function, outline);
    outline.digest = Digests.mix(function.numparams, function.is_vararg);
    for (Clause clause : clauses) {
      outline.digest =
          Digests.mix(
              outline.digest,
              Digests.mix(
                  Digests.of(clause.kind()) + clause.targets().size(),
                  Spelling.digest(clause.expressions())));
      outline.whole = Digests.mix(outline.whole, clause.hash(spelling, null));
      if (function.linedefined > 0) {
        addMarks(clause, spelling, outline.marks);
      }
      if (function.p.length > 0) {
        nameFunctions(clause, spelling);
      }
    }
    if (function.p.length > 0) {
      findEscapes(clauses, spelling);
    }
    for (Prototype inner : function.p) {
      Outline child = outlineOf(inner);
      child.parent = outline;
      outline.children.add(child);
      outline.whole = Digests.mix(outline.whole, child.whole);
      outline.marks.addAll(function.linedefined > 0 ? child.marks : Set.of());
    }
  }

  /** A file's top level cannot wait, and may be large, so its statements are not kept. */
  private static Supplier<Outline.Body> bodyOf(
      Prototype function, List<Clause> clauses, Notes notes) {
    return function.linedefined == 0
        ? () -> new Outline.Body(List.of(), List.of(), List.of())
        : () -> new SiteFinder(function, notes).find(clauses);
  }

  private static void addMarks(Clause clause, Spelling spelling, Set<Long> marks) {
    Spelling.walk(
        clause.expressions(),
        each -> {
          if (each instanceof Expression.Constant || spelling.nameOf(each) != null) {
            marks.add(spelling.hash(List.of(each), null));
            return false;
          } else if (each instanceof Expression.Call) {
            marks.add(Digests.of(spelling.spell(each)));
          }
          return true;
        });
    clause.targets().forEach(target -> marks.add(Digests.of(spelling.spell(target) + "=")));
  }

  private void nameFunctions(Clause clause, Spelling spelling) {
    long place =
        clause.nesting().isEmpty() ? 0 : clause.nesting().get(clause.nesting().size() - 1).hash();
    Deque<Named> queue = new ArrayDeque<>();
    clause.targets().forEach(target -> queue.add(new Named(target, "?", 0, place)));
    for (int i = 0; i < clause.values().size(); i++) {
      String step =
          i < clause.targets().size() ? spelling.spell(clause.targets().get(i)) : clause.kind();
      queue.add(new Named(clause.values().get(i), step, 0, place));
    }
    while (!queue.isEmpty()) {
      Named at = queue.remove();
      if (at.expression instanceof Expression.Closure closure) {
        Outline named = outlineOf(closure.function());
        named.step = at.step;
        named.context = at.context;
        named.marks.add(at.place);
      } else if (at.expression instanceof Expression.Call call) {
        long context = Spelling.fold(0, Spelling.strings(call.arguments()));
        String step = spelling.spell(call);
        List<Expression> parts = Spelling.parts(call);
        IntStream.range(0, parts.size())
            .forEach(i -> queue.add(new Named(parts.get(i), step, context, Digests.mix(place, i))));
      } else if (at.expression instanceof Expression.Constructor table) {
        long context =
            Spelling.fold(
                at.context,
                Spelling.strings(
                    table.entries().stream()
                        .filter(Outliner::isIdentifier)
                        .map(Expression.Entry::value)
                        .toList()));
        for (Expression.Entry entry : table.entries()) {
          queue.add(new Named(entry.value(), at.step + Spelling.key(entry.key()), context, place));
          Optional.ofNullable(entry.key())
              .ifPresent(key -> queue.add(new Named(key, at.step + "<key>", context, place)));
        }
      } else {
        Spelling.parts(at.expression)
            .forEach(part -> queue.add(new Named(part, at.step, at.context, at.place)));
      }
    }
  }

  /** Sets {@link Outline#escapes} for the functions that these clauses make. */
  private void findEscapes(List<Clause> clauses, Spelling spelling) {
    Map<Local, Outline> declared = new IdentityHashMap<>();
    Set<Expression> usedAtOnce = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Clause clause : clauses) {
      if (clause.source() instanceof Statement.Declaration local
          && local.values().size() == 1
          && local.values().get(0) instanceof Expression.Closure closure) {
        declared.put(local.locals().get(0), outlineOf(closure.function()));
        outlineOf(closure.function()).escapes = local.locals().get(0).captured;
      }
      Spelling.walk(
          clause.values(),
          each -> {
            if (each instanceof Expression.Call call) {
              usedAtOnce.add(call.left());
              usedAtOnce.addAll(
                  CALLS_AT_ONCE.matcher(spelling.spell(call)).matches()
                      ? call.arguments()
                      : List.of());
            } else if (each instanceof Expression.Closure closure && usedAtOnce.contains(each)) {
              outlineOf(closure.function()).escapes = false;
            } else if (each instanceof Expression.Variable variable && !usedAtOnce.contains(each)) {
              Optional.ofNullable(declared.get(variable.local()))
                  .ifPresent(outline -> outline.escapes = true);
            }
            return true;
          });
    }
  }

  private static boolean isIdentifier(Expression.Entry entry) {
    return Set.of(".id", ".name").contains(Spelling.key(entry.key()));
  }
}
