package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.internal.definitions.Roots;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;

/** What the scripts say with {@code GameState}, {@code Transient} and {@code TransientFields}. */
final class StateMarks {
  private final Phase phase;
  private final Function<String, @Nullable UpValue> localOfRunningFile;
  private List<Consumer<Roots>> marks = new ArrayList<>();

  StateMarks(Phase phase, Function<String, @Nullable UpValue> localOfRunningFile) {
    this.phase = phase;
    this.localOfRunningFile = localOfRunningFile;
  }

  LuaValue gameState(Varargs arguments) {
    List<Object> marked = targets("GameState", arguments);
    marks.add(roots -> roots.states.addAll(marked));
    return arguments.arg1();
  }

  LuaValue transientValues(Varargs arguments) {
    List<Object> marked = targets("Transient", arguments);
    marks.add(roots -> roots.transients.addAll(marked));
    return arguments.arg1();
  }

  LuaValue transientFields(Varargs arguments) {
    requireLoading("TransientFields");
    if (!(arguments.arg1() instanceof LuaTable table)) {
      throw Lua.wrongType("The first argument of TransientFields", "a table", arguments.arg1());
    }
    Set<LuaValue> fields = new LinkedHashSet<>();
    for (int i = 2; i <= Math.max(2, arguments.narg()); i++) {
      fields.add(LuaValue.valueOf(Lua.text(arguments.arg(i), "A field of TransientFields")));
    }
    marks.add(
        roots ->
            roots
                .transientFields
                .computeIfAbsent(table, unused -> new LinkedHashSet<>())
                .addAll(fields));
    return table;
  }

  private List<Object> targets(String call, Varargs arguments) {
    requireLoading(call);
    List<Object> targets = new ArrayList<>();
    for (int i = 1; i <= Math.max(1, arguments.narg()); i++) {
      LuaValue value = arguments.arg(i);
      if (value instanceof LuaString) {
        UpValue local = localOfRunningFile.apply(value.tojstring());
        if (local == null) {
          throw new KeepsakeException(
              call
                  + "("
                  + Steps.literal(value)
                  + ") names no top-level local of the file that is running.\nCall it below the one line that declares the local. For a global, use GameVar or PersistableGlobals.");
        }
        targets.add(local);
      } else if (value.istable() || value.isfunction() || value instanceof LuaUserdata) {
        targets.add(value);
      } else {
        throw Lua.wrongType(
            "An argument of " + call,
            "a table, a function, a Java object or the name of a top-level local",
            value);
      }
    }
    return targets;
  }

  private void requireLoading(String call) {
    if (!phase.loading && !phase.moduleIsLoading) {
      throw new KeepsakeException(
          call
              + " cannot be called once the scripts have loaded: a fresh start would not know of it.\nCall it at the top level of a script.");
    }
  }

  void addTo(Roots roots) {
    marks.forEach(mark -> mark.accept(roots));
  }

  /** Drops the marks, and returns what brings them back. */
  Runnable forget() {
    Runnable undo = checkpoint();
    marks = new ArrayList<>();
    return undo;
  }

  Runnable checkpoint() {
    List<Consumer<Roots>> then = new ArrayList<>(marks);
    return () -> marks = then;
  }
}
