package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;

/**
 * Tells a VM's {@link StoreListener} what a script has stored, and from which variable.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class StoreReports {
  private static final LuaString ID = LuaValue.valueOf("id");

  private StoreReports() {}

  /** Reports that the running library function stored its {@code argument}th argument. */
  public static void ofArgument(
      VmState vm, LuaTable table, LuaValue key, LuaValue value, int argument) {
    Frame frame = vm.top();
    if (vm.listener != null && frame != null) {
      int register = Lua.GETARG_A(frame.closure.p.code[frame.pc]) + argument;
      boolean inRegister = register < frame.registers.length && frame.registers[register] == value;
      ofRegister(vm, frame, table, key, value, inRegister ? register : -1);
    }
  }

  /** Reports a store of the value in a register, which is -1 if the value is in none. */
  static void ofRegister(
      VmState vm, Frame frame, LuaValue target, LuaValue key, LuaValue value, int register) {
    StoreListener told = vm.listener;
    if (told == null || !(target instanceof LuaTable table)) {
      return;
    } else if (Tables.isReference(value) && Tables.same(table.rawget(key), value)) {
      VariableName source =
          register < 0 ? null : VariableName.ofRegister(frame.closure.p, frame.pc, register);
      boolean variable =
          source != null && (source.kind().equals("local") || source.kind().equals("upvalue"));
      told.stored(
          table,
          key,
          value,
          source != null && variable ? source.name() : null,
          key instanceof LuaNumber && VariableName.storesConstant(frame, true));
    } else if (value instanceof LuaNumber && ID.raweq(key)) {
      told.numbered(table, VariableName.storesConstant(frame, false));
    }
  }
}
