package dev.keepsake.qa.internal.checks;

import dev.keepsake.internal.codec.SaveScope;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.game.Engine;
import dev.keepsake.internal.lua.Trail;
import dev.keepsake.qa.Check;
import dev.keepsake.qa.internal.play.Version;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** The Still linked check. */
public final class Links {
  private Links() {}

  /** Looks at the state of a game that has just loaded. */
  public static List<Finding> check(Engine engine, Version game) {
    SaveScope scope = engine.scope();
    Map<String, LuaValue> state = engine.variables.saved();
    List<Finding> findings = new ArrayList<>();
    Set<LuaValue> reported = Lua.identitySet();
    for (Trail trail : Trail.find(state, scope::isState, value -> copyOf(value, scope) != null)) {
      HeldTable copy = Objects.requireNonNull(copyOf(trail.value(), scope));
      if (copy.paths().isEmpty() || copy.changed() || reported.contains(copy.table())) {
        continue;
      }
      List<LuaValue> inside =
          Trail.find(
                  Map.of("", copy.table()),
                  table -> copyOf(table, scope) != null,
                  LuaValue::istable)
              .stream()
              .map(Trail::value)
              .toList();
      if (inside.stream()
          .map(each -> copyOf(each, scope))
          .noneMatch(each -> each != null && each.changed())) {
        reported.addAll(inside);
        findings.add(explain(copy, trail.path(), scope, game));
      }
    }
    return findings;
  }

  private static @Nullable HeldTable copyOf(LuaValue value, SaveScope scope) {
    return value instanceof LuaTable table && Tables.isTagged(table)
        ? scope.copies().find(table, scope.moment())
        : null;
  }

  private static Finding explain(HeldTable copy, String holder, SaveScope scope, Version game) {
    String name = DefinitionIndex.display(copy.paths());
    String summary = holder + " comes back as a copy of the definition " + name;
    String place = game.placeOf(holder.substring(0, Steps.end(holder, 0))).orElse("");
    Definition today =
        new Resolver(scope.index(), List.of()).resolve(copy.paths(), LuaValue.TTABLE);
    if (today == null) {
      return new Finding(
          Check.STILL_LINKED,
          name,
          summary,
          place,
          List.of("The new scripts have no " + name + "."),
          "Give its name to what replaces it:\n  Permanent("
              + quoted(name)
              + ", ...)\nIf it is gone for good, take it out of the state in a fixup.");
    }
    String root = root(name);
    int local = root.lastIndexOf("<local ");
    String value =
        local < 0 ? root : root.substring(local + "<local ".length()).replaceFirst(">", "");
    return new Finding(
        Check.STILL_LINKED,
        root,
        summary,
        place,
        List.of(
            "Its contents have changed, so the save keeps the old ones, and == no longer finds it."),
        "Let saves follow the definition:\n  Permanent(" + quoted(root) + ", " + value + ")");
  }

  /** The shortest start of a path below which every step is one that Permanent follows. */
  private static String root(String path) {
    int root = Steps.end(path, 0);
    for (int from = root; from < path.length(); from = Steps.end(path, from)) {
      if (path.charAt(from) == '<'
          || (path.charAt(from) == '[' && Character.isDigit(path.charAt(from + 1)))) {
        root = Steps.end(path, from);
      }
    }
    return path.substring(0, root);
  }

  private static String quoted(String name) {
    boolean single = name.contains("\"") && !name.contains("'") && !name.contains("\\");
    return single ? "'" + name + "'" : Steps.literal(LuaText.of(name));
  }
}
