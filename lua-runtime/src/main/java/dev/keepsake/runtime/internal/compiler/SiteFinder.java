package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.spi.Outline;
import dev.keepsake.runtime.spi.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.Prototype;

/** Finds where one function can wait, and what it does before and after each such place. */
final class SiteFinder {
  private static final Set<Integer> OPERATIONS =
      Set.of(
          Lua.OP_GETTABUP,
          Lua.OP_GETTABLE,
          Lua.OP_SETTABUP,
          Lua.OP_SETTABLE,
          Lua.OP_SELF,
          Lua.OP_ADD,
          Lua.OP_SUB,
          Lua.OP_MUL,
          Lua.OP_DIV,
          Lua.OP_MOD,
          Lua.OP_POW,
          Lua.OP_UNM,
          Lua.OP_LEN,
          Lua.OP_CONCAT,
          Lua.OP_EQ,
          Lua.OP_LT,
          Lua.OP_LE,
          Lua.OP_TFORCALL);

  private record Found(int pc, Clause clause, Expression.@Nullable Call call, String callee) {}

  private final Prototype function;
  private final Notes notes;
  private final Spelling spelling;
  private final List<Found> found = new ArrayList<>();
  private final List<Outline.Effect> effects = new ArrayList<>();

  /** By local, the last instruction that reads it, or a later one. */
  private final Map<Local, Integer> lastRead = new IdentityHashMap<>();

  /** The loops, as spans from a jump's target to the jump. */
  private final List<Notes.Span> loops = new ArrayList<>();

  SiteFinder(Prototype function, Notes notes) {
    this.function = function;
    this.notes = notes;
    this.spelling = new Spelling(function);
  }

  Outline.Body find(List<Clause> clauses) {
    for (int pc = 0; pc < function.code.length; pc++) {
      int opcode = Lua.GET_OPCODE(function.code[pc]);
      if ((opcode == Lua.OP_JMP || opcode == Lua.OP_FORLOOP || opcode == Lua.OP_TFORLOOP)
          && Lua.GETARG_sBx(function.code[pc]) < 0) {
        loops.add(0, new Notes.Span(pc + 1 + Lua.GETARG_sBx(function.code[pc]), pc));
      }
    }
    clauses.stream()
        .filter(each -> !(each.source() instanceof Statement.Block))
        .forEach(this::scan);
    found.sort(Comparator.comparingInt(Found::pc));
    Map<Clause, List<Found>> byClause = new IdentityHashMap<>();
    found.forEach(
        each -> byClause.computeIfAbsent(each.clause, unused -> new ArrayList<>()).add(each));
    List<List<Long>> clues =
        found.stream()
            .map(each -> cluesOf(each, Objects.requireNonNull(byClause.get(each.clause))))
            .toList();
    Map<Long, Long> uses =
        clues.stream()
            .flatMap(List::stream)
            .collect(Collectors.groupingBy(clue -> clue, Collectors.counting()));
    List<Site> sites =
        IntStream.range(0, found.size())
            .mapToObj(
                i ->
                    site(
                        i,
                        clues.get(i).stream()
                            .map(clue -> uses.getOrDefault(clue, 0L) == 1 ? clue : 0)
                            .toList()))
            .toList();
    List<Long> headers =
        clauses.stream()
            .filter(each -> each.source() instanceof Statement.Block && !each.nesting().isEmpty())
            .map(each -> each.nesting().get(each.nesting().size() - 1).hash())
            .toList();
    return new Outline.Body(sites, effects, headers);
  }

  private void scan(Clause clause) {
    Notes.Span span = Objects.requireNonNull(notes.spans.get(clause.source()));
    for (int pc = span.from(); pc < span.to(); pc++) {
      int opcode = Lua.GET_OPCODE(function.code[pc]);
      if (OPERATIONS.contains(opcode)) {
        found.add(
            new Found(
                pc,
                clause,
                null,
                (opcode == Lua.OP_TFORCALL ? "iterator " : "metamethod ") + opcode));
      }
    }
    List<Expression> read =
        Stream.concat(
                clause.targets().stream().filter(Expression.Index.class::isInstance),
                clause.values().stream())
            .toList();
    Deque<Map.Entry<Integer, List<Expression>>> queue =
        new ArrayDeque<>(List.of(Map.entry(span.to(), read)));
    while (!queue.isEmpty()) {
      Map.Entry<Integer, List<Expression>> before = queue.remove();
      Spelling.walk(
          before.getValue(),
          each -> {
            if (each instanceof Expression.Variable variable) {
              lastRead.merge(variable.local(), before.getKey(), Math::max);
            } else if (each instanceof Expression.Call call) {
              int pc = Objects.requireNonNull(notes.calls.get(call));
              found.add(new Found(pc, clause, call, spelling.spell(call)));
              effects.add(
                  new Outline.Effect(
                      pc,
                      spelling.hash(List.of(call), null),
                      Spelling.fold(
                          ~Digests.of(spelling.spell(call)), Spelling.strings(call.arguments()))));
              queue.add(Map.entry(pc, Spelling.parts(call)));
            }
            return !(each instanceof Expression.Call);
          });
    }
    if (clause.source() instanceof Statement.Assignment) {
      long rough =
          Spelling.fold(~spelling.hash(clause.targets(), null), Spelling.strings(clause.values()));
      effects.add(new Outline.Effect(span.to() - 1, clause.hash(spelling, null), rough));
    }
  }

