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

  /**
   * The latest {@link Moment} when it was made or last written, or -1 if its owner waits to hear.
   */
  int moment = Moment.latest;

  private Tables.@Nullable Owner owner;

  public UpValue(LuaValue[] registers, int index) {
    this.registers = registers;
    this.index = index;
  }

  public LuaValue getValue() {
    return registers == null ? value : registers[index];
  }

  /** Gives the local an owner, which hears of the next write that is not to an open register. */
  public void watchNextWrite(Tables.Owner next) {
    owner = next;
    moment = -1;
  }

  public Tables.@Nullable Owner owner() {
    return owner;
  }

  public void setValue(LuaValue replacement) {
    if (moment != Moment.latest) {
      if (moment == -1 && owner != null) {
        owner.written();
      }
      Moment.beforeWrite(this);
    }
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
