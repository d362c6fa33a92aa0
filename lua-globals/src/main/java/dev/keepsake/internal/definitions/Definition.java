package dev.keepsake.internal.definitions;

import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.runtime.References;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Userdata;

/**
 * A function, table, userdata or local variable that the scripts made while loading. A local is
 * handled as a table with the one key {@link #VALUE}, so that one set of rules serves both.
 */
public final class Definition implements Tables.Owner {
  public static final LuaValue VALUE = LuaValue.valueOf("value");

  final DefinitionIndex index;

  /** Nil for a local, and for a point on a path that is no value. See {@link ReplacedObjects}. */
  volatile LuaValue value;

  final @Nullable UpValue local;

  /** A table's, a local's or a savable object's contents as the scripts left them. */
  volatile @Nullable TableImage baseline;

  /** A Java object's contents when the background save that is walking began. */
  volatile @Nullable TableImage frozen;

  /** By step, the definitions that this one held when loading ended. */
  final Map<String, Edge> edges = new LinkedHashMap<>(0);

  /** The best few last steps that lead here, the best first. */
  final List<Route> routes = new ArrayList<>(1);

  /** The file whose run made it, unless Java or a driver did. */
  @Nullable ScriptFile file;

  /** The modules that wrote to it when play first required them. */
  List<ScriptFile> lateWriters = List.of();

  /** For the metatable of a class's instances, the class that keeps it in a field. */
  @Nullable Definition keeper;

  /** Whether a change to it that the game does not hold has been looked at. */
  public boolean warned;

  /** Found by the survey that is running. */
  boolean isNew = true;

  /** The latest survey that found a path to it with no number. */
  int namedInPass;

  boolean permanent;
  boolean isClass;
  boolean topLevel;

  /** Only part of a variable's initial value, which is copied for play. */
  boolean template;

  /**
   * Every game has this very table: the copy of an initial value that holds it does not copy it.
   */
  boolean shared;

  /** Its changes are never saved or undone. */
  boolean isTransient;

  /** Its changes are not warned of: it is transient, or is reached only through what is. */
  boolean quiet;

  /** It is part of a saved plain global, which does not end with a game. */
  boolean lasting;

  /**
   * An earlier run made it, and the latest never stored it. A reload clears no globals, so a fresh
   * start may lack it.
   */
  boolean leftover;

  /** The latest run of the scripts that stored it, or stored into it. */
  int storedInRun;

  /** Where it was first written after loading, or null if it has not been. */
  volatile @Nullable String firstWrite;

  // Worked out on first use, under the index's lock.
  @Nullable List<String> paths;
  int nameHash;
  long digest;
  @Nullable Map<String, Siblings> siblings;

  /** After a reload, what a later run of the scripts has under this one's name. */
  @Nullable Definition successor;

  Definition(DefinitionIndex index, LuaValue value, @Nullable UpValue local) {
    this.index = index;
    this.value = value;
    this.local = local;
  }

  /** A local's contents, when it holds that value. */
  public static TableImage holding(LuaValue value) {
    LuaTable table = new LuaTable(0, 1);
    table.rawset(VALUE, value);
    return TableImage.pin(table);
  }

  public LuaValue value() {
    return value;
  }

  /** The value, or for a local its {@link UpValue}. */
  public Object identity() {
    return local == null ? Tables.identity(value) : local;
  }

  public @Nullable UpValue local() {
    return local;
  }

  public @Nullable TableImage baseline() {
    return baseline;
  }

  public @Nullable ScriptFile file() {
    return file;
  }

  /** The mod that made it, or empty. */
  public String mod() {
    return file == null ? "" : file.mod;
  }

  /** The file that made it, and those that wrote to it later. */
  public Stream<ScriptFile> files() {
    return Stream.concat(Stream.ofNullable(file), lateWriters.stream());
  }

  public List<String> paths() {
    return index.paths(this);
  }

  /** The path to show a scripter. */
  public String name() {
    return paths().isEmpty() ? "(a table with no name)" : PathSyntax.display(paths());
  }

  /** Whether a save holds its name. A table that is only copied for play is no more than data. */
  public boolean isSavedByName() {
    return !(template && hasContents());
  }

  /** Whether it is a table, or a Java object that is saved like one. */
  boolean hasContents() {
    return value.istable() || isObject();
  }

  /**
   * Whether it is a savable Java object. Nothing hears of writes to one, so each counts as written.
   */
  public boolean isObject() {
    return value instanceof LuaUserdata && baseline != null;
  }

