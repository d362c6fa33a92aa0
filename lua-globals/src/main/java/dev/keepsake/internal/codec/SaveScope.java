package dev.keepsake.internal.codec;

import dev.keepsake.internal.code.TodaysCode;
import dev.keepsake.internal.code.Unfolder;
import dev.keepsake.internal.definitions.Carried;
import dev.keepsake.internal.definitions.CarriedState;
import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.KeptDefinitions;
import dev.keepsake.internal.definitions.LocalName;
import dev.keepsake.internal.definitions.Missing;
import dev.keepsake.internal.definitions.NamePolicy;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.internal.objects.ObjectUnfolder;
import dev.keepsake.internal.threads.Wait;
import dev.keepsake.runtime.References;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaThread;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/** What tells state from everything else that a variable can point at, at one moment. */
public record SaveScope(
    DefinitionIndex index,
    KeptDefinitions kept,
    Copies copies,
    Codecs codecs,
    NamePolicy policy,
    Moment moment,
    Supplier<TodaysCode> code,
    JavaObjects objects,
    ObjectUnfolder unfolded,
    boolean withChanges) {

  SaveScope at(Moment then, Codecs codecsThen) {
    return new SaveScope(
        index, kept, copies, codecsThen, policy, then, code, objects, unfolded, withChanges);
  }

  /** For a look that must not change what the game keeps. */
  public SaveScope withoutKeeping() {
    KeptDefinitions scratch = new KeptDefinitions();
    kept.all().forEach(scratch::add);
    scratch.carried = kept.carried;
    return new SaveScope(
        index, scratch, copies, codecs, policy, moment, code, objects, unfolded, withChanges);
  }

  /** For the profile, which names definitions and leaves play's changes to them to the game. */
  public SaveScope withoutChanges(CarriedState carried, Copies itsCopies) {
    KeptDefinitions none = new KeptDefinitions();
    none.carried = carried;
    return new SaveScope(
        index, none, itsCopies, codecs, policy, moment, code, objects, unfolded, false);
  }

  /** The definition that a save names in place of this value, if there is one. */
  @Nullable Definition named(LuaValue value) {
    if (value instanceof LuaTable table && copies.contains(table)) {
      return null;
    } else if (value instanceof LocalName local) {
      return local.definition;
    }
    Definition definition = index.findInAnyRun(value);
    return definition != null && definition.isSavedByName() ? definition : null;
  }

  /** Visits what a save holds because it holds this value, the definitions' contents aside. */
  public void forEachInside(LuaValue value, References.Visitor visitor) {
    if (value instanceof LuaUserdata wrapper) {
      unfolded.forEachInside(wrapper, moment, visitor);
    } else if (value instanceof LuaTable table
        ? isState(table)
        : Unfolder.handles(value) && named(value) == null && !isUnsavedThread(value)) {
      References.forEach(value, moment, local -> local.owner() == null, visitor);
    }
  }

  private boolean isUnsavedThread(LuaValue value) {
    return value instanceof LuaThread thread
        && (thread.isMainThread() || Wait.isInRealTime(moment.look(thread).schedule()));
  }

  /** Whether this table is saved by its contents alone. */
  public boolean isState(LuaTable table) {
    return !Tables.isTagged(table)
        || !(table instanceof Missing
            || Carried.of(table) != null
            || unfolded.hasFailed(table)
            || named(table) != null
            || codecs.isBuiltIn(table)
            || policy.withheldName(table) != null);
  }
}
