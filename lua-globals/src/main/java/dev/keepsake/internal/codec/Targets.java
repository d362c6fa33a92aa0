package dev.keepsake.internal.codec;

import com.google.protobuf.ByteString;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.code.Unfolder;
import dev.keepsake.internal.definitions.Carried;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.objects.BytesForm;
import dev.keepsake.internal.objects.Fault;
import dev.keepsake.spi.Failures;
import dev.keepsake.spi.Failures.Problem;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

  /** The tables of a definition that the game holds. */
  abstract static sealed class Held implements Target {
    Changes changes = Changes.NONE;

    /** Their numbers, or 0. */
    int contentsTable;

    int changesTable;
    int removedTable;

    SavedObject.Builder addTo(SavedObject.Builder object) {
      return object
          .setContents(contentsTable)
          .setChanges(changesTable)
          .setRemoved(removedTable)
          .setNewSequence(changes.newSequence())
          .setNewMetatable(changes.newMetatable());
    }
  }

  /** A stand-in, which is saved as the manifest's entry that it was loaded from. */
  static final class CarriedEntry extends Held {
    final Carried carried;

    CarriedEntry(Carried carried) {
      this.carried = carried;
    }
  }

  /** A definition that is saved by name. It has tables only if the game holds it. */
  static final class Named extends Held {
    final Definition definition;

    /** Whether anything but the scripts' own contents of another definition refers to it. */
    boolean direct;

    /** Whether play assigned it to a local of the scripts, so that a load must find it by name. */
    boolean assigned;

    boolean usedAsMetatable;
    boolean kept;

    Named(Definition definition) {
      this.definition = definition;
    }
  }

  /** What the scripts put in a definition, and no save can hold. A load has today's. */
  record LeftToScripts() implements Target {}

  record Unencoded(ValueCodec codec, LuaValue value) implements Target {
    SavedObject encode() throws IOException {
      return encoded(codec.name(), ValueCodec.VERSION, codec.encode(value)).toBuilder()
          .setMod(codec.mod())
          .build();
    }
  }

  private static SavedObject encoded(String codec, int version, byte[] data) {
    return SavedObject.newBuilder()
        .setKind(SavedObject.Kind.ENCODED)
        .setCodec(codec)
        .setVersion(version)
        .setData(ByteString.copyFrom(data))
        .build();
  }

  /** Userdata that one of the game's codecs has yet to encode. */
  record OfGame(BytesForm<?> codec, LuaValue value) implements Target {}

  record Encoded(SavedObject message) implements Target {}

  record Unsavable(LuaValue value, Problem problem) implements Target {}

  /** A table that is saved by its contents, and is a copy of a definition. */
  record Copy(int number, HeldTable held) {}

  final List<Target> objects = new ArrayList<>();
  final List<Copy> copies = new ArrayList<>();

  final Unfolder code;

  /** The stand-ins whose tables have yet to be added. */
  final Deque<CarriedEntry> unexpanded = new ArrayDeque<>();

  private final SaveScope scope;
  private final Predicate<LuaTable> isNumbered;

  /** By the identity of a value, or by its definition. */
  private final Map<Object, Integer> numbers = new IdentityHashMap<>();

  private final Map<Object, Integer> leftToScripts = new IdentityHashMap<>();

  /**
   * Prepares for one walk.
   *
   * @param hold hears of the top-level locals that closures use
   * @param keepsUnread whether to keep a reference in a local that is never read again
   * @param useMarks whether it is the one walk that may keep numbers in what it meets
   */
  Targets(
      SaveScope scope,
      Consumer<Definition> hold,
      BiPredicate<Targets, LuaValue> keepsUnread,
      Predicate<LuaTable> isNumbered,
      boolean useMarks) {
    this.isNumbered = isNumbered;
    this.scope = scope;
    this.code =
        new Unfolder(
            scope.index(), scope.moment(), hold, value -> keepsUnread.test(this, value), useMarks);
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
    int position =
        target instanceof Named named
            ? positionOf(named.definition)
            : target instanceof CarriedEntry entry ? positionOf(entry.carried) : add(target);
    numbers.put(Tables.identity(value), position);
    return position;
  }

  /** As {@link #number}, for what the scripts put in a definition. That never fails a save. */
  int mention(LuaValue value) {
    boolean named =
        scope.codecs().isBuiltIn(value) || scope.named(value) != null || savedAs(value) != null;
    return named
        ? number(value)
        : leftToScripts.computeIfAbsent(Tables.identity(value), unused -> add(new LeftToScripts()));
  }

  private int add(Target target) {
    objects.add(target);
    return objects.size() - 1;
  }

  private int positionOf(Definition definition) {
    return numbers.computeIfAbsent(definition, unused -> add(new Named(definition)));
  }

  int positionOf(Carried carried) {
    return numbers.computeIfAbsent(
        carried,
        unused -> {
          CarriedEntry entry = new CarriedEntry(carried);
          unexpanded.add(entry);
          return add(entry);
        });
  }

  private static @Nullable SavedObject savedAs(LuaValue value) {
    Carried carried = Carried.of(value);
    return carried == null ? null : carried.saved;
  }

  Named named(Definition definition) {
    return (Named) objects.get(positionOf(definition));
  }

  Stream<Named> allNamed() {
    return objects.stream().filter(Named.class::isInstance).map(Named.class::cast);
  }

  /** The table that is saved in place of a Java object or a stand-in, or else the value itself. */
  LuaValue substitute(LuaValue value) {
    return value instanceof LuaUserdata wrapper
        ? scope.unfolded().substitute(wrapper, scope.moment(), isNumbered)
        : code.carried(value);
  }

  /** For userdata, the table that stands for its object however that is wrapped. Else the value. */
  LuaValue bare(LuaValue value) {
    return value instanceof LuaUserdata wrapper
            && scope.unfolded().bare(wrapper) instanceof LuaTable table
        ? table
        : code.carried(value);
  }

  /** What a value would be saved as. Null stands for its contents. */
  @Nullable Target classify(LuaValue value) {
    if (substitute(value) != value) {
      return null;
    } else if (savedAs(value) != null) {
      return new CarriedEntry(Objects.requireNonNull(Carried.of(value)));
    }
    ValueCodec builtIn = scope.codecs().builtInFor(value);
    if (builtIn != null) {
      return new Unencoded(builtIn, value);
    }
    Definition definition = scope.named(value);
    BytesForm<?> codec = scope.unfolded().codecOf(value);
    if (definition != null && !(codec != null && definition.isTemplate())) {
      return new Named(definition);
    } else if (codec != null) {
      return new OfGame(codec, value);
    }
    if (Unfolder.handles(value)) {
      return code.unfold(value) == null ? new Unsavable(value, code.problemWith(value)) : null;
    }
    return value instanceof LuaTable table && scope.isState(table)
        ? null
        : new Unsavable(value, explain(value));
  }

  /** The table that is saved for a value that is saved by its contents. */
  LuaTable contentsOf(LuaValue value) {
    return substitute(value) instanceof LuaTable table
        ? table
        : Objects.requireNonNull(code.unfold(value));
  }

  /** Whether the value itself can be saved, whatever is inside it. */
  boolean isSavable(LuaValue value) {
    boolean isCode = Unfolder.handles(value) && scope.named(value) == null;
    return isCode
        ? !(value instanceof LuaClosure closure && ScriptFile.of(closure.p) == null)
        : !(classify(value) instanceof Unsavable);
  }

  private Problem explain(LuaValue value) {
    if (value instanceof Missing missing) {
      return new Problem("it stands in for " + missing.name() + ", which is gone", "Replace it.");

    } else if (value instanceof Fault fault) {
      return fault.problem();
    } else if (value instanceof LuaUserdata
        || (value instanceof LuaTable table && scope.unfolded().hasFailed(table))) {
      return scope.unfolded().problemWith(value);
    } else if (value.isfunction()) {
      return new Problem(
          "it is a Java function that the game does not offer to saves",
          "If any save may safely hold it, pass it to Permanent while the scripts load.");
    } else if (value.istable()) {
      return new Problem(
          "it is the table " + scope.policy().withheldName(value) + ", which no save may hold",
          "Store the values that you need from it instead.");
    }
    return new Problem(
        "it is " + value.tojstring() + ", which does not outlast the process",
        "Make it again in a LoadGame handler, and keep it in a variable that is not saved.");
  }

  /** Notes a tagged table that is being saved by its contents under that number. */
  void noteIfCopy(LuaTable table, int number) {
    HeldTable copy = scope.copies().find(table, scope.moment());
    if (copy != null) {
      copies.add(new Copy(number, copy));
    }
  }

  /** Whether a value that is no plain table outlives the weak entries that hold it. */
  boolean isAlive(LuaValue value) {
    return numbers.containsKey(Tables.identity(value))
        || scope.codecs().isBuiltIn(value)
        || scope.named(value) != null
        || savedAs(value) != null;
  }

  /** Runs the codecs that can fail. A value whose codec throws becomes unsavable. */
  void runCodecsThatCanFail() {
    for (int i = 0; i < objects.size(); i++) {
      if (objects.get(i) instanceof OfGame each) {
        byte[] data = scope.unfolded().bytesOf(each.value);
        objects.set(
            i,
            data == null
                ? new Unsavable(each.value, explain(each.value))
                : new Encoded(encoded(each.codec.codecName(), each.codec.version(), data)));
      } else if (objects.get(i) instanceof Unencoded each && !each.codec.canWait()) {
        try {
          objects.set(i, new Encoded(each.encode()));
        } catch (IOException | RuntimeException e) {
          String what = "the codec \"" + each.codec.name() + "\" failed: " + Failures.describe(e);
          objects.set(
              i, new Unsavable(each.value, new Problem(what, "Bring it back, or let go of it.")));
        }
      }
    }
  }
}