  /**
   * What is to take the place of a reference to an earlier definition. Userdata keeps its wrapping,
   * unless that was the earlier one's own.
   */
  public LuaValue inPlaceOf(
      LuaValue reference, Definition earlier, UnaryOperator<LuaValue> metatables) {
    if (!(reference instanceof LuaUserdata wrapper && value instanceof LuaUserdata own)) {
      return value;
    } else if (wrapper.m_instance == own.m_instance) {
      return wrapper;
    } else if (wrapper instanceof Userdata.Unwrapped) {
      return new Userdata.Unwrapped(own.m_instance);
    }
    LuaValue metatable = Userdata.metatableOf(wrapper, Moment.NOW);
    boolean asDefined =
        !Userdata.isStock(wrapper)
            || (wrapper.getClass() == earlier.value.getClass()
                && wrapper.getmetatable() == earlier.value.getmetatable());
    return asDefined && !(own instanceof Userdata.Unwrapped)
        ? own
        : Userdata.wrap(
            own.m_instance,
            Userdata.isCoerced(wrapper),
            metatable == null ? null : metatables.apply(metatable));
  }

  public boolean isOf(DefinitionIndex run) {
    return index == run;
  }

  public boolean isTopLevel() {
    return topLevel;
  }

  public boolean isTemplate() {
    return template;
  }

  public boolean isSharedByGames() {
    return shared;
  }

  public boolean isTransient() {
    return isTransient;
  }

  public boolean isQuiet() {
    return quiet;
  }

  public SavedObject.Role role() {
    return isClass
        ? SavedObject.Role.CLASS
        : permanent ? SavedObject.Role.PERMANENT : SavedObject.Role.DATA;
  }

  /** Whether it may differ at each start because its file drew random numbers. */
  public boolean isRandom() {
    return file != null && file.random && role() == SavedObject.Role.DATA;
  }

  public String firstWrite() {
    return Objects.requireNonNullElse(firstWrite, "");
  }

  /** The locals that a function keeps. */
  public List<Definition> locals() {
    return edges.values().stream().map(Edge::target).filter(each -> each.local != null).toList();
  }

  /**
   * Whether holding this holds a definition that is in it. A top-level local leads only to what its
   * own file made, or {@code local ui = require "ui"} would make the screens part of every save.
   */
  public boolean leadsTo(Definition inner) {
    return !topLevel || (file != null && inner.file != null && file.name.equals(inner.file.name));
  }

  @Override
  public void written() {
    index.written(this, null);
  }

  /** Notes that play wrote to it before the reload that it has outlived. */
  public void writtenAt(String place) {
    index.written(this, place);
  }

  void watch() {
    if (local == null) {
      Tables.watchNextWrite(value, this);
    } else {
      local.watchNextWrite(this);
    }
  }

  /** A table's or a local's contents at a moment. */
  public TableImage at(Moment moment) {
    if (isObject()) {
      return moment == Moment.NOW ? pin() : Objects.requireNonNull(frozen);
    }

    return local == null ? moment.look(value.checktable()) : holding(moment.get(local));
  }

  /** Its contents now, in an image that lasts. */
  public TableImage pin() {
    if (isObject()) {
      return index.objects.imageOf(value, baseline);
    }

    return local == null ? TableImage.pin(value.checktable()) : holding(local.getValue());
  }

  /** The keys that {@code TransientFields} has named for it. */
  public Set<LuaValue> transientKeys(Moment moment) {
    return value instanceof LuaTable table ? index.transientFields.of(table, moment) : Set.of();
  }

  /** What play had done to it at a moment, its transient fields aside. */
  public Changes changes(Moment moment) {
    TableImage scripts = baseline;
    return scripts == null
        ? Changes.NONE
        : Changes.between(scripts, at(moment), transientKeys(moment));
  }

  /**
   * As {@link #changes}, and any coroutine that the scripts left in it, since play moves that on.
   */
  public Changes changesToSave(Moment moment) {
    TableImage scripts = Objects.requireNonNull(baseline);
    boolean[] any = {false};
    References.forEach(
        scripts,
        (kind, key, field, target) ->
            any[0] |= kind == References.Kind.VALUE && Coroutines.isAny(target));
    return any[0]
        ? Changes.between(
            Changes.map(scripts, each -> Coroutines.isAny(each) ? LuaValue.FALSE : each),
            at(moment),
            transientKeys(moment))
        : changes(moment);
  }

  /** Gives it the scripts' contents with these changes on top. Its transient fields stay. */
  public void become(Changes changes) {
    TableImage next = changes.applyTo(Objects.requireNonNull(baseline));
    Set<LuaValue> staying = transientKeys(Moment.NOW);
    if (!staying.isEmpty()) {
      next = Changes.toKeep(staying, at(Moment.NOW)).applyTo(next);
    }
    if (next != baseline) {
      written();
    }
    set(next);
  }

  /** Gives it the contents of a lasting image. */
  void set(TableImage contents) {
    index.replaced.given(contents);
    if (isObject()) {
      index.replaced.set(this, contents);
    } else if (local != null) {
      if (local.getValue() != contents.get(VALUE)) {
        local.setValue(contents.get(VALUE));
      }
    } else if (contents.table() == value) {
      contents.restore();
    } else {
      contents.copyInto(value.checktable());
    }
  }
}
