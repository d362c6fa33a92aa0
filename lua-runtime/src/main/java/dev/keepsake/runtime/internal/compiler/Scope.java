package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.internal.compiler.Statement.Goto;
import dev.keepsake.runtime.internal.compiler.Statement.Label;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CompiledFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.Upvaldesc;

/** The variables and labels of the function that is being parsed. */
final class Scope {
  static final String BREAK = "break";
  private static final int MAX_LOCALS = 200;
  private static final int MAX_UPVALUES = 255;

  final Prototype function = new CompiledFunction();
  private final @Nullable Scope outer;

  private final Tokens tokens;
  private final List<Local> locals = new ArrayList<>();
  private final List<Upvaldesc> upvalues = new ArrayList<>();
  private final Deque<Level> blocks = new ArrayDeque<>();

  /** An open block: the locals before it, its labels, and its jumps that have no target yet. */
  private record Level(int base, Map<String, Label> labels, List<Goto> pending) {}

  Scope(Tokens tokens, @Nullable Scope outer, int line) {
    this.tokens = tokens;
    this.outer = outer;
    function.linedefined = line;
    if (outer == null) {
      upvalues.add(new Upvaldesc(LuaValue.ENV, true, 0));
    }
  }

  Upvaldesc[] upvalues() {
    return upvalues.toArray(Upvaldesc[]::new);
  }

  List<Local> declare(List<LuaString> names) {
    checkLimit(locals.size() + names.size(), MAX_LOCALS, "local variables");
    names.forEach(name -> locals.add(new Local(name, locals.size())));
    return List.copyOf(locals.subList(locals.size() - names.size(), locals.size()));
  }

  /** Returns the local or upvalue of that name, or null for a global. */
  @Nullable Expression find(LuaString name) {
    for (int i = locals.size() - 1; i >= 0; i--) {
      if (locals.get(i).name.raweq(name)) {
        return new Expression.Variable(locals.get(i));
      }
    }
    for (int i = 0; i < upvalues.size(); i++) {
      if (upvalues.get(i).name.raweq(name)) {
        return new Expression.Upvalue(i);
      }
    }
    Expression outside = outer == null ? null : outer.find(name);
    if (outside instanceof Expression.Variable variable) {
      variable.local().captured = true;
      upvalues.add(new Upvaldesc(name, true, variable.local().register));
    } else if (outside instanceof Expression.Upvalue upvalue) {
      upvalues.add(new Upvaldesc(name, false, upvalue.index()));
    } else {
      return null;
    }
    checkLimit(upvalues.size(), MAX_UPVALUES, "upvalues");
    return new Expression.Upvalue(upvalues.size() - 1);
  }

  private void checkLimit(int count, int limit, String what) {
    if (count > limit) {
      throw tokens.error(
          "too many "
              + what
              + " (limit is "
              + limit
              + ") in "
              + (outer == null ? "main function" : "function at line " + function.linedefined));
    }
  }

  void open() {
    blocks.push(new Level(locals.size(), new HashMap<>(), new ArrayList<>()));
  }

  /** Ends a block, and returns its locals. */
  List<Local> close() {
    Level closed = blocks.pop();
    for (Goto jump : closed.pending) {
      if (blocks.isEmpty()) {
        throw tokens.errorAt(
            tokens.line(),
            jump.name.equals(BREAK)
                ? "<break> at line " + jump.line + " not inside a loop"
                : "no visible label '" + jump.name + "' for <goto> at line " + jump.line);
      }
      jump.locals = closed.base;
      aim(jump);
    }
    List<Local> own = locals.subList(closed.base, locals.size());
    List<Local> ended = List.copyOf(own);
    own.clear();
    return ended;
  }

  Goto jump(String name, int line) {
    Goto jump = new Goto(name, line, locals.size());
    aim(jump);
    return jump;
  }

  private void aim(Goto jump) {
    jump.target = blocks.element().labels.get(jump.name);
    if (jump.target == null) {
      blocks.element().pending.add(jump);
    }
  }

  /** Adds a label. One that {@code endsBlock} is outside the scope of the block's locals. */
  Label label(String name, int line, boolean endsBlock) {
    Level block = blocks.element();
    Label label = new Label();
    label.name = name;
    label.line = line;
    label.locals = endsBlock ? block.base : locals.size();
    Label earlier = block.labels.put(name, label);
    if (earlier != null) {
      throw tokens.errorAt(
          tokens.line(), "label '" + name + "' already defined on line " + earlier.line);
    }
    for (Goto jump : block.pending) {
      if (jump.name.equals(name)) {
        if (jump.locals < label.locals) {
          throw tokens.errorAt(
              tokens.line(),
              "<goto "
                  + name
                  + "> at line "
                  + jump.line
                  + " jumps into the scope of local '"
                  + locals.get(jump.locals).name
                  + "'");
        }
        jump.target = label;
      }
    }
    block.pending.removeIf(jump -> jump.target != null);
    return label;
  }
}
