package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;
import static org.luaj.vm2.LuaValue.NONE;
import static org.luaj.vm2.LuaValue.varargsOf;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** One running call of a Lua function. Frames live on the heap, so Lua can recurse deeply. */
@NullMarked
class Frame {
  /** As a number of results: all that there are. */
  static final int ALL = -1;

  final LuaClosure closure;
  final LuaValue[] registers;
  final @Nullable Frame caller;
  final int depth;

  /** The instruction that is running. */
  int pc = -1;

  /** Whether Java made the call, and so takes the results. */
  boolean calledFromJava;

  /** Whether no yield can get through the Java code that made the call. */
  boolean isBarrier;

  boolean tailCalled;
  Varargs varargs = NONE;

  /** The values that an instruction left for the next, as if from register {@code pendingAt}. */
  private @Nullable Varargs pending;

  int pendingAt;

  /**
   * What an instruction needs to finish after its metamethod has yielded: the register that a
   * concatenation has come to, or 1 if a comparison's result is to be negated.
   */
  int progress;

  /** Whether its caller's dead registers have been cleared since it began. */
  boolean callerIsClear;

  /** The Java function that this frame is calling. */
  @Nullable LuaValue callee;

  /** The last instruction that a {@link Hook} saw. */
  int tracedPc = -1;

  /** Whether LuaJ's debug library has been told of this call. */
  boolean announced;

  /** The open upvalue of the highest register. */
  @Nullable UpValue captured;

  Frame(LuaClosure closure, @Nullable Frame caller) {
    this.closure = closure;
    this.caller = caller;
    this.depth = caller == null ? 1 : caller.depth + 1;
    this.registers = new LuaValue[closure.code.registers];
  }

  void takeArguments(Varargs arguments) {
    FunctionCode code = closure.code;
    for (int i = 0; i < code.parameters; i++) {
      registers[i] = plain(arguments.arg(i + 1));
    }
    if (code.variadic) {
      varargs = rest(arguments, code.parameters + 1);
    }
  }

  /** Takes up to three arguments, for a function with no {@code ...}. */
  void takeArguments(LuaValue a, LuaValue b, LuaValue c) {
    for (int i = 0; i < closure.code.parameters; i++) {
      registers[i] = i == 0 ? plain(a) : i == 1 ? plain(b) : i == 2 ? plain(c) : NIL;
    }
  }

  /** Copies the arguments from {@code first} on: views of views would grow without bound. */
  private static Varargs rest(Varargs arguments, int first) {
    int count = arguments.narg() - first + 1;
    if (count <= 1) {
      return count == 1 ? plain(arguments.arg(first)) : NONE;
    }
    LuaValue[] values = new LuaValue[count];
    for (int i = 0; i < count; i++) {
      values[i] = plain(arguments.arg(first + i));
    }
    return varargsOf(values);
  }

  /**
   * Turns null and {@code NONE} into {@code NIL}. Java code can pass either, and the interpreter
   * tests for nil by identity.
   */
  static LuaValue plain(@Nullable LuaValue value) {
    return value == NONE || value == null ? NIL : value;
  }

  static Varargs pair(LuaValue first, LuaValue second) {
    return new Varargs.PairVarargs(first, plain(second));
  }

  /** Returns {@code count} registers from {@code first}, or all up to and with those pending. */
  Varargs gather(int first, int count) {
    return switch (count) {
      case ALL -> gatherPending(first);
      case 0 -> NONE;
      case 1 -> registers[first];
      case 2 -> pair(registers[first], registers[first + 1]);
      default -> varargsOf(Arrays.copyOfRange(registers, first, first + count));
    };
  }

  private Varargs gatherPending(int first) {
    Varargs tail = Objects.requireNonNull(pending);
    pending = null;
    int fixed = pendingAt - first;
    if (fixed == 0) {
      return tail;
    }
    LuaValue[] values = new LuaValue[fixed + tail.narg()];
    System.arraycopy(registers, first, values, 0, fixed);
    for (int i = fixed; i < values.length; i++) {
      values[i] = plain(tail.arg(i - fixed + 1));
    }
    return varargsOf(values);
  }

