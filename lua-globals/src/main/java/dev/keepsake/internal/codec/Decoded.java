package dev.keepsake.internal.codec;

import dev.keepsake.format.spi.BodyReader;
import dev.keepsake.format.spi.OwnCodecs;
import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.format.spi.proto.Manifest;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.spi.proto.Variable;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.internal.code.CodeMark;
import dev.keepsake.internal.code.Folder;
import dev.keepsake.internal.definitions.Carried;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.HeldTable;
import dev.keepsake.internal.definitions.LocalName;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.internal.objects.JavaMark;
import dev.keepsake.runtime.References;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.Userdata;

/**
 * A save as Lua values, with today's definitions in it. Making one changes nothing in the game.
 *
 * @param held the definitions that its game held
 * @param copies the tables that were copies of definitions when they were saved
 * @param selfIndexed in format 1, the classes that play had made their own {@code __index}
 * @param complete whether every name was found
 * @param tables all of them, which hold their entries strongly until {@link #finish}
 */
public record Decoded(
    Manifest manifest,
    List<Restorer.Held> held,
    List<HeldTable> copies,
    List<LuaTable> selfIndexed,
    boolean complete,
    TableBuilder tables) {
  public static Decoded of(BodyReader reader, Resolver resolver, SaveScope scope, Folder code) {
    Manifest manifest = reader.manifest();
    LuaValue[] objects = new LuaValue[manifest.getObjectsCount()];
    @Nullable Definition[] today = new Definition[objects.length];
    List<LuaTable> selfIndexed = new ArrayList<>();
    boolean complete = true;
    for (int i = 0; i < objects.length; i++) {
      SavedObject saved = manifest.getObjects(i);
      boolean absent = code.carried.isAbsent(saved.getMod());
      today[i] = saved.getPathsCount() == 0 || absent ? null : resolver.resolve(saved);
      objects[i] = absent ? standInFor(saved, code.carried) : valueOf(saved, today[i], scope);
      if (!absent && objects[i] instanceof Missing missing) {
        code.carried.add(missing, saved);
      }
      complete &=
          today[i] != null
              || saved.getKind() == SavedObject.Kind.UNSAVED
              || (saved.getPathsCount() == 0 && !(objects[i] instanceof Missing));
      if (saved.getSelfIndex()
          && today[i] != null
          && !today[i].isTransient()
          && objects[i] instanceof LuaTable table) {
        selfIndexed.add(table);
      }
    }
    List<JavaMark> marks =
        Stream.of(objects).filter(JavaMark.class::isInstance).map(JavaMark.class::cast).toList();
    BitSet parts = partsOfJavaDefinitions(manifest);
    TableBuilder builder =
        new TableBuilder(reader.tableCount(), objects, code.objects.expect(marks), parts);
    reader.read(builder);
    List<Code.Kind> kinds =
        Stream.of(objects)
            .filter(CodeMark.class::isInstance)
            .map(mark -> ((CodeMark) mark).code().getKind())
            .toList();
    boolean anyJava = !marks.isEmpty();
    boolean anyRemoved = kinds.contains(Code.Kind.REMOVED);
    if (anyJava) {
      copyGoneObjects(manifest, objects, builder);
      code.objects.makePlain();
      parts.stream().forEach(part -> References.replace(builder.table(part), code::replacement));
    }
    for (int number = 0; (anyJava || !kinds.isEmpty()) && number < reader.tableCount(); number++) {
      if (!builder.isMarked(number)) {
        References.replace(builder.table(number), code::replacement);
      }
      if (anyRemoved) {
        Folder.removeMarkedKeys(builder.table(number));
      }
    }

    List<Restorer.Held> held = new ArrayList<>();
    for (int i = 0; i < objects.length; i++) {
      SavedObject saved = manifest.getObjects(i);
      Carried carried = saved.getContents() > 0 ? Carried.of(objects[i]) : null;
      if (carried != null) {
        carried.hold(
            TableImage.pin(builder.table(saved.getContents())),
            changesOf(saved, builder),
            objects[i].checktable());
      }
      if (saved.getContents() > 0 && !code.carried.isAbsent(saved.getMod())) {
        LuaTable copy =
            today[i] != null || objects[i] instanceof Missing
                ? new LuaTable()
                : objects[i].checktable();
        held.add(
            new Restorer.Held(
                saved,
                TableImage.pin(builder.table(saved.getContents())),
                changesOf(saved, builder),
                today[i],
                copy));
      }
    }
    List<HeldTable> copies =
        manifest.getOriginsList().stream()
            .map(
                origin ->
                    new HeldTable(
                        builder.table(origin.getTable()),
                        origin.getPathsList().stream().map(PathSyntax::respelled).toList(),
                        origin.getChanged(),
                        origin.getCopy()))
            .toList();
    return new Decoded(manifest, held, copies, selfIndexed, complete, builder);
  }

  private static boolean isJavaDefinition(SavedObject saved) {
    return saved.getKind() == SavedObject.Kind.USERDATA && saved.getContents() > 0;
  }

  /**
   * The tables with a Java definition's contents and changes. They have a class's mark, but no
   * object is made of them: today's object is given their fields.
   */
  private static BitSet partsOfJavaDefinitions(Manifest manifest) {
    BitSet parts = new BitSet();
    manifest.getObjectsList().stream()
        .filter(Decoded::isJavaDefinition)
        .flatMapToInt(saved -> IntStream.of(saved.getContents(), saved.getChanges()))
        .filter(part -> part > 0)
        .forEach(parts::set);
    return parts;
  }

  /** If a Java definition's name is gone, a new object is made of its contents and changes. */
  private static void copyGoneObjects(Manifest manifest, LuaValue[] objects, TableBuilder builder) {
    for (int i = 0; i < objects.length; i++) {
      SavedObject saved = manifest.getObjects(i);
      if (isJavaDefinition(saved)
          && objects[i] instanceof LuaTable copy
          && !(copy instanceof Missing)) {
        changesOf(saved, builder)
            .applyTo(TableImage.pin(builder.table(saved.getContents())))
            .copyInto(copy);
      }
    }
  }

  /** An absent mod's data stays readable. A Java object of its own becomes a plain one. */
  private static LuaValue standInFor(SavedObject saved, CarriedState carried) {
    boolean isData = saved.getContents() > 0 && saved.getRole() != SavedObject.Role.CLASS;
    if (isData && saved.getKind() == SavedObject.Kind.USERDATA) {
      return new LuaTable();
    }
    String name =
        saved.getPathsCount() == 0
            ? OwnCodecs.describe(saved).orElse("?")
            : PathSyntax.display(saved.getPathsList());
    return carried.add(
        isData && saved.getKind() == SavedObject.Kind.TABLE
            ? new LuaTable()
            : Missing.ofAbsent(saved.getMod(), name),
        saved);
  }

  private static LuaValue valueOf(SavedObject saved, @Nullable Definition today, SaveScope scope) {
    if (saved.getKind() == SavedObject.Kind.ENCODED) {
      return scope.codecs().decode(saved);
    } else if (today != null) {
      return today.local() == null ? Userdata.forScripts(today.value()) : new LocalName(today);
    } else if ((saved.getKind() == SavedObject.Kind.TABLE
            || saved.getKind() == SavedObject.Kind.USERDATA)
        && saved.getContents() > 0
        && saved.getRole() != SavedObject.Role.CLASS) {
      LuaTable copy = new LuaTable();
      Tables.tag(copy);
      return copy;
    }
    return Missing.definition(saved, scope.index());
  }

  private static Changes changesOf(SavedObject saved, TableBuilder builder) {
    List<LuaValue> removed = new ArrayList<>();
    if (saved.getRemoved() > 0) {
      TableImage.pin(builder.table(saved.getRemoved())).forEach((place, key) -> removed.add(key));
      removed.removeIf(key -> key instanceof LuaNumber && Double.isNaN(key.todouble()));
    }
    TableImage set =
        saved.getChanges() == 0
            ? Changes.NONE.set()
            : TableImage.pin(builder.table(saved.getChanges()));
    return new Changes(set, removed, saved.getNewSequence(), saved.getNewMetatable());
  }

  /** Replaces the references in every table of the save. */
  public void replace(UnaryOperator<LuaValue> replacement) {
    for (int number = 0; number < tables.count(); number++) {
      References.replace(tables.table(number), replacement);
    }
  }

  /**
   * Makes the weak tables weak, and returns the variables in the save's order, nil for one unset.
   */
  public Map<String, LuaValue> finish() {
    Map<String, LuaValue> values = new LinkedHashMap<>();
    int next = 1;
    for (Variable variable : manifest.getVariablesList()) {
      values.put(
          variable.getName(), variable.getUnset() ? LuaValue.NIL : tables.table(0).rawget(next++));
    }
    tables.applyWeakModes();
    return values;
  }
}
