package dev.keepsake.internal.codec;

import com.google.protobuf.ByteString;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.runtime.Vm;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import dev.keepsake.spi.Lua;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Tables;

/**
 * Sorts out the references of a state that are not plain tables, as a {@link Marker} meets them.
 */
final class Targets {
  /** What {@link #number} returns for a table that is saved by its contents. */
  static final int BY_CONTENTS = -1;

  /** A value that is saved as one of the manifest's objects. */
  sealed interface Target {}

  record Named(Definition definition, boolean selfIndex) implements Target {}

  record Unencoded(ValueCodec codec, LuaValue value) implements Target {
    SavedObject encode() throws IOException {
      return SavedObject.newBuilder()
          .setKind(SavedObject.Kind.ENCODED)
          .setCodec(codec.name())
          .setVersion(codec.version())
          .setData(ByteString.copyFrom(codec.encode(value)))
          .build();
    }
  }

  record Encoded(SavedObject message) implements Target {}

  record Unsavable(LuaValue value, Problem problem) implements Target {}

  /** A table that is saved by its contents, and is a definition or else a copy of one. */
  record Held(
      int number, @Nullable Definition definition, List<String> copyPaths, boolean changed) {
    List<String> paths(DefinitionIndex index) {
      return definition == null ? copyPaths : index.paths(definition);
    }
  }

  final List<Target> objects = new ArrayList<>();
  final List<Held> held = new ArrayList<>();

  private final SaveScope scope;
  private final Map<Object, Integer> numbers = new IdentityHashMap<>();

  /** Definitions that only this state shows to be classes. */
  private final Set<Definition> classes;

  private boolean foundClass;

  Targets(SaveScope scope) {
    this(scope, Lua.identitySet());
  }

  private Targets(SaveScope scope, Set<Definition> classes) {
    this.scope = scope;
    this.classes = classes;
  }

  /**
   * If a table taken by its contents turned out to be a class, returns a fresh start that knows so.
   */
  @Nullable Targets corrected() {
    boolean mistaken = foundClass && held.stream().anyMatch(h -> classes.contains(h.definition));
    return mistaken ? new Targets(scope, classes) : null;
  }

  /** Notes that the state uses a table as a metatable. */
  void usedAsMetatable(LuaTable metatable) {
    Definition definition = Tables.isTagged(metatable) ? scope.index().find(metatable) : null;
    if (definition == null
        && scope.moment().get(metatable, LuaValue.INDEX) instanceof LuaTable methods
        && Tables.isTagged(methods)) {
      Definition indexed = scope.index().find(methods);
      definition = indexed != null && indexed.isMethodTable(scope.moment()) ? indexed : null;
    }
    if (definition != null
        && definition.hasName()
        && !definition.isTemplate()
        && !definition.isSavedByName(scope.moment())) {
      foundClass |= classes.add(definition);
    }
  }

  /** Returns the position of the value among the objects, or {@link #BY_CONTENTS}. */
  int number(LuaValue value) {
    Integer known = numbers.get(Tables.identity(value));
    if (known != null) {
      return known;
    }
    Target target = classify(value);
    if (target == null) {
      return BY_CONTENTS;
    }
    numbers.put(Tables.identity(value), objects.size());
    objects.add(target);
    return objects.size() - 1;
  }

  private @Nullable Target classify(LuaValue value) {
    ValueCodec builtIn = scope.codecs().builtInFor(value);
    if (builtIn != null) {
      return new Unencoded(builtIn, value);
    }
    Definition definition = scope.index().find(value);
    ValueCodec codec = scope.codecs().ofGameFor(value);
    if (definition != null
        && (definition.isSavedByName(scope.moment()) || classes.contains(definition))
        && !(codec != null && definition.isTemplate())) {
      boolean selfIndex =
          value instanceof LuaTable table
              && scope.moment().get(table, LuaValue.INDEX) == table
              && definition.isChanged(scope.moment());
      return new Named(definition, selfIndex);
    } else if (codec != null) {
      return new Unencoded(codec, value);
    }
    return value.istable() && scope.offered().withheldName(value) == null
        ? null
        : new Unsavable(value, explain(value, definition != null));
  }

