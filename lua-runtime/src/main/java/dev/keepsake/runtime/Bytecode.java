package dev.keepsake.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Prototype;
import org.luaj.vm2.VariableName;

/** What can be told of a Lua function from its code, without running it. */
public final class Bytecode {
  private Bytecode() {}

  /** A hash of a function and those inside it. Comments, layout and locals' names do not count. */
  public static long digest(Prototype function) {
    long digest = Digests.mix(function.numparams, function.is_vararg);
    for (int instruction : function.code) {
      digest = Digests.mix(digest, instruction);
    }
    for (LuaValue constant : function.k) {
      digest = Digests.mix(digest, Digests.of(constant));
    }
    for (Prototype inner : function.p) {
      digest = Digests.mix(digest, digest(inner));
    }
    return digest;
  }

  /**
   * The names that follow {@code require} in the source, as in {@code pcall(require, "ai")} too.
   */
  public static List<String> requiredModules(Prototype function) {
    List<String> modules = new ArrayList<>();
    for (int pc = 1; pc < function.code.length; pc++) {
      int instruction = function.code[pc];
      if (Lua.GET_OPCODE(instruction) == Lua.OP_LOADK
          && function.k[Lua.GETARG_Bx(instruction)] instanceof LuaString name
          && Lua.GETARG_A(instruction) > 0
          && Lua.GETARG_A(function.code[pc - 1]) == Lua.GETARG_A(instruction) - 1) {
        VariableName before = VariableName.ofRegister(function, pc, Lua.GETARG_A(instruction) - 1);
        if (before != null && before.name().equals("require")) {
          modules.add(name.tojstring());
        }
      }
    }
    for (Prototype inner : function.p) {
      modules.addAll(requiredModules(inner));
    }
    return modules;
  }

  /** Whether the function, or one inside it, assigns to a global of that name. */
  public static boolean assignsGlobal(Prototype function, String name) {
    if (Arrays.asList(function.k).contains(LuaValue.valueOf(name))) {
      for (int pc = 0; pc < function.code.length; pc++) {
        int instruction = function.code[pc];
        if (Lua.GET_OPCODE(instruction) == Lua.OP_SETTABUP
            && LuaValue.ENV.equals(function.upvalues[Lua.GETARG_A(instruction)].name)
            && VariableName.key(function, pc, Lua.GETARG_B(instruction)).equals(name)) {
          return true;
        }
      }
    }
    return Stream.of(function.p).anyMatch(inner -> assignsGlobal(inner, name));
  }
}
