package dev.keepsake.internal.game;

import dev.keepsake.internal.objects.JavaMark;
import dev.keepsake.internal.objects.JavaObjects;
import dev.keepsake.runtime.References;
import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Userdata;

/** Everything that a script could reach at one moment, and the way back to that moment. */
final class Reachable {
  private final Set<Object> seen = Lua.identitySet();
  private final Deque<LuaValue> queue = new ArrayDeque<>();
  private final List<LuaValue> holders = new ArrayList<>();
  private final List<TableImage> tables = new ArrayList<>();
  private final List<UpValue> locals = new ArrayList<>();
  private final List<LuaValue> localValues = new ArrayList<>();

  private final Map<LuaUserdata, LuaValue> metatables = new IdentityHashMap<>();
  private final List<LuaUserdata> objects = new ArrayList<>();
  private final List<TableImage> ofObjects = new ArrayList<>();
  private final JavaObjects savable;

  Reachable(List<LuaValue> roots, JavaObjects savable) {
    this.savable = savable;
    roots.forEach(this::visit);
    References.Visitor visitor = (kind, key, field, target) -> visit(target);
    while (!queue.isEmpty()) {
      LuaValue value = queue.remove();
      holders.add(value);
      if (value instanceof LuaTable table) {
        tables.add(TableImage.pin(table));
      } else if (value instanceof LuaUserdata object && savable.mayHoldValues(object)) {
        TableImage image = savable.imageOf(object, null);
        objects.add(object);
        ofObjects.add(image);
        References.forEach(image, visitor);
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
    if (Tables.isReference(value)
        && !(value instanceof JavaMark)
        && seen.add(Tables.identity(value))) {
      queue.add(value);
    }
    if (value instanceof LuaUserdata wrapper
        && Userdata.metatableOf(wrapper, Moment.NOW) instanceof LuaTable metatable) {
      metatables.put(wrapper, metatable);
      visit(metatable);
    }
  }

  /** The savable Java objects, the outermost first. */
  List<LuaUserdata> objects() {
    return objects;
  }

  /** Replaces the metatables of the userdata. */
  void replaceMetatables(UnaryOperator<LuaValue> replacement) {
    metatables.keySet().stream()
        .filter(wrapper -> wrapper.getmetatable() != null)
        .forEach(
            wrapper ->
                wrapper.setmetatable(
                    replacement.apply(Objects.requireNonNull(wrapper.getmetatable()))));
  }

  /** Every reference that was reached. */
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
    metatables.forEach(LuaUserdata::setmetatable);
    for (int i = objects.size() - 1; i >= 0; i--) {
      savable.become(objects.get(i), ofObjects.get(i), () -> "A Java object");
    }
  }
}