  /** Puts {@code count} values in the registers from {@code first}, or leaves all pending. */
  void scatter(int first, int count, Varargs values) {
    if (count == ALL) {
      pending = values;
      pendingAt = first;
    } else if (count == 1) {
      registers[first] = plain(values instanceof LuaValue single ? single : values.arg1());
    } else {
      for (int i = 0; i < count; i++) {
        registers[first + i] = plain(values.arg(i + 1));
      }
    }
  }

  /** Takes the results of the call that the running instruction made. */
  void takeResults(Varargs results) {
    Instruction op = closure.code.decoded()[pc];
    int a = op.a;
    callee = null;
    switch (op.opcode) {
      case Lua.OP_CALL -> scatter(a, op.c - 1, results);
      case Lua.OP_TAILCALL -> scatter(a, ALL, results);
      case Lua.OP_TFORCALL -> scatter(a + 3, op.c, results);
      default -> finishOperation(op, plain(results.arg1()));
    }
  }

  /** Ends an instruction whose metamethod yielded, and has now returned. */
  private void finishOperation(Instruction op, LuaValue result) {
    int a = op.a;
    int b = op.b;
    switch (op.opcode) {
      case Lua.OP_SETTABLE, Lua.OP_SETTABUP -> {}
      case Lua.OP_EQ -> pc += result.toboolean() == (a != 0) ? 0 : 1;
      case Lua.OP_LT, Lua.OP_LE ->
          pc += (result.toboolean() != (progress != 0)) == (a != 0) ? 0 : 1;
      case Lua.OP_CONCAT -> {
        registers[progress] = result;
        registers[a] = Operators.concat(closure.code.vm, registers, b, progress);
      }
      case Lua.OP_SELF -> {
        registers[a + 1] = registers[b];
        registers[a] = result;
      }
      default -> registers[a] = result;
    }
  }

  LuaClosure newClosure(int index) {
    FunctionCode code = closure.code.child(index);
    Upvaldesc[] wanted = code.prototype.upvalues;
    UpValue[] upvalues = new UpValue[wanted.length];
    for (int i = 0; i < wanted.length; i++) {
      upvalues[i] = wanted[i].instack ? capture(wanted[i].idx) : closure.upValues[wanted[i].idx];
    }
    LuaClosure made = new LuaClosure(code, upvalues);
    code.vm.made(made);
    return made;
  }

  final UpValue capture(int register) {
    UpValue above = null;
    UpValue below = captured;
    while (below != null && below.index > register) {
      above = below;
      below = below.below;
    }
    if (below != null && below.index == register) {
      return below;
    }
    // A local function captures its own register before that is first written.
    if (registers[register] == null) {
      registers[register] = NIL;
    }
    UpValue upvalue = new UpValue(registers, register);
    upvalue.below = below;
    if (above == null) {
      captured = upvalue;
    } else {
      above.below = upvalue;
    }
    return upvalue;
  }

  /** Detaches the upvalues of the registers from {@code first} on. */
  void close(int first) {
    while (captured != null && captured.index >= first) {
      UpValue leaving = captured;
      captured = leaving.below;
      leaving.close();
    }
  }

  /** Forgets what earlier statements left in the registers above a call in progress. */
  void clearDeadRegisters() {
    Instruction op = closure.code.decoded()[Math.max(pc, 0)];
    if (op.opcode == Lua.OP_CALL || op.opcode == Lua.OP_TAILCALL) {
      Arrays.fill(registers, op.a, registers.length, NIL);
    }
  }

  int line() {
    int[] lines = closure.p.lineinfo;
    return lines == null || lines.length == 0 ? -1 : lines[Math.max(pc, 0)];
  }

  /** The file and line of the nearest function that is written in Lua, or "". */
  String place() {
    Frame frame = written();
    return frame == null ? "" : Places.of(frame.closure.p, frame.line());
  }

  /** This frame or, if it is glue, the nearest caller that is not. */
  @Nullable Frame written() {
    Frame frame = this;
    while (frame != null && frame.closure.code.isGlue) {
      frame = frame.caller;
    }
    return frame;
  }
}
