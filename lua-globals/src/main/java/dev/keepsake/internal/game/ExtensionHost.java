package dev.keepsake.internal.game;

import dev.keepsake.ScriptSource;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.codec.ValueCodec;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.runtime.Vm;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** What an {@link Extension} may use of its game. */
public record ExtensionHost(
    Vm vm,
    ScriptSource scripts,
    Phase phase,
    Notices notices,
    Variables variables,
    LiveDefinitions definitions,
    List<Extension> extensions,
    Runnable deliverSaves,
    DoubleConsumer advanceTime) {
  public void addCodec(ValueCodec codec) {
    definitions.codecs.addBuiltIn(codec);
  }

  public void removeCodec(ValueCodec codec) {
    definitions.codecs.removeBuiltIn(codec);
  }

  /** Keeps one of the extension's own tables out of every save. */
  public void withhold(String name, LuaTable table) {
    definitions.policy.withhold(name, table);
  }

  /** Finds values among those that a save made now would hold. */
  public List<Trail> findSaved(Predicate<LuaValue> wanted) {
    HeldDefinitions held =
        HeldDefinitions.of(variables.saved(), definitions.scope().withoutKeeping(), false);
    return Trail.find(held.roots(variables.saved()), definitions.scope()::forEachInside, wanted);
  }
}
