package dev.keepsake.tools.editor;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeException;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;

/** The variables that a game and its mods declare, each with the type of its initial value. */
final class VariableStubs {
  /** For the new game, and for each initializer. */
  private static final long STEPS = 50_000_000;

  /** {@code mod} is empty for one of the game's own. */
  private record Stub(String mod, String name, String type, String help) {}

  private VariableStubs() {}

  /** Starts a new game, since initializers may read {@code Game} and the other variables. */
  static String of(Keepsake game, ValueTypes types) {
    GameProbe probe = game.probe();
    probe.finishLoading();
    probe.seedUnsaved(0);
    try {
      probe.vm().runLimited(STEPS, game::newGame);
    } catch (KeepsakeException | LuaError needsSettings) {
      // Each initializer that cannot do without a game says so in its own stub.
    }
    List<Stub> stubs = probe.declarations().stream().map(each -> stub(each, probe, types)).toList();
    return globals(stubs) + mods(stubs, probe);
  }

  private static Stub stub(Declaration<LuaValue> variable, GameProbe probe, ValueTypes types) {
    String mod = PathSyntax.modOf(variable.name());
    String name = mod.isEmpty() ? variable.name() : PathSyntax.withoutMod(variable.name());
    String help =
        switch (variable.lifetime()) {
              case GAME -> "A game variable, which is `false` while no game runs.";
              case MAP -> "A map variable, which is `false` while no map runs.";
              case PROFILE -> "A variable of the player's profile.";
            }
            + (probe.isExcluded(variable.name()) ? " It is not saved." : "")
            + (variable.place().contains(":") ? " Declared at `" + variable.place() + "`." : "");
    LuaValue[] value = {variable.initial()};
    try {
      if (value[0].isfunction()) {
        probe.vm().runLimited(STEPS, () -> value[0] = variable.initial().call());
      }
    } catch (KeepsakeException | LuaError e) {
      return new Stub(mod, name, "any", help + " Its type is unknown: its initializer raised.");
    }
    if (value[0] instanceof LuaUserdata object) {
      help += " It starts as a Java `" + object.m_instance.getClass().getName() + "`.";
    }
    boolean getsMetatable = variable.metatable() != null && value[0].istable();
    return new Stub(mod, name, getsMetatable ? "table" : types.of(value[0]), help);
  }

  /** The language server has one set of globals, in which two mods may use one name. */
  private static String globals(List<Stub> stubs) {
    Map<String, List<Stub>> byName = new LinkedHashMap<>();
    stubs.forEach(each -> byName.computeIfAbsent(each.name, unused -> new ArrayList<>()).add(each));
    StringBuilder lua = new StringBuilder();
    byName.forEach(
        (name, same) -> {
          boolean agree = same.stream().map(Stub::type).distinct().count() == 1;
          String help = same.stream().map(Stub::help).collect(Collectors.joining(" "));
          lua.append(LuaSource.global(name, agree ? same.get(0).type : "any", help));
        });
    return lua.toString();
  }

  /** Types {@code Mods.fishing.Score}. */
  private static String mods(List<Stub> stubs, GameProbe probe) {
    StringBuilder lua = new StringBuilder();
    for (GameProbe.LoadedMod mod : probe.mods()) {
      String type = "mod." + mod.id();
      lua.append("\n---@class " + type + "\n");
      stubs.stream()
          .filter(each -> each.mod.equals(mod.id()))
          .forEach(each -> lua.append(LuaSource.field(each.name, each.type, each.help)));
      lua.append("---@field [string] any\n\n---@class keepsake.Mods\n");
      lua.append(LuaSource.field(mod.id(), type, "It is `nil` if the mod is not there."));
    }
    return lua.toString();
  }
}
