package org.luaj.vm2;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code pcall} or, with a handler, of {@code xpcall}.
 *
 * <p>Not part of LuaJ's API, nor of Keepsake's.
 */
@NullMarked
public record ProtectedCall(VmState vm, boolean hasHandler) implements Builtin.Body {
  @Override
  public Varargs apply(Varargs arguments) {
    Args.any(arguments, hasHandler ? 2 : 1);
    return vm.run(frameFor(vm.top(), arguments));
  }

  boolean accepts(Varargs arguments) {
    return arguments.narg() >= (hasHandler ? 2 : 1);
  }

  Frame frameFor(@Nullable Frame caller, Varargs arguments) {
    // A handler that is nil must still fail as one.
    LuaValue handler = hasHandler ? arguments.arg(2).optvalue(LuaValue.FALSE) : LuaValue.NIL;
    return vm.glue.protect(
        caller, arguments.arg1(), arguments.subargs(hasHandler ? 3 : 2), handler);
  }
}
