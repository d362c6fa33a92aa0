package dev.keepsake.tools.editor;

import dev.keepsake.Keepsake;
import dev.keepsake.ScriptSource;
import dev.keepsake.persistence.spi.MemoryStore;
import dev.keepsake.spi.GameProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * The globals that a game's scripts use and do not define: those from its Java code, and those of
 * Keepsake's that it could have replaced with its own, and has not.
 */
final class GlobalStubs {
  private record NoScripts() implements ScriptSource {
    @Override
    public List<String> entryPoints() {
      return List.of();
    }

    @Override
    public Optional<byte[]> read(String name) {
      return Optional.empty();
    }
  }

  private final List<String> optionalFunctions;

  /** The names that Lua and Keepsake give every game, and that have the same stubs in each. */
  private final List<String> fixed;

  private final Set<String> fromJava = new TreeSet<>();

  GlobalStubs() {
    try (Keepsake bare =
        Keepsake.builder().scripts(new NoScripts()).saves(new MemoryStore()).build()) {
      optionalFunctions = namesIn(bare.run("return require 'keepsake'").checktable(1));
      fixed = new ArrayList<>(namesIn(bare.globals()));
    }
    fixed.removeAll(optionalFunctions);
    fixed.removeAll(KeepsakeStubs.MODULES);
  }

  /** Call it when the game's Java code has set its globals, and its scripts have yet to run. */
  void beforeScripts(Keepsake game) {
    namesIn(game.globals()).stream()
        .filter(name -> !fixed.contains(name) && !game.probe().isKeepsakes(name))
        .filter(
            name -> LuaSource.isName(name) && game.probe().variableAt(game.globals(), name) == null)
        .forEach(fromJava::add);
  }

  String text(GameProbe game) {
    StringBuilder lua = new StringBuilder();
    for (String name : fromJava) {
      lua.append(LuaSource.global(name, "any", "The game's Java code sets this."));
    }
    lua.append('\n');
    optionalFunctions.stream()
        .filter(game::isKeepsakes)
        .forEach(name -> lua.append(name + " = require(\"keepsake\")." + name + "\n"));
    KeepsakeStubs.MODULES.stream()
        .filter(game::isKeepsakes)
        .forEach(name -> lua.append(name + " = require(\"keepsake." + name + "\")\n"));
    return lua.toString();
  }

  private static List<String> namesIn(LuaTable table) {
    return Stream.of(table.keys()).map(LuaValue::tojstring).sorted().toList();
  }
}
