package dev.keepsake.internal.codec;

import dev.keepsake.internal.definitions.Copies;
import dev.keepsake.internal.definitions.DefinitionIndex;
import dev.keepsake.internal.definitions.Offered;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Tables;

/** What tells state from everything else that a variable can point at. */
public record Scope(DefinitionIndex index, Copies copies, Codecs codecs, Offered offered) {

  /** Whether a save holds what is inside this table. */
  public boolean isState(LuaTable table) {
    return !Tables.isTagged(table)
        || !(index.isSavedByName(table)
            || codecs.isBuiltIn(table)
            || offered.withheldName(table) != null);
  }
}
