package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.codec.Missing;
import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import dev.keepsake.spi.Lua;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Which of a load's or a reload's missing names and copies the variables really hold. */
final class MissingValues {
  private MissingValues() {}

  /** Throws, listing them all, if the variables hold any value that {@code missing} explains. */
  static void refuseMissing(
      Map<String, LuaValue> variables,
      SaveScope scope,
      Function<LuaValue, @Nullable Missing> missing) {
    List<Problem> problems = new ArrayList<>();
    for (Trail trail :
        Trail.find(variables, scope::isState, value -> missing.apply(value) != null)) {
      Missing gone = missing.apply(trail.value());
      if (gone != null) {
        problems.add(gone.at(trail.path()));
      }
    }
    if (!problems.isEmpty()) {
      throw new KeepsakeException(Failures.list(problems, "", "Also, "));
    }
  }

  static @Nullable Missing asMissing(LuaValue value) {
    return value instanceof Missing missing ? missing : null;
  }

  /** Those of the copies that the variables hold. */
  static List<HeldTable> held(
      Map<String, LuaValue> variables, SaveScope scope, List<HeldTable> copies) {
    if (copies.isEmpty()) {
      return copies;
    }
    Set<LuaValue> unheld = Lua.identitySet();
    copies.forEach(copy -> unheld.add(copy.table()));
    Trail.find(variables, scope::isState, unheld::remove);
    return copies.stream().filter(copy -> !unheld.contains(copy.table())).toList();
  }
}
