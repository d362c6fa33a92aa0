package dev.keepsake.qa.internal.play;

import dev.keepsake.Keepsake;
import dev.keepsake.KeepsakeException;
import dev.keepsake.qa.Action;
import dev.keepsake.spi.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/** The actions of a play file, and those written in Java. */
public final class Actions {
  private final @Nullable Path file;
  private final byte[] source;
  private final Map<String, Action> inJava;

  public Actions(@Nullable Path file, Map<String, Action> inJava) {
    this.file = file;
    this.inJava = inJava;
    try {
      source = file == null ? new byte[0] : Files.readAllBytes(file);
    } catch (IOException e) {
      throw new KeepsakeException(
          "Cannot read the play file "
              + file
              + ".\nGive a Lua file that returns a table of actions.",
          e);
    }
  }

  /** Runs the play file in an instance, and returns all actions by name. */
  NavigableMap<String, Consumer<Dice>> bind(Keepsake game) {
    NavigableMap<String, Consumer<Dice>> actions = new TreeMap<>();
    inJava.forEach((name, action) -> actions.put(name, dice -> action.play(game, dice)));
    if (file == null) {
      return actions;
    }
    LuaValue result = game.probe().vm().load(source, String.valueOf(file.getFileName())).call();
    if (!(result instanceof LuaTable table) || table.keyCount() == 0) {
      throw malformed("returns " + (result.istable() ? "an empty table" : Steps.literal(result)));
    }
    Tables.forEach(
        table,
        (name, action) -> {
          if (!(name instanceof LuaString) || !action.isfunction()) {
            throw malformed(
                "has " + Steps.literal(action) + " under the key " + Steps.literal(name));
          }
          actions.put(name.tojstring(), dice -> action.call(dice.toLua()));
        });
    return actions;
  }

  private static KeepsakeException malformed(String what) {
    return new KeepsakeException(
        "it "
            + what
            + ".\nEnd it with named functions, as in: return { build = function(random) ... end }");
  }
}
