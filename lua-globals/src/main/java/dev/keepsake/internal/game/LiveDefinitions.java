package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.codec.Codecs;
import dev.keepsake.internal.codec.Missing;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;

/** The definitions that the scripts' latest run made, and what tells them from the game's state. */
public final class LiveDefinitions {
  final Codecs codecs;
  final NamePolicy policy;
  DefinitionIndex index = DefinitionIndex.EMPTY;
  ScriptValues scriptValues = ScriptValues.NONE;
  Copies copies = Copies.NONE;

  LiveDefinitions(Codecs codecs, NamePolicy policy) {
    this.codecs = codecs;
    this.policy = policy;
  }

  SaveScope scope() {
    return new SaveScope(index, copies, codecs, policy, Moment.NOW);
  }

  /** Throws, listing them all, if the variables hold any value that {@code missing} explains. */
  void refuseMissing(
      Map<String, LuaValue> variables, Function<LuaValue, @Nullable Missing> missing) {
    List<Problem> problems = new ArrayList<>();
    for (Trail trail :
        Trail.find(variables, scope()::isState, value -> missing.apply(value) != null)) {
      problems.add(Objects.requireNonNull(missing.apply(trail.value())).at(trail.path()));
    }
    if (!problems.isEmpty()) {
      throw new KeepsakeException(Failures.list(problems, "", "Also, "));
    }
  }

  /** Those of some copies that the variables hold. */
  List<HeldTable> held(Map<String, LuaValue> variables, List<HeldTable> tables) {
    Set<LuaValue> unheld = Lua.identitySet();
    tables.forEach(copy -> unheld.add(copy.table()));
    if (!unheld.isEmpty()) {
      Trail.find(variables, scope()::isState, unheld::remove);
    }
    return tables.stream().filter(copy -> !unheld.contains(copy.table())).toList();
  }

  /** Returns what puts this back as it is now. */
  Runnable checkpoint() {
    DefinitionIndex indexThen = index;
    ScriptValues valuesThen = scriptValues;
    Copies copiesThen = copies;
    return () -> {
      index = indexThen;
      scriptValues = valuesThen;
      copies = copiesThen;
    };
  }
}
