package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A variable that closures share: a register while it is in scope, and its own value after. */
@NullMarked
public final class UpValue {
  final int index;

  /** The frame's next open upvalue, of a lower register. */
  @Nullable UpValue below;

  private LuaValue @Nullable [] registers;
  private LuaValue value = NIL;

  public UpValue(LuaValue[] registers, int index) {
    this.registers = registers;
    this.index = index;
  }

  public LuaValue getValue() {
    return registers == null ? value : registers[index];
  }

  public void setValue(LuaValue replacement) {
    if (registers == null) {
      value = Frame.plain(replacement);
    } else {
      registers[index] = Frame.plain(replacement);
    }
  }

  /** Takes the value out of the register. */
  public void close() {
    value = getValue();
    registers = null;
    below = null;
  }

  public String tojstring() {
    return getValue().tojstring();
  }

  @Override
  public String toString() {
    return tojstring();
  }
}
