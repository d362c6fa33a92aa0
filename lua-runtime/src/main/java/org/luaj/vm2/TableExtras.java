package org.luaj.vm2;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** What few tables have, kept apart so that the many stay at 56 bytes. */
@NullMarked
final class TableExtras {
  /** Nil positions inside the sequence. */
  int holes;

  /** By weak-keyed table, the value that it holds under this table. See {@link WeakEntries}. */
  @Nullable Map<LuaTable, LuaValue> anchored;

  /** The tables that took this one as their metatable while it was still empty. */
  @Nullable Set<LuaTable> awaitingMode;

  /** For a {@link Globals}, its VM. */
  @Nullable VmState vm;

  /** See {@link Tables#nest}. */
  @Nullable LuaTable outer;

  @Nullable LuaTable sharedKeys;

  Tables.@Nullable Watcher watcher;

  Tables.@Nullable Owner owner;

  /** For a read-only table, the error message for a write to a key. */
  @Nullable Function<LuaValue, String> refusal;
}
