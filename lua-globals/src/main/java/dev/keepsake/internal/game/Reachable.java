package dev.keepsake.internal.game;

import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/** Everything that a script could reach at one moment, and the way back to that moment. */
final class Reachable {
  private final Set<Object> seen = Lua.identitySet();
  private final Deque<LuaValue> queue = new ArrayDeque<>();
  private final List<TableImage> tables = new ArrayList<>();
  private final List<UpValue> locals = new ArrayList<>();
  private final List<LuaValue> localValues = new ArrayList<>();

  Reachable(Engine engine) {
    Program program = engine.program;
    visit(engine.globals);
    program.variables.all().forEach(each -> visit(each.initial()));
    program.variables.all().forEach(each -> visit(each.metatable()));
    program.handlers.values().forEach(handlers -> handlers.forEach(this::visit));
    program.permanents.values().forEach(each -> visit(each.value()));
    program.fixups.values().forEach(each -> visit(each.value()));
    while (!queue.isEmpty()) {
      LuaValue value = queue.remove();
      if (value instanceof LuaTable table) {
        enter(table);
      } else if (value instanceof LuaClosure closure) {
        enter(closure);
      }
    }
  }

  private void visit(@Nullable LuaValue value) {
    if (value != null && Tables.isReference(value) && seen.add(Tables.identity(value))) {
      queue.add(value);
    }
  }

  private void enter(LuaTable table) {
    TableImage image = TableImage.pin(table);
    tables.add(image);
    visit(image.metatable());
    if (Tables.mayHoldReferences(table)) {
      image.forEach(
          (key, value) -> {
            visit(key);
            visit(value);
          });
    }
  }

  private void enter(LuaClosure closure) {
    for (UpValue local : closure.upValues) {
      if (local != null && seen.add(local)) {
        locals.add(local);
        localValues.add(local.getValue());
        visit(local.getValue());
      }
    }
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
