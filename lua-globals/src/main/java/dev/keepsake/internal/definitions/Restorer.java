package dev.keepsake.internal.definitions;

import dev.keepsake.KeepsakeException;
import dev.keepsake.format.spi.proto.Clues;
import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.spi.Steps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** Puts play's changes on top of today's definitions, in a load or a reload. */
public final class Restorer {
  /**
   * A definition that the game held. Its tables already refer to today's values.
   *
   * @param contents as the scripts of that time left it
   * @param today null if its name is gone
   * @param copy the table that stands for it in the state if so
   */
  public record Held(
      SavedObject saved,
      TableImage contents,
      Changes changes,
      @Nullable Definition today,
      LuaTable copy) {
    String name() {
      return PathSyntax.respelled(PathSyntax.display(saved.getPathsList()));
    }
  }

  /** The keys that both play and a patch changed. */
  public final List<String> overridden = new ArrayList<>();

  /** The definitions that differ at each start, and were given all their saved data. */
  public final List<Definition> generated = new ArrayList<>();

  /** The tables whose names are gone. */
  public final List<HeldTable> copies = new ArrayList<>();

  /** The names of the Java objects that are gone. Whatever held one has a plain object now. */
  private final List<String> copiedObjects = new ArrayList<>();

  /** By name, the changed tables and locals whose names are gone: a copy, or the local's value. */
  public final Map<String, LuaValue> orphans = new LinkedHashMap<>();

  /** For a table of play's whose entries went into one that a patch added, that one. */
  public final Map<LuaValue, LuaValue> merged = new IdentityHashMap<>();

  private final KeptDefinitions kept;
  private final boolean sameScripts;
  private final BiPredicate<LuaValue, LuaValue> alike;

  /** {@code alike} says whether two values count as the same, as equal vectors do. */
  public Restorer(
      KeptDefinitions kept, boolean sameScripts, BiPredicate<LuaValue, LuaValue> alike) {
    this.kept = kept;
    this.sameScripts = sameScripts;
    this.alike = alike.or((a, b) -> Coroutines.isAny(a) && Coroutines.isAny(b));
  }

  public void restore(List<Held> all) {
    List<Held> linked =
        all.stream()
            .filter(
                held ->
                    held.today != null && !held.today.isTransient && isOfSameKind(held, held.today))
            .toList();
    linked.forEach(held -> Objects.requireNonNull(held.today).become(Changes.NONE));
    linked.forEach(held -> restore(held, Objects.requireNonNull(held.today)));
    all.stream().filter(held -> held.today == null).forEach(this::copy);
    if (!merged.isEmpty()) {
      kept.all().forEach(each -> each.become(each.changes(Moment.NOW).map(this::afterMerging)));
    }
  }

  /** Changes to a Java object mean nothing to one of another class. */
  private static boolean isOfSameKind(Held held, Definition today) {
    if (!(today.value instanceof LuaUserdata)
        || (today.baseline != null
            && today.index.objects.isOfOneClass(held.contents, today.baseline))) {
      return true;
    } else if (held.changes.isEmpty()) {
      return false;
    }
    throw new KeepsakeException(
        "play changed the Java object "
            + held.name()
            + ", whose class is now another, or is not savable."
            + "\nRegister its class under the name that it had, or give the new object another name.");
  }

  /** What the state should hold in place of a value. */
  public LuaValue afterMerging(LuaValue value) {
    return merged.getOrDefault(value, value);
  }

  /** The names of the outermost definitions that the state holds as copies. */
  public List<String> copied(Copies held) {
    Set<String> names = new HashSet<>(copiedObjects);
    names.addAll(held.names());
    return Stream.concat(
            held.names().stream(),
            copiedObjects.stream().filter(name -> !Copies.isBelow(name, names)))
        .toList();
  }

  /** The names of the {@link #orphans} that the state does not hold as copies. */
  public List<String> lost(Copies held) {
    return orphans.keySet().stream()
        .filter(name -> !(orphans.get(name) instanceof LuaTable table && held.contains(table)))
        .toList();
  }

  private void copy(Held held) {
    if (held.saved.getKind() == SavedObject.Kind.USERDATA) {
      copiedObjects.add(held.name());
      return;
    }
    TableImage contents = held.changes.applyTo(held.contents);
    boolean isLocal = held.saved.getKind() == SavedObject.Kind.LOCAL;
    contents.copyInto(held.copy);
    if (!isLocal) {
      copies.add(
          new HeldTable(held.copy, held.saved.getPathsList(), !held.changes.isEmpty(), true));
    }
    if (!held.changes.isEmpty()) {
      orphans.put(held.name(), isLocal ? contents.get(Definition.VALUE) : held.copy);
    }
  }

