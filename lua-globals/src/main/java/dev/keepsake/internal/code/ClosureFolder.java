package dev.keepsake.internal.code;

import dev.keepsake.format.spi.proto.Code;
import dev.keepsake.internal.definitions.LocalName;
import dev.keepsake.runtime.Vm;
import dev.keepsake.runtime.spi.Outline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;

/** Makes closures of today's code, or else of retired code, from their saved tables. */
final class ClosureFolder {
  /** A closure, or why there can be none. */
  record Made(@Nullable LuaClosure closure, String problem) {}

  /** By table, the locals that closures and calls share. */
  final Map<LuaValue, UpValue> locals;

  /** The tables of those that have yet to get their values. */
  final Deque<LuaValue> unfilled = new ArrayDeque<>();

  private final Vm vm;
  private final TodaysCode today;
  private final Map<Outline, Map<Code, List<TodaysCode.Source>>> sources = new IdentityHashMap<>();
  private final Map<Code, Optional<Outline>> retired = new IdentityHashMap<>();
  private final Map<LuaTable, Made> made = new IdentityHashMap<>();

  ClosureFolder(Vm vm, TodaysCode today, Map<LuaValue, UpValue> locals) {
    this.vm = vm;
    this.today = today;
    this.locals = locals;
  }

  Made fold(LuaTable table, Code code) {
    return made.computeIfAbsent(
        table,
        unused -> {
          Made current = make(today.find(code), code, table::rawget);
          Made earlier = current.closure != null ? current : makeRetired(code, table::rawget);
          return earlier.closure != null ? earlier : current;
        });
  }

  Made makeRetired(Code code, UnaryOperator<LuaValue> saved) {
    return make(
        retired
            .computeIfAbsent(code, unused -> Optional.ofNullable(today.findRetired(code)))
            .orElse(null),
        code,
        saved);
  }

  /** {@code saved} gives, by name, what the save has for a local that the function keeps. */
  private Made make(@Nullable Outline function, Code code, UnaryOperator<LuaValue> saved) {
    if (function == null) {
      return new Made(null, Verdict.GONE);
    }
    List<TodaysCode.Source> from =
        sources
            .computeIfAbsent(function, unused -> new IdentityHashMap<>())
            .computeIfAbsent(code, unused -> today.sourcesOf(function, code));
    UpValue[] upvalues = new UpValue[from.size()];
    for (int i = 0; i < upvalues.length; i++) {
      TodaysCode.Source source = from.get(i);
      UpValue local =
          source.today() != null || source.savedName().isnil()
              ? source.today()
              : localOf(saved.apply(source.savedName()));
      if (local == null) {
        return new Made(null, Fit.lacking(function.upvalues().get(i)).problem());
      }
      upvalues[i] = local;
    }
    return new Made(vm.closureOf(function.function, upvalues), "");
  }

  /** A save cannot hand a function a top-level local that its source does not name. */
  @Nullable UpValue localOf(LuaValue saved) {
    if (saved instanceof LocalName name) {
      return name.definition.isTopLevel() ? null : name.definition.local();
    }
    return CodeMark.isOn(saved, Code.Kind.LOCAL)
        ? locals.computeIfAbsent(saved, this::newLocal)
        : null;
  }

  private UpValue newLocal(LuaValue table) {
    unfilled.add(table);
    return UpValue.holding(LuaValue.NIL);
  }
}
