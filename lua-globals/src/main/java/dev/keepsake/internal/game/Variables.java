package dev.keepsake.internal.game;

import dev.keepsake.KeepsakeException;
import dev.keepsake.persistence.Lifetime;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.runtime.LuaText;
import dev.keepsake.spi.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The values of the variables, which are plain globals, and which of them a save holds. */
public final class Variables {
  /** The game's settings, which are saved like a variable but not declared. */
  public static final String GAME = "Game";

  /** {@code PersistableGlobals}. Declaring a variable sets it to true, unless it is false. */
  final LuaTable persistable = new LuaTable();

  public final Initials initials;

  private final Engine engine;

  Variables(Engine engine) {
    this.engine = engine;
    this.initials = new Initials(engine);
  }

  public LuaValue get(String name) {
    return engine.globals.rawget(LuaText.of(name));
  }

  void set(String name, LuaValue value) {
    engine.globals.rawset(LuaText.of(name), value);
  }

  /** A reload puts back the value of a variable that it declares again. */
  void declared(String name) {
    if (!engine.loading.wasVariable(name)) {
      set(name, LuaValue.FALSE);
    }
    if (persistable.rawget(name).isnil()) {
      persistable.rawset(name, LuaValue.TRUE);
    }
  }

  public void setPersistable(String name, boolean saved) {
    persistable.rawset(LuaText.of(name), LuaValue.valueOf(saved));
  }

  public boolean isPersistable(String name) {
    return persistable.rawget(LuaText.of(name)).toboolean();
  }

  /** Whether the scripts said, of a global, that it is not to be saved. */
  public boolean isExcluded(String name) {
    return engine.program.variables.find(name) == null
        ? persistable.rawget(LuaText.of(name)) == LuaValue.FALSE
        : !isPersistable(name);
  }

  /** The globals that are saved though they are not declared. */
  public List<String> plainGlobals() {
    List<String> names = new ArrayList<>();
    for (LuaValue key : persistable.keys()) {
      String name = key instanceof LuaString ? LuaText.toJava(key) : "";
      if (isPersistable(name)
          && engine.program.variables.find(name) == null
          && !name.equals(GAME)) {
        names.add(name);
      }
    }
    return names;
  }

  /** What a save made now holds: {@code Game}, the running variables, then plain globals. */
  public Map<String, LuaValue> saved() {
    List<String> names = new ArrayList<>(List.of(GAME));
    for (Declaration<LuaValue> variable : engine.program.variables.all()) {
      if (engine.world.runs(variable.lifetime()) && isPersistable(variable.name())) {
        names.add(variable.name());
      }
    }
    names.addAll(plainGlobals());
    return values(names);
  }

  /** As {@link #saved}, with the variables that are excluded or not running too. */
  public Map<String, LuaValue> all() {
    List<String> names = new ArrayList<>(List.of(GAME));
    engine.program.variables.all().forEach(variable -> names.add(variable.name()));
    names.addAll(plainGlobals());
    return values(names);
  }

  private Map<String, LuaValue> values(Collection<String> names) {
    Map<String, LuaValue> values = new LinkedHashMap<>();
    names.forEach(name -> values.put(name, get(name)));
    return values;
  }

  /** Returns what puts the variables and the world back as they are now. Tables are not copied. */
  Runnable checkpoint() {
    Map<String, LuaValue> values = all();
    Runnable world = engine.world.checkpoint();
    return () -> {
      values.forEach(this::set);
      world.run();
    };
  }

  void clear(Lifetime lifetime) {
    engine.program.variables.of(lifetime).forEach(each -> set(each.name(), LuaValue.FALSE));
  }

  /** Gives variables their initial values, in order. */
  void initialize(List<Declaration<LuaValue>> variables) {
    engine.exclusively("by a variable's initializer", () -> variables.forEach(this::initialize));
  }

  private void initialize(Declaration<LuaValue> variable) {
    try {
      set(variable.name(), initials.make(variable));
    } catch (RuntimeException e) {
      throw new KeepsakeException(
          "the initializer of "
              + variable.name()
              + " (declared at "
              + variable.place()
              + ") raised: "
              + Failures.describe(e),
          e);
    }
  }
}
