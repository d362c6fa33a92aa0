package dev.keepsake.internal.game;

import dev.keepsake.format.spi.proto.SavedObject;
import dev.keepsake.internal.code.Refitter;
import dev.keepsake.internal.codec.HeldDefinitions;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.KeptDefinitions;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.Naming;
import dev.keepsake.internal.definitions.Resolver;
import dev.keepsake.internal.definitions.Restorer;
import dev.keepsake.internal.definitions.ScriptFile;
import dev.keepsake.internal.scripts.SavedScripts;
import dev.keepsake.runtime.References;
import dev.keepsake.runtime.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.CoroutineImage;
import org.luaj.vm2.Coroutines;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/** Moves the live state from one run of the scripts' definitions to the next's, as a load would. */
final class Relinking {
  private final LiveDefinitions definitions;
  private final DefinitionIndex before;
  private final HeldDefinitions held;
  private final HeldDefinitions ofProfile;
  private @Nullable Refitter code;

  /** {@link #successor}, and the Java objects that had to be made anew to hold successors. */
  private UnaryOperator<LuaValue> withObjects = this::successor;

  /** Finds what the game holds, before the scripts run again. */
  Relinking(
      LiveDefinitions definitions, Map<String, LuaValue> variables, Map<String, LuaValue> profile) {
    this.definitions = definitions;
    this.before = definitions.index;
    definitions.finishWalk.run();
    held = HeldDefinitions.of(variables, definitions.scope(), false);
    ofProfile =
        HeldDefinitions.of(
            profile, definitions.scope().withoutChanges(CarriedState.NONE, Copies.NONE), false);
  }

  /** The held definitions, which the variables may no longer reach. */
  List<LuaValue> heldValues() {
    return held.changes().keySet().stream().map(Definition::value).toList();
  }

  /** The modules that play required, and that the state needs. */
  List<ScriptFile> lateFiles() {
    return Stream.of(held, ofProfile)
        .flatMap(
            each ->
                Stream.concat(
                    each.named().stream().flatMap(Definition::files), each.code().files()))
        .filter(file -> file.late)
        .distinct()
        .toList();
  }

  /** Takes play's changes off, so that the scripts see what a fresh start would. */
  void reset() {
    held.code()
        .values()
        .filter(LuaValue::isthread)
        .forEach(each -> Coroutines.settleLoops(each.checkthread()));
    held.changes().forEach((definition, changes) -> definition.become(Changes.NONE));
  }

  /** What the state should hold in place of a value. */
  LuaValue replacement(LuaValue value) {
    return withObjects.apply(value);
  }

  private LuaValue successor(LuaValue value) {
    Definition earlier = earlierOf(value);
    Definition today = earlier == null ? null : definitions.index.successorOf(earlier);
    if (earlier != null && today != null) {
      return today.inPlaceOf(value, earlier, this::successor);
    }
    return code == null ? value : code.replacement(value);
  }

  private @Nullable Definition earlierOf(LuaValue value) {
    if (!Tables.isReference(value)
        || (value instanceof LuaTable table
            && (!Tables.isTagged(table) || definitions.copies.contains(table)))) {
      return null;
    }
    Definition earlier = before.find(value);
    if (earlier == null
        && Tables.ownerOf(value) instanceof Definition older
        && !older.isOf(definitions.index)) {
      earlier = before.findInAnyRun(value);
    }
    return earlier != null && earlier.isSavedByName() ? earlier : null;
  }

