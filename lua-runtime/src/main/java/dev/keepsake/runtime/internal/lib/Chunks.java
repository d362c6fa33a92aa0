package dev.keepsake.runtime.internal.lib;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.VmState;

/** Compiles scripts. */
public final class Chunks {
  private Chunks() {}

  public static LuaValue script(VmState vm, byte[] source, String name) {
    int start =
        source.length >= 3
                && source[0] == (byte) 0xEF
                && source[1] == (byte) 0xBB
                && source[2] == (byte) 0xBF
            ? 3
            : 0;
    if (start < source.length && source[start] == '#') {
      while (start < source.length && source[start] != '\n') {
        start++;
      }
    }
    try {
      return vm.instantiate(
          org.luaj.vm2.compiler.LuaC.instance.compile(
              new ByteArrayInputStream(source, start, source.length - start), "@" + name),
          vm.globals());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
