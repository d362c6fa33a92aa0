package dev.keepsake.internal.codec;

import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.NamePolicy;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Moment;
import org.luaj.vm2.Tables;

/** What tells state from everything else that a variable can point at, at one moment. */
public record SaveScope(
    DefinitionIndex index, Copies copies, Codecs codecs, NamePolicy offered, Moment moment) {

  SaveScope at(Moment then, Codecs codecsThen) {
    return new SaveScope(index, copies, codecsThen, offered, then);
  }

  /** Whether a save holds what is inside this table. */
  public boolean isState(LuaTable table) {
    return !Tables.isTagged(table)
        || !(index.isSavedByName(table, moment)
            || codecs.isBuiltIn(table)
            || offered.withheldName(table) != null);
  }
}