  /**
   * Gives today's definitions play's changes, and points all that play made at them.
   *
   * @param existing all that existed before the scripts ran
   */
  Restorer relink(Vm vm, Reachable existing, SavedScripts.Match scripts) {
    boolean sameScripts = scripts.same();
    DefinitionIndex today = definitions.index;
    code =
        new Refitter(
            vm,
            definitions.todaysCode(
                new Resolver(today, Set.of(), sameScripts, scripts.moved()),
                scripts.moved()::nameToday),
            today,
            Stream.concat(held.code().values(), ofProfile.code().values()),
            this::replacement);
    held.changes()
        .forEach(
            (earlier, changes) -> {
              if (earlier.isObject() && today.successorOf(earlier) == null) {
                earlier.become(changes);
              }
            });
    existing.replaceMetatables(this::successor);
    List<LuaUserdata> objects =
        existing.objects().stream()
            .filter(each -> today.find(each) == null && Tables.same(successor(each), each))
            .toList();
    withObjects = definitions.objects.replaceInside(objects, this::successor);
    KeptDefinitions keptBefore = definitions.kept;
    definitions.kept = keptBefore.carriedTo(today, held.changes().keySet(), this::replacement);
    for (Definition earlier : before.everWritten()) {
      Definition survivor =
          earlier.local() == null
              ? today.find(earlier.value())
              : today.find(Objects.requireNonNull(earlier.local()));
      if (survivor != null && !survivor.isTemplate()) {
        survivor.writtenAt(earlier.firstWrite());
        survivor.become(
            survivor
                .changes(Moment.NOW)
                .withoutMoves(Objects.requireNonNull(survivor.baseline()))
                .map(this::replacement));
      }
    }
    List<Restorer.Held> carried = new ArrayList<>();
    held.changes()
        .forEach(
            (earlier, changes) -> {
              Definition successor = today.successorOf(earlier);
              SavedObject.Builder saved =
                  new Naming()
                      .describe(earlier, successor != null)
                      .setKept(keptBefore.contains(earlier));
              LuaTable copy =
                  earlier.value() instanceof LuaTable table && successor == null
                      ? table
                      : new LuaTable();
              carried.add(
                  new Restorer.Held(
                      saved.build(),
                      Changes.map(Objects.requireNonNull(earlier.baseline()), this::replacement),
                      changes.map(this::replacement),
                      successor,
                      copy));
            });
    Restorer restorer = new Restorer(definitions.kept, sameScripts, definitions.codecs::alike);
    restorer.restore(carried);

    UnaryOperator<LuaValue> replacement = value -> restorer.afterMerging(replacement(value));
    if (!restorer.merged.isEmpty()) {
      definitions.objects.replaceInside(objects, restorer::afterMerging);
    }

    for (LuaValue holder : existing.holders()) {
      Definition survivor = today.find(holder);
      boolean isData =
          survivor == null ? earlierOf(holder) == null : survivor.isTemplate() && holder.istable();
      if (isData
          && holder instanceof LuaTable table
          && !definitions.codecs.isBuiltIn(table)
          && definitions.policy.withheldName(table) == null) {
        References.replace(table, replacement);
      } else if (isData && holder.isclosure()) {
        References.replace(holder, replacement);
      }
    }
    return restorer;
  }

  /**
   * For a function or a class that the scripts no longer have, the stand-in that a load would give.
   */
  @Nullable Missing gone(LuaValue value) {
    Definition earlier = definitions.index.find(value) == null ? earlierOf(value) : null;
    return earlier == null
            || definitions.index.successorOf(earlier) != null
            || earlier.isObject()
            || (value.istable()
                && earlier.role() != SavedObject.Role.CLASS
                && !held.isMetatable(earlier)
                && !ofProfile.isMetatable(earlier))
        ? null
        : Missing.definition(new Naming().describe(earlier, false), definitions.index);
  }

  /** Whether anything that the state named has no successor. */
  boolean anyGone() {
    return Stream.concat(held.named().stream(), ofProfile.named().stream())
        .anyMatch(each -> definitions.index.successorOf(each) == null);
  }

  /**
   * Gives the coroutines today's code and values, and lets the functions that keep their old code
   * share today's locals. A failed reload could not undo this.
   */
  Refitter finish(Reachable existing) {
    Refitter refitter = Objects.requireNonNull(code);
    for (LuaValue holder : existing.holders()) {
      if (holder instanceof LuaThread thread && !thread.isMainThread()) {
        refitter.refit(thread);
        Moment.NOW.look(thread).calls().stream()
            .filter(CoroutineImage.Waiting.class::isInstance)
            .forEach(call -> joinLocals(((CoroutineImage.Waiting) call).function()));
      } else if (holder instanceof LuaClosure closure && before.find(closure) == null) {
        joinLocals(closure);
      }
    }
    return refitter;
  }

  private void joinLocals(LuaClosure closure) {
    for (int i = 0; i < closure.upValues.length; i++) {
      Definition today = definitions.index.findInAnyRun(closure.upValues[i]);
      if (today != null) {
        closure.upValues[i] = Objects.requireNonNull(today.local());
      }
    }
  }
}
