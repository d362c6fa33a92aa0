package dev.keepsake.runtime.internal.compiler;

import dev.keepsake.runtime.internal.compiler.Statement.Label;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LocVars;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;

/** Collects one function's instructions, constants and registers into its prototype. */
final class Assembler {
  private static final int MAX_REGISTERS = 250;

  /** The line of the instructions that come next. */
  int line;

  /** The first register that holds neither a local nor a value still needed. */
  int free;

  final @Nullable Notes notes;
  private final Prototype function;
  private final Tokens errors;
  private final Map<LuaValue, Integer> constants = new LinkedHashMap<>();
  private final List<Prototype> children = new ArrayList<>();
  private final List<LocVars> locals = new ArrayList<>();
  private int[] code = new int[16];
  private int[] lines = new int[16];
  private int size;

  Assembler(Prototype function, Tokens errors, @Nullable Notes notes) {
    this.notes = notes;
    this.function = function;
    this.errors = errors;
    function.maxstacksize = 2;
    line = Math.max(1, function.linedefined);
  }

  void finish(int parameters) {
    function.numparams = parameters;
    function.code = Arrays.copyOf(code, size);
    function.lineinfo = Arrays.copyOf(lines, size);
    function.k = constants.keySet().toArray(LuaValue[]::new);
    function.p = children.toArray(Prototype[]::new);
    function.locvars = locals.toArray(LocVars[]::new);
  }

  /** Takes the next {@code count} registers, and returns the first. */
  int reserve(int count) {
    free += count;
    if (free > MAX_REGISTERS) {
      throw errors.errorAt(line, "function or expression too complex");
    }
    function.maxstacksize = Math.max(function.maxstacksize, free);
    return free - count;
  }

  void begin(List<Local> declared) {
    for (Local local : declared) {
      local.range.startpc = size;
      locals.add(local.range);
      if (notes != null) {
        notes.locals.add(local);
      }
    }
  }

  void end(List<Local> declared) {
    declared.forEach(local -> local.range.endpc = size);
    free -= declared.size();
  }

  int next() {
    return size;
  }

  /** Notes that the instructions from {@code from} to here belong to a part of the source. */
  void span(Object source, int from) {
    if (notes != null) {
      notes.spans.put(source, new Notes.Span(from, size));
    }
  }

  int constant(LuaValue value) {
    return constants.computeIfAbsent(value, unused -> constants.size());
  }

  void emit(int opcode, int a, int b, int c) {
    append(opcode | a << Lua.POS_A | b << Lua.POS_B | c << Lua.POS_C);
  }

  void emitExtra(int argument) {
    append(Lua.OP_EXTRAARG | argument << Lua.POS_Ax);
  }

  void load(int register, LuaValue value) {
    if (value.isnil()) {
      emit(Lua.OP_LOADNIL, register, 0, 0);
    } else if (value.isboolean()) {
      emit(Lua.OP_LOADBOOL, register, value.toboolean() ? 1 : 0, 0);
    } else if (constant(value) <= Lua.MAXARG_Bx) {
      emit(Lua.OP_LOADK, register, 0, constant(value));
    } else {
      emit(Lua.OP_LOADKX, register, 0, 0);
      emitExtra(constant(value));
    }
  }

  void closure(int register, Prototype child) {
    if (children.size() > Lua.MAXARG_Bx) {
      throw errors.errorAt(line, "too many functions (limit is " + Lua.MAXARG_Bx + ")");
    }
    emit(Lua.OP_CLOSURE, register, 0, children.size());
    children.add(child);
  }

  void jump(Label target) {
    jump(Lua.OP_JMP, 0, target);
  }

  void jump(int opcode, int a, Label target) {
    emit(opcode, a, 0, 0);
    if (target.pc < 0) {
      target.waitingJumps.add(size - 1);
    } else {
      aim(size - 1, target.pc);
    }
  }

  Label place(Label label) {
    label.pc = size;
    label.waitingJumps.forEach(jump -> aim(jump, size));
    return label;
  }

  private void aim(int jump, int target) {
    int offset = target - jump - 1;
    if (Math.abs(offset) > Lua.MAXARG_sBx) {
      throw errors.errorAt(line, "control structure too long");
    }
    code[jump] |= (offset + Lua.MAXARG_sBx) << Lua.POS_Bx;
  }

  private void append(int instruction) {
    if (size == code.length) {
      code = Arrays.copyOf(code, size * 2);
      lines = Arrays.copyOf(lines, size * 2);
    }
    if (notes != null) {
      notes.free.add(free);
    }
    code[size] = instruction;
    lines[size++] = line;
  }
}
