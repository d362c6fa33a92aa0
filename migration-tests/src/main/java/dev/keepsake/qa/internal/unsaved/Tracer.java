package dev.keepsake.qa.internal.unsaved;

import static org.luaj.vm2.Lua.GETARG_A;
import static org.luaj.vm2.Lua.GETARG_B;
import static org.luaj.vm2.Lua.GETARG_C;
import static org.luaj.vm2.Lua.GET_OPCODE;
import static org.luaj.vm2.Lua.INDEXK;
import static org.luaj.vm2.Lua.ISK;

import dev.keepsake.Keepsake;
import dev.keepsake.qa.internal.play.Bytecode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.luaj.vm2.Globals;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Places;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.DebugLib;

/**
 * Follows the interpreter an instruction at a time, and tells {@link AccessLog} what it reads and
 * writes.
 */
public final class Tracer extends DebugLib {
  /** How many instructions may lie between a read and the test of what was read. */
  private static final int TEST_DISTANCE = 2;

  private static final class Call {
    final LuaClosure function;
    final LuaValue[] registers;
    final AccessLog.Visit visit;
    int pc = -1;

    Call(LuaClosure function, LuaValue[] registers, AccessLog.Visit visit) {
      this.function = function;
      this.registers = registers;
      this.visit = visit;
    }

    LuaValue operand(int operand) {
      return ISK(operand) ? function.p.k[INDEXK(operand)] : registers[operand];
    }

    int opcode(int at) {
      return at >= 0 && at < function.p.code.length ? GET_OPCODE(function.p.code[at]) : -1;
    }

    /** Whether an operand is written out in the source, as opposed to worked out. */
    boolean isLiteral(int operand) {
      int loader = opcode(pc - 1);
      return ISK(operand)
          || ((loader == Lua.OP_LOADK || loader == Lua.OP_LOADBOOL)
              && GETARG_A(function.p.code[pc - 1]) == operand
              && opcode(pc - 2) != Lua.OP_LOADBOOL);
    }

    boolean isTested() {
      return IntStream.rangeClosed(pc + 1, pc + TEST_DISTANCE)
          .map(this::opcode)
          .anyMatch(next -> next == Lua.OP_TEST || next == Lua.OP_TESTSET || next == Lua.OP_EQ);
    }

    boolean isCompared() {
      return opcode(pc + 1) == Lua.OP_EQ
          && !ISK(GETARG_B(function.p.code[pc + 1]))
          && !ISK(GETARG_C(function.p.code[pc + 1]));
    }

    String place() {
      return Bytecode.placeOf(function.p, pc);
    }
  }

  final AccessLog accesses = new AccessLog();

  /** Where the scripts, while loading, made each table and set each global. */
  final Map<LuaValue, String> origins = new HashMap<>();

  private final Map<LuaThread, Deque<Call>> stacks = new IdentityHashMap<>();
  private Globals scripts = new Globals();
  private LuaValue rawGet = NIL;
  private LuaValue rawSet = NIL;
  private LuaValue insert = NIL;
  private LuaValue next = NIL;
  private boolean playing;

  /** Starts following a game. Call it before the scripts run. */
  public void install(Keepsake game) {
    scripts = game.globals();
    scripts.debuglib = this;
    rawGet = scripts.rawget("rawget");
    rawSet = scripts.rawget("rawset");
    next = scripts.rawget("next");
    insert = scripts.rawget("table") instanceof LuaTable library ? library.rawget("insert") : NIL;
  }

  public void startPlay(Baseline baseline) {
    accesses.start(baseline);
    playing = true;
  }

  public void endStep() {
    accesses.endStep();
  }

  public void stop() {
    scripts.debuglib = null;
  }

  private Deque<Call> stack() {
    return stacks.computeIfAbsent(scripts.running, unused -> new ArrayDeque<>());
  }

  @Override
  public void onCall(LuaClosure function, Varargs arguments, LuaValue[] registers) {
    stack()
        .push(
            new Call(
                function,
                registers,
                accesses.enter(
                    function.p.linedefined == 0 && Places.chunk(function.p).endsWith(".lua"))));
  }

  @Override
  public void onReturn() {
    Call call = stack().poll();
    if (call != null) {
      accesses.leave(call.visit);
    }
  }

  @Override
  public String traceback(int level) {
    return "";
  }

  @Override
  public void onInstruction(int pc, Varargs unused, int top) {
    Call call = stack().peek();
    if (call == null) {
      return;
    }
    if (!playing && call.opcode(call.pc) == Lua.OP_NEWTABLE) {
      origins.put(call.registers[GETARG_A(call.function.p.code[call.pc])], call.place());
    }
    call.pc = pc;
    int instruction = call.function.p.code[pc];
    int a = GETARG_A(instruction);
    int b = GETARG_B(instruction);
    int c = GETARG_C(instruction);
    UpValue[] locals = call.function.upValues;
    switch (GET_OPCODE(instruction)) {
      case Lua.OP_GETUPVAL -> read(call, Location.of(locals[b]));
      case Lua.OP_GETTABUP -> read(call, new Location(locals[b].getValue(), call.operand(c)));
      case Lua.OP_GETTABLE -> read(call, new Location(call.registers[b], call.operand(c)));
      case Lua.OP_SETUPVAL ->
          write(call, Location.of(locals[b]), call.registers[a], call.isLiteral(a));
      case Lua.OP_SETTABUP ->
          write(
              call,
              new Location(locals[a].getValue(), call.operand(b)),
              call.operand(c),
              call.isLiteral(c));
      case Lua.OP_SETTABLE ->
          write(
              call,
              new Location(call.registers[a], call.operand(b)),
              call.operand(c),
              call.isLiteral(c));
      case Lua.OP_LEN -> measured(call, call.registers[b]);
      case Lua.OP_CALL, Lua.OP_TAILCALL -> libraryCall(call, a, b);
      default -> {}
    }
  }

  /** An operand {@code count} of 0 means that a call supplies the last arguments. */
  private void libraryCall(Call call, int first, int count) {
    LuaValue function = call.registers[first];
    if (function == next && count == 2) {
      measured(call, call.registers[first + 1]);
    }
    if (count == 1
        || count == 2
        || (function != rawGet && function != rawSet && function != insert)
        || !(call.registers[first + 1] instanceof LuaTable table)) {
      return;
    }
    if (function == insert) {
      write(call, new Location(table, valueOf(table.rawlen() + 1)), TRUE, true);
    } else if (count > 0 && function == rawGet) {
      read(call, new Location(table, call.registers[first + 2]));
    } else if (function == rawSet && count != 3 && call.registers[first + 2] != null) {
      write(
          call,
          new Location(table, call.registers[first + 2]),
          count == 0 ? TRUE : call.registers[first + 3],
          false);
    }
  }

  private void measured(Call call, LuaValue table) {
    if (playing && call.isTested()) {
      accesses.measured(table);
    }
  }

  private void read(Call call, Location slot) {
    if (playing && isReal(slot)) {
      accesses.read(call.visit, slot, call.isTested(), call.isCompared());
    }
  }

  private void write(Call call, Location slot, LuaValue value, boolean literal) {
    if (playing && isReal(slot)) {
      accesses.write(slot, value, literal, call::place);
    } else if (slot.holder() == scripts) {
      origins.putIfAbsent(slot.key(), call.place());
    }
  }

  private static boolean isReal(Location slot) {
    return slot.holder() instanceof UpValue
        || (slot.holder() instanceof LuaTable && !slot.key().isnil());
  }
}
