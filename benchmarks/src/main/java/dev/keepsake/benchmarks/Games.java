package dev.keepsake.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.ScriptSource;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.lib.jse.JsePlatform;

/** Starts a script on Keepsake, or on stock LuaJ. */
public final class Games {
  private record OneScript(String text) implements ScriptSource {
    @Override
    public List<String> entryPoints() {
      return List.of("main.lua");
    }

    @Override
    public Optional<byte[]> read(String name) {
      return Optional.of(text.getBytes(UTF_8));
    }
  }

  private Games() {}

  public static KeepsakeBuilder of(String script) {
    return Keepsake.builder().scripts(new OneScript(script));
  }

  /** Whether this JVM has stock LuaJ, which {@link Jmh#STOCK} puts on the boot class path. */
  public static boolean isStock() {
    return LuaTable.class.getClassLoader() == null;
  }

  /** Runs a script with a {@code GameVar} that starts at once, and lists its values in STATE. */
  public static Globals withoutKeepsake(String script) {
    String shim =
        "STATE = {} function GameVar(name, v) if type(v) == 'function' then v = v() end"
            + " _G[name] = v STATE[name] = v end ";
    Globals globals = JsePlatform.standardGlobals();
    globals
        .load(new ByteArrayInputStream((shim + script).getBytes(UTF_8)), "game", "t", globals)
        .call();
    return globals;
  }
}
