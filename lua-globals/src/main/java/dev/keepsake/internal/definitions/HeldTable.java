package dev.keepsake.internal.definitions;

import java.util.List;
import org.luaj.vm2.LuaTable;

/**
 * A table of the state that was a definition, and is kept by its contents.
 *
 * @param paths the definition's, or none if only the table that holds it had a name
 * @param changed whether play had changed its own entries
 * @param copy whether an earlier load or reload had already parted it from the definition
 */
public record HeldTable(LuaTable table, List<String> paths, boolean changed, boolean copy) {}