  private Problem explain(LuaValue value, boolean isDefinition) {
    String made = "the function made at " + Vm.madeAt(value);
    if (value instanceof LuaClosure) {
      return isDefinition
          ? new Problem(
              made + " has no name but a place in a list, or a key that is no name",
              "Store it under a string key, give its list item a unique id, or pass it to"
                  + " Permanent.")
          : new Problem(
              made + " has no name",
              "Define it while the scripts load, or store its arguments instead.");
    } else if (value.isfunction()) {
      return new Problem(
          "it is a Java function that the game does not offer to saves",
          "If any save may safely hold it, pass it to Permanent while the scripts load.");
    } else if (value.istable()) {
      return new Problem(
          "it is the table " + scope.offered().withheldName(value) + ", which no save may hold",
          "Store the values that you need from it instead.");
    } else if (value.type() == LuaValue.TUSERDATA && !(value instanceof LuaUserdata)) {
      return new Problem(
          "it is " + value.tojstring() + ", which does not outlast the process",
          "Make it again in a LoadGame handler, and keep it in a variable that is not saved.");
    } else if (value.isthread()) {
      return new Problem(
          "it is a coroutine",
          "Store its progress as data, or keep the variable out with PersistableGlobals.");
    }
    return new Problem(
        "the userdata of class " + Tables.identity(value).getClass().getName() + " has no codec",
        "Register one on the Keepsake builder, or store its data instead.");
  }

  /** Notes a tagged table that is being saved by its contents under that number. */
  void hold(LuaTable table, int number) {
    Definition definition = scope.index().find(table);
    HeldTable copy = scope.copies().find(table, scope.moment());
    if (definition != null && !definition.isTemplate()) {
      held.add(new Held(number, definition, List.of(), definition.isChanged(scope.moment())));
    } else if (copy != null) {
      held.add(new Held(number, null, copy.paths(), copy.changed()));
    }
  }

  /** What the state's aliases must not come to lead to. A reload goes by the same as a load. */
  List<Integer> otherNames() {
    List<Definition> definitions = new ArrayList<>();
    for (Target target : objects) {
      if (target instanceof Named named) {
        definitions.add(named.definition);
      }
    }
    for (Held each : held) {
      if (each.definition != null) {
        definitions.add(each.definition);
      }
    }
    return Resolver.otherNames(scope.index(), definitions);
  }

  boolean isNamed(LuaTable table) {
    Integer position = Tables.isTagged(table) ? numbers.get(table) : null;
    return position != null && objects.get(position) instanceof Named;
  }

  /** Whether a value that is no plain table outlives the weak entries that hold it. */
  boolean isAlive(LuaValue value) {
    Definition definition = scope.index().find(value);
    return numbers.containsKey(Tables.identity(value))
        || scope.codecs().isBuiltIn(value)
        || (definition != null
            && (value.istable() ? !definition.isTemplate() : definition.hasName()));
  }

  /** Runs the codecs that can fail. A value whose codec throws becomes unsavable. */
  void encodeFallibles() {
    for (int i = 0; i < objects.size(); i++) {
      if (objects.get(i) instanceof Unencoded each && !each.codec.canWait()) {
        try {
          objects.set(i, new Encoded(each.encode()));
        } catch (IOException | RuntimeException e) {
          String what = "the codec \"" + each.codec.name() + "\" failed: " + Failures.describe(e);
          objects.set(
              i,
              new Unsavable(
                  each.value,
                  new Problem(
                      what,
                      scope.codecs().isBuiltIn(each.value)
                          ? "Bring it back, or let go of it."
                          : "Mend the codec.")));
        }
      }
    }
  }
}
