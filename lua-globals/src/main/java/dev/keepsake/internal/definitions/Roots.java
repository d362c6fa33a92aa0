package dev.keepsake.internal.definitions;

import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/**
 * Where the paths to definitions start.
 *
 * @param permanents by name, the values given to {@code Permanent}
 * @param unsaved the entries of {@code globals} that no save holds
 * @param modules by name, what {@code require} returned
 * @param initials by variable, the value, table or function that it starts from
 * @param metatables by variable, the metatable that it was declared with
 * @param handlers by message
 * @param fixups by name
 */
public record Roots(
    Map<String, LuaValue> permanents,
    LuaTable globals,
    LuaTable unsaved,
    LuaTable modules,
    Map<String, LuaValue> initials,
    Map<String, LuaValue> metatables,
    Map<String, List<LuaValue>> handlers,
    Map<String, LuaValue> fixups) {}
