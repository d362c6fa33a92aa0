package dev.keepsake.internal.codec;

import dev.keepsake.internal.definitions.Definition;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** Takes the transient fields out of the instances that one walk meets. */
final class InstanceFields {
  private final SaveScope scope;
  private final Map<LuaValue, Set<LuaValue>> byClass = new IdentityHashMap<>();

  InstanceFields(SaveScope scope) {
    this.scope = scope;
  }

  boolean any() {
    return !scope.index().transientFields.isEmpty();
  }

  TableImage filtered(TableImage instance) {
    if (!any() || !(instance.metatable() instanceof LuaTable type)) {
      return instance;
    }
    Set<LuaValue> fields =
        Tables.isTagged(type)
            ? byClass.computeIfAbsent(type, unused -> fieldsOf(type))
            : fieldsOf(type);
    return without(fields, instance);
  }

  private Set<LuaValue> fieldsOf(LuaTable type) {
    Definition today = Tables.isTagged(type) ? scope.named(type) : null;
    return scope
        .index()
        .transientFields
        .of(today == null ? type : today.value().checktable(), scope.moment());
  }

  static TableImage without(Set<LuaValue> fields, TableImage table) {
    return fields.stream().allMatch(key -> table.get(key).isnil())
        ? table
        : table.filter((key, value) -> !fields.contains(key));
  }
}
