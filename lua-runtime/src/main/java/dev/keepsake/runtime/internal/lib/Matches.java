package dev.keepsake.runtime.internal.lib;

import org.luaj.vm2.Builtin;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.VmState;

/**
 * The body of a result of {@code string.gmatch}. Its progress is kept in a table, so that a save
 * can read it as it reads any other.
 */
public final class Matches implements Builtin.Body {
  private static final int OFFSET = 3;

  private final VmState vm;
  private final Match match;
  private final LuaTable progress;

  /** {@code progress} lists the subject, the pattern, and where the next search starts. */
  public Matches(VmState vm, LuaTable progress) {
    this.vm = vm;
    this.progress = progress;
    match =
        new Match(vm, progress.rawget(1).checkstring(), progress.rawget(2).checkstring(), false);
    match.next = Math.max(0, progress.rawget(OFFSET).checkint());
  }

  public LuaTable progress() {
    return progress;
  }

  @Override
  public Varargs apply(Varargs unused) {
    boolean found = match.findNext();
    vm.beforeWrite(progress);
    progress.rawset(OFFSET, LuaValue.valueOf(match.next));
    return found ? match.results() : LuaValue.NONE;
  }
}