  private long callOf(Found site) {
    return site.call == null
        ? Digests.mix(site.clause.hash(spelling, null), Digests.of(site.callee))
        : spelling.hash(List.of(site.call), null);
  }

  private List<Long> cluesOf(Found site, List<Found> ofClause) {
    List<Found> sameCallee =
        ofClause.stream().filter(each -> each.callee.equals(site.callee)).toList();
    long callee = Digests.of(site.callee);
    int position =
        IntStream.range(0, sameCallee.size())
            .filter(i -> sameCallee.get(i).pc == site.pc)
            .findFirst()
            .orElseThrow();
    long placed = Digests.mix(callee, Digests.mix(position, sameCallee.size()));
    Clause.Around around = site.clause.around();
    List<Expression> arguments = site.call == null ? List.of() : site.call.arguments();
    List<Expression> literals =
        arguments.stream().filter(Expression.Constant.class::isInstance).toList();
    List<Long> clues = new ArrayList<>();
    for (Site.Clue kind : Site.Clue.values()) {
      long clue =
          switch (kind) {
            case LABEL ->
                around.label.isEmpty() ? 0 : Digests.mix(placed, Digests.of(around.label));
            case CALL -> Digests.mix(callOf(site), site.call == null ? position : 0);
            case LITERALS ->
                site.call == null ? 0 : Digests.mix(callee, spelling.hash(literals, null));
            case NEIGHBOURS ->
                Spelling.fold(
                    placed,
                    List.of(
                        around.previous,
                        around.next,
                        around.previous == 0 && around.next == 0
                            ? Spelling.fold(
                                0, site.clause.nesting().stream().map(Site.Nest::hash).toList())
                            : 0));
            case PREVIOUS -> around.previous == 0 ? 0 : Digests.mix(placed, around.previous);
            case NEXT -> around.next == 0 ? 0 : Digests.mix(placed, around.next);
            case STRINGS ->
                site.call == null ? 0 : Spelling.fold(callee + 1, Spelling.strings(arguments));
          };
      clues.add(clue == 0 ? 0 : Digests.mix(clue, kind.number()));
    }
    return clues;
  }

  private Site site(int ordinal, List<Long> clues) {
    Found site = found.get(ordinal);
    int pc = site.pc;
    List<Local> inScope =
        notes.locals.stream()
            .filter(each -> each.range.startpc <= pc && pc < each.range.endpc)
            .toList();
    List<Site.Local> locals = new ArrayList<>();
    for (Local local : inScope) {
      List<Local> namesakes = inScope.stream().filter(each -> each.name.raweq(local.name)).toList();
      String suffix =
          namesakes.size() == 1
              ? ""
              : "#" + (namesakes.indexOf(local) + 1) + "/" + namesakes.size();
      locals.add(new Site.Local(local.name.tojstring() + suffix, isNeeded(local, pc)));
    }
    int end = site.call == null ? notes.free.get(pc) : Lua.GETARG_A(function.code[pc]);
    return new Site(
        ordinal,
        pc,
        function.lineinfo[pc],
        site.callee,
        clues,
        callOf(site),
        site.call == null ? List.of() : Spelling.strings(site.call.arguments()),
        site.clause.hash(spelling, site.call),
        site.clause.nesting(),
        locals,
        end - locals.size());
  }

  private boolean isNeeded(Local local, int pc) {
    int earliest = pc + 1;
    for (Notes.Span loop : loops) {
      boolean entersScope =
          Lua.GET_OPCODE(function.code[loop.to()]) != Lua.OP_JMP
              && loop.from() == local.range.startpc;
      if (loop.to() >= earliest && loop.from() >= local.range.startpc && !entersScope) {
        earliest = Math.min(earliest, loop.from());
      }
    }
    return local.captured
        || local.name.luaByte(0) == '('
        || lastRead.getOrDefault(local, -1) >= earliest;
  }
}
