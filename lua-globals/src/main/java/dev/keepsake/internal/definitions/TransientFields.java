package dev.keepsake.internal.definitions;

import dev.keepsake.spi.Lua;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;

/** The fields that {@code TransientFields} keeps out of saves, and the tables that inherit them. */
public final class TransientFields {
  /** The fields by which the usual class libraries lead to a class's parent. */
  private static final List<LuaString> PARENTS =
      Stream.of("__index", "super", "__super", "_base", "__parent").map(LuaValue::valueOf).toList();

  private final DefinitionIndex index;
  private final Map<LuaTable, Set<LuaValue>> declared = new IdentityHashMap<>();

  TransientFields(DefinitionIndex index) {
    this.index = index;
  }

  void add(LuaTable table, Set<LuaValue> fields) {
    declared.computeIfAbsent(table, unused -> new LinkedHashSet<>()).addAll(fields);
  }

  public boolean isEmpty() {
    return declared.isEmpty();
  }

  /**
   * The transient fields of a table, which are also those of the tables that have it as metatable.
   */
  public Set<LuaValue> of(LuaTable table, Moment moment) {
    if (isEmpty()) {
      return Set.of();
    }
    Set<LuaValue> fields = new LinkedHashSet<>();
    Set<LuaValue> seen = Lua.identitySet();
    Deque<LuaValue> queue = new ArrayDeque<>(List.of(table));
    while (!queue.isEmpty()) {
      if (queue.remove() instanceof LuaTable type && seen.add(type)) {
        fields.addAll(declared.getOrDefault(type, Set.of()));
        PARENTS.forEach(name -> queue.add(moment.get(type, name)));
        queue.add(moment.metatableOf(type));
        Definition definition = index.find(type);
        if (definition != null && definition.keeper != null) {
          queue.add(definition.keeper.value);
        }
      }
    }
    return fields;
  }
}
