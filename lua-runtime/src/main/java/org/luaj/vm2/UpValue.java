package org.luaj.vm2;

import static org.luaj.vm2.LuaValue.NIL;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A variable that closures share: a register while it is in scope, and its own value after. */
@NullMarked
public final class UpValue {
  int index;

  /** The frame's next open upvalue, of a lower register. */
  @Nullable UpValue below;

  private LuaValue @Nullable [] registers;
  private LuaValue value = NIL;

  /**
   * The latest {@link Moment} when it was made or last written, or -1 if its owner is to hear of
   * the next write.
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
    setValue(replacement, null);
  }

  void setValue(LuaValue replacement, @Nullable VmState writer) {
    if (moment != Moment.latest) {
      if (moment == -1 && owner != null) {
        owner.written();
      }
      Moment.beforeWrite(this, writer);
    }
    if (registers == null) {
      value = Frame.plain(replacement);
    } else {
      registers[index] = Frame.plain(replacement);
    }
  }

  /** Makes a local that no call has in a register. */
  public static UpValue holding(LuaValue value) {
    UpValue local = new UpValue(new LuaValue[] {value}, 0);
    local.close();
    return local;
  }

  /** Puts the value of a closed local into a register. */
  void reopen(LuaValue[] into, int register) {
    if (registers != null) {
      throw new IllegalArgumentException("two calls have the same local");
    }
    into[register] = value;
    value = NIL;
    registers = into;
    index = register;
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
