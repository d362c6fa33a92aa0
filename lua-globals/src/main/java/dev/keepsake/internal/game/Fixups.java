package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Lua;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Runs the fixups of a load, and gives them {@code ForEachMap}. */
final class Fixups {
  private final Vm vm;
  private final Phase phase;
  private final Variables variables;

  /** While a fixup runs, the {@code old} of each map. */
  private @Nullable Function<LuaValue, LuaValue> oldOfMap;

  Fixups(Vm vm, Phase phase, Variables variables) {
    this.vm = vm;
    this.phase = phase;
    this.variables = variables;
  }

  /** {@code ofKeptMaps} is null for a fixup that has no maps to visit. */
  void run(
      String name,
      Declarations.Given fixup,
      OldValues old,
      @Nullable Map<LuaValue, OldValues> ofKeptMaps) {
    oldOfMap =
        ofKeptMaps == null ? null : map -> ofKeptMaps.getOrDefault(map, old).seenBy(fixup.mod());
    try {
      phase.exclusively(
          "by a fixup",
          () ->
              vm.runLimited(
                  Messages.LOAD_STEPS, () -> fixup.value().call(old.seenBy(fixup.mod()))));
    } catch (RuntimeException e) {
      variables.mods.blame(fixup.mod());
      throw Failures.raised("the fixup " + name + " (defined at " + fixup.place() + ")", e);
    } finally {
      oldOfMap = null;
    }
  }

  void forEachMap(LuaValue function) {
    if (!function.isfunction()) {
      throw Lua.wrongType("The argument of ForEachMap", "a function", function);
    } else if (oldOfMap == null) {
      throw new KeepsakeException(
          "ForEachMap can be called only by a fixup.\nCall it in a function of SavegameFixups.");
    }
    variables.maps.forEach(function, oldOfMap);
  }
}
