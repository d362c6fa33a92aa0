package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** The metatable that says what part of a closure or a coroutine a saved table is. */
public final class CodeMark extends LuaTable {
  final Code code;
  private final IntFunction<LuaTable> family = Tables.family(this);

  public CodeMark(Code code) {
    this.code = code;
    Tables.tag(this);
    // A background save's walk makes marks, and reads them as it does any metatable.
    Tables.unshared(this);
    Tables.setReadOnly(this, key -> "attempt to change a part of a saved function");
  }

  static CodeMark of(Code.Kind kind) {
    return new CodeMark(Code.newBuilder().setKind(kind).build());
  }

  public Code code() {
    return code;
  }

  /** What a table is a part of, or null for any other value. */
  static @Nullable CodeMark on(LuaValue value) {
    return value instanceof LuaTable table && table.getmetatable() instanceof CodeMark mark
        ? mark
        : null;
  }

  static boolean isOn(LuaValue value, Code.Kind kind) {
    CodeMark mark = on(value);
    return mark != null && mark.code.getKind() == kind;
  }

  static boolean is(LuaValue value, Code.Kind kind) {
    return value instanceof CodeMark mark && mark.code.getKind() == kind;
  }

  LuaTable newTable(int fields) {
    return family.apply(fields);
  }
}
