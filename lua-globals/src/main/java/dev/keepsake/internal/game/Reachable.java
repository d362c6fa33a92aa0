package dev.keepsake.internal.game;

import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** Everything that a script could reach at one moment, and the way back to that moment. */
final class Reachable {
  private final Set<Object> seen = Lua.identitySet();
  private final Deque<LuaValue> queue = new ArrayDeque<>();
  private final List<LuaValue> holders = new ArrayList<>();
  private final List<TableImage> tables = new ArrayList<>();
  private final List<UpValue> locals = new ArrayList<>();
  private final List<LuaValue> localValues = new ArrayList<>();

  Reachable(List<LuaValue> roots) {
    roots.forEach(this::visit);
    References.Visitor visitor = (kind, key, field, target) -> visit(target);
    while (!queue.isEmpty()) {
      LuaValue value = queue.remove();
      holders.add(value);
      if (value instanceof LuaTable table) {
        tables.add(TableImage.pin(table));
      }
      References.forEachLocal(
          value,
          (name, local) -> {
            locals.add(local);
            localValues.add(local.getValue());
          });
      References.forEach(value, Moment.NOW, visitor);
    }
  }

  private void visit(LuaValue value) {
    if (Tables.isReference(value) && seen.add(Tables.identity(value))) {
      queue.add(value);
    }
  }

  /** The tables and functions. */
  List<LuaValue> holders() {
    return holders;
  }

  boolean contains(LuaValue value) {
    return seen.contains(Tables.identity(value));
  }

  /** The heap may be full, so all that needs no memory comes first, and frees some. */
  void restore() {
    for (int i = 0; i < locals.size(); i++) {
      locals.get(i).setValue(localValues.get(i));
    }
    for (int pass = 0; pass < 2; pass++) {
      for (int i = 0; i < tables.size(); i++) {
        TableImage image = tables.get(i);
        if (pass == 1 || !(image.isWeak() || Tables.isWeak(image.table()))) {
          image.restore();
        }
      }
    }
  }
}
