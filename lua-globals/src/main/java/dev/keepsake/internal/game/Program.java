package dev.keepsake.internal.game;

import dev.keepsake.persistence.spi.Registry;
import dev.keepsake.spi.Lua;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaValue;

/** What one run of the scripts declared. A reload makes a new one, and a failed reload drops it. */
public final class Program {
  /**
   * A value under a name.
   *
   * @param place where it was given, as {@code file:line}
   * @param byScripts false if Java, a driver or a console gave it, which no reload runs again
   */
  public record Given(LuaValue value, String place, boolean byScripts) {}

  public final Registry<LuaValue> variables = new Registry<>();
  public final Map<String, Given> fixups = new LinkedHashMap<>();
  final Map<String, Given> permanents = new LinkedHashMap<>();
  public final Map<String, List<LuaValue>> handlers = new LinkedHashMap<>();

  /** The handlers that were added while the scripts ran, wherever their code came from. */
  final Set<LuaValue> scriptHandlers = Lua.identitySet();
}
