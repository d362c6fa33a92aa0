package org.luaj.vm2;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * One run of a file, which keeps hold of the file's top-level locals.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public final class ChunkRun extends Frame {
  private @Nullable Map<String, UpValue> localsAtEnd;

  public ChunkRun(LuaClosure chunk) {
    super(chunk, chunk.code.vm.top());
  }

  public LuaValue run(LuaValue argument) {
    takeArguments(argument);
    return closure.code.vm.run(this).arg1();
  }

  @Override
  void close(int first) {
    int opcode = Lua.GET_OPCODE(closure.p.code[Math.max(pc, 0)]);
    if (first == 0
        && localsAtEnd == null
        && (opcode == Lua.OP_RETURN || opcode == Lua.OP_TAILCALL)) {
      localsAtEnd = locals();
    }
    super.close(first);
  }

  /**
   * The locals that are in scope, or were when the file returned. A name that is declared twice is
   * left out, since a patch could make it mean the other.
   */
  public Map<String, UpValue> locals() {
    if (localsAtEnd != null) {
      return localsAtEnd;
    }
    Map<String, UpValue> locals = new LinkedHashMap<>();
    Set<String> repeated = new HashSet<>();
    for (int register = 0; ; register++) {
      LuaString name = VariableName.local(closure.p, pc, register);
      if (name == null) {
        locals.keySet().removeIf(each -> repeated.contains(each) || each.startsWith("("));
        return locals;
      } else if (locals.put(name.tojstring(), capture(register)) != null) {
        repeated.add(name.tojstring());
      }
    }
  }
}
