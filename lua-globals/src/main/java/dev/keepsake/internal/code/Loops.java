package dev.keepsake.internal.code;

import dev.keepsake.internal.definitions.Changes;
import dev.keepsake.internal.definitions.Definition;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.runtime.Digests;
import dev.keepsake.runtime.spi.Site;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.luaj.vm2.Iteration;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * What a waiting call saves of its {@code pairs} and {@code ipairs} loops, besides their locals.
 */
final class Loops {
  private static final String GENERATOR = "(for generator)";

  private Loops() {}

  /** The registers of the iterators. Each one's table and key are in the next two. */
  static int[] of(Site site) {
    return IntStream.range(0, site.locals().size())
        .filter(i -> site.locals().get(i).name().startsWith(GENERATOR))
        .toArray();
  }

  private static LuaValue keyOf(LuaValue generator) {
    return LuaValue.valueOf(generator.tojstring().replace(GENERATOR, "(for place)"));
  }

  /** Notes where a loop is in one of the scripts' own tables, which a patch may shift under it. */
  static void save(
      LuaTable frame, List<LuaValue> keys, int loop, DefinitionIndex index, Moment moment) {
    LuaValue iterator = frame.rawget(keys.get(loop));
    if (!(frame.rawget(keys.get(loop + 1)) instanceof LuaTable table)
        || !(Iteration.isNext(iterator) || Iteration.isNextItem(iterator))) {
      return;
    }
    LuaValue key = frame.rawget(keys.get(loop + 2));
    if (Iteration.isNext(iterator)) {
      Definition today =
          Tables.isTagged(table) && moment == Moment.NOW ? index.findInAnyRun(table) : null;
      key = today != null && today.value() != table ? key : moment.keyToGoOnFrom(table, key);
      frame.rawset(keys.get(loop + 2), key);
    }
    TableImage scripts =
        Tables.isTagged(table)
                && Tables.ownerOf(table) instanceof Definition named
                && named.isSavedByName()
            ? named.baseline()
            : null;
    if (scripts == null || scripts.get(key).isnil()) {
      return;
    }
    LuaValue item = scripts.get(key);
    if (scripts.position(key) >= 0) {
      frame.rawset(keyOf(keys.get(loop)), keysBefore(scripts, key));
    } else if (Changes.sameSequence(scripts, moment.look(table))
        && (!Tables.isReference(item) || index.findInAnyRun(item) != null)) {
      frame.rawset(
          keyOf(keys.get(loop)),
          Tables.unshared(
              LuaValue.listOf(new LuaValue[] {item, LuaValue.valueOf(scripts.length())})));
    }
  }

  private static LuaValue keysBefore(TableImage table, LuaValue key) {
    long sum = table.length();
    for (int at = 0; at <= table.position(key); at++) {
      sum += table.value(at) == null ? 0 : Digests.of(table.key(at));
    }
    return LuaValue.valueOf((int) (table.position(key) < 0 ? -1 : sum >>> 33));
  }

  /** Whether a patch has shifted the table that a saved loop is in. */
  static boolean hasShifted(
      LuaTable frame,
      List<LuaValue> keys,
      int loop,
      DefinitionIndex index,
      UnaryOperator<LuaValue> today) {
    LuaValue place = frame.rawget(keyOf(keys.get(loop)));
    Definition table =
        place.isnil() ? null : index.find(today.apply(frame.rawget(keys.get(loop + 1))));
    TableImage scripts = table == null ? null : table.baseline();
    LuaValue key = today.apply(frame.rawget(keys.get(loop + 2)));
    if (scripts == null) {
      return false;
    } else if (!place.istable()) {
      return !place.raweq(keysBefore(scripts, key));
    }
    LuaValue item = today.apply(place.rawget(1));
    return !Tables.same(scripts.get(key), item)
        && (scripts.length() != place.rawget(2).toint()
            || IntStream.rangeClosed(1, scripts.length())
                .anyMatch(i -> Tables.same(scripts.get(LuaValue.valueOf(i)), item)));
  }
}