  private void restore(Held held, Definition today) {
    TableImage scripts = Objects.requireNonNull(today.baseline);
    Changes varied = varies(held, today) ? differences(held.contents, today) : Changes.NONE;
    if (!varied.isEmpty()) {
      generated.add(today);
    }
    if (!varied.isEmpty() || !held.changes.isEmpty()) {
      // On top of what is there, since two old definitions may have become this one.
      TableImage next = varied.applyTo(today.pin());
      if (varied.isEmpty()) {
        reconcile(held, today);
      }
      today.become(
          Changes.between(scripts, held.changes.applyTo(next), today.transientKeys(Moment.NOW)));
    }
    if (held.saved.getKept() || !varied.isEmpty() || !held.changes.isEmpty()) {
      kept.add(today);
    }
  }

  /**
   * Whether a difference from the saved contents means that the definition differs at each start,
   * and was not patched. If a module that play required writes to it, the difference may only mean
   * that the module has not run yet.
   */
  private boolean varies(Held held, Definition today) {
    Clues clues = held.saved.getClues();
    boolean lateWrites =
        !today.lateWriters.isEmpty()
            || (clues.getLate() && (today.file == null || !today.file.late));
    return (sameScripts && !lateWrites)
        || (clues.getRandom() && today.role() == SavedObject.Role.DATA);
  }

  /** What gives today's definition the saved data. Code, and what was not saved, stay today's. */
  private Changes differences(TableImage saved, Definition today) {
    TableImage scripts = Objects.requireNonNull(today.baseline);
    if (Changes.between(scripts, saved, Set.of()).isEmpty()) {
      return Changes.NONE;
    }
    Set<LuaValue> ignored = new HashSet<>(today.transientKeys(Moment.NOW));
    LuaTable data = new LuaTable();
    saved.copyInto(data);
    data.setmetatable(null);
    saved.forEach(
        (key, value) -> {
          if (key instanceof Missing) {
            data.rawset(key, LuaValue.NIL);
          } else if (value instanceof Missing
              || (value != scripts.get(key) && alike.test(value, scripts.get(key)))) {
            data.rawset(key, scripts.get(key));
          }
        });
    Changes.forEachField(
        scripts,
        (key, value) -> {
          if (data.rawget(key).isnil()
              && (value.isfunction()
                  || (Tables.isReference(key) && today.index.find(key) == null))) {
            ignored.add(key);
          }
        });
    LuaValue metatable =
        saved.metatable() instanceof Missing ? scripts.metatable() : saved.metatable();
    return Changes.between(scripts, TableImage.of(data, metatable, null), ignored);
  }

  /**
   * Notes where play and a patch changed the same thing. Where both added a table, the two join.
   */
  private void reconcile(Held held, Definition today) {
    TableImage scripts = Objects.requireNonNull(today.baseline);
    Changes changes = held.changes;
    if (changes.newSequence() && isPatchedSequence(held.contents, scripts)) {
      overridden.add(today.name());
    }
    if (changes.newMetatable()
        && !today.isObject()
        && held.contents.metatable() != scripts.metatable()
        && changes.set().metatable() != scripts.metatable()) {
      overridden.add(today.name() + PathSyntax.METATABLE);
    }
    changes.removed().stream()
        .filter(key -> changes.set().position(key) < 0)
        .forEach(key -> noteIfOverridden(held, today, key));
    Changes.forEachField(
        changes.set(),
        (key, value) -> {
          if (noteIfOverridden(held, today, key) && held.contents.get(key).isnil()) {
            merge(value, today.index.find(scripts.get(key)));
          }
        });
  }

  private boolean isPatchedSequence(TableImage then, TableImage now) {
    return then.length() != now.length()
        || IntStream.rangeClosed(1, then.length())
            .anyMatch(i -> isPatched(then, now, LuaValue.valueOf(i)));
  }

  private boolean isPatched(TableImage then, TableImage now, LuaValue key) {
    boolean unknown = then.get(key) instanceof Missing missing && missing.name().equals("?");
    return !unknown && !alike.test(then.get(key), now.get(key));
  }

  private boolean noteIfOverridden(Held held, Definition today, LuaValue key) {
    TableImage scripts = Objects.requireNonNull(today.baseline);
    boolean both =
        isPatched(held.contents, scripts, key)
            && !alike.test(held.changes.set().get(key), scripts.get(key));
    if (both) {
      overridden.add(today.name() + (today.local == null ? Steps.to(key) : ""));
    }
    return both;
  }

  private void merge(LuaValue played, @Nullable Definition added) {
    if (played instanceof LuaTable table
        && !Tables.isTagged(table)
        && added != null
        && added.value.istable()
        && !added.isTransient
        && !added.isClass
        && merged.putIfAbsent(played, added.value) == null) {
      TableImage entries = TableImage.pin(table);
      Changes changes =
          new Changes(entries, List.of(), entries.length() > 0, entries.metatable() != null);
      added.become(
          Changes.between(
              Objects.requireNonNull(added.baseline), changes.applyTo(added.pin()), Set.of()));
      kept.add(added);
    }
  }
}
