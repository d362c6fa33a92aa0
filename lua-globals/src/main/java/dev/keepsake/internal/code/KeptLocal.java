package dev.keepsake.internal.code;

import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/**
 * Stands for a local in the table of a carried closure or call, since live closures may share it.
 */
final class KeptLocal extends LuaTable {
  final UpValue local;

  KeptLocal(UpValue local) {
    this.local = local;
    Tables.tag(this);
  }
}
