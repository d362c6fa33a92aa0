package dev.keepsake.runtime;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Moment;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;
import org.luaj.vm2.UpValue;

/**
 * What a value refers to. Every walk over live values goes through here, so a new kind of value
 * that holds others is added in this one place. Nothing here calls a metamethod.
 */
public final class References {
  /** How a value holds another. */
  public enum Kind {
    KEY,
    VALUE,
    METATABLE,
    /** A local variable that a function keeps. */
    LOCAL
  }

  /** Hears of each table, function, userdata and coroutine that a value holds. */
  public interface Visitor {
    /**
     * Hears of one.
     *
     * @param key the entry's key, the local's name, or nil for a metatable
     * @param field the entry's place among those outside the sequence, from 1, or else 0
     */
    void visit(Kind kind, LuaValue key, int field, LuaValue target);
  }

  private References() {}

  /** Visits what a value held at a moment. */
  public static void forEach(LuaValue holder, Moment moment, Visitor visitor) {
    if (holder instanceof LuaTable table) {
      forEach(moment.look(table), visitor);
    }
    forEachLocal(holder, (name, local) -> tell(visitor, Kind.LOCAL, name, 0, moment.get(local)));
  }

  /** Visits the entries in {@code pairs} order, and then the metatable. */
  public static void forEach(TableImage table, Visitor visitor) {
    if (table.mayHoldReferences()) {
      int[] fields = {0};
      table.forEach(
          (key, value) -> {
            boolean item = key.isinttype() && key.toint() >= 1 && key.toint() <= table.length();
            int field = item ? 0 : ++fields[0];
            tell(visitor, Kind.KEY, key, field, key);
            tell(visitor, Kind.VALUE, key, field, value);
          });
    }
    tell(visitor, Kind.METATABLE, LuaValue.NIL, 0, table.metatable());
  }

  private static void tell(
      Visitor visitor, Kind kind, LuaValue key, int field, @Nullable LuaValue target) {
    if (target != null && Tables.isReference(target)) {
      visitor.visit(kind, key, field, target);
    }
  }

  /** Visits the locals that a Lua function keeps, with their names. Other values have none. */
  public static void forEachLocal(LuaValue holder, BiConsumer<LuaString, UpValue> visitor) {
    if (holder instanceof LuaClosure closure) {
      for (int i = 0; i < closure.upValues.length; i++) {
        if (closure.upValues[i] != null) {
          visitor.accept(
              Objects.requireNonNullElse(closure.p.upvalues[i].name, LuaValue.EMPTYSTRING),
              closure.upValues[i]);
        }
      }
    }
  }

  /** Replaces each reference that a value holds. A table keeps its order and its length. */
  public static void replace(LuaValue holder, UnaryOperator<LuaValue> replacement) {
    forEachLocal(
        holder,
        (name, local) -> {
          LuaValue replaced = replaced(local.getValue(), replacement);
          if (replaced != local.getValue()) {
            local.setValue(replaced);
          }
        });
    if (holder instanceof LuaTable table) {
      if (Tables.mayHoldReferences(table)) {
        replaceEntries(table, replacement);
      }
      LuaValue metatable = table.getmetatable();
      if (metatable != null && replacement.apply(metatable) != metatable) {
        table.setmetatable(replacement.apply(metatable));
      }
    }
  }

  private static void replaceEntries(LuaTable table, UnaryOperator<LuaValue> replacement) {
    boolean[] rekey = {false};
    Tables.forEach(
        table,
        (key, value) -> {
          rekey[0] |= replaced(key, replacement) != key;
          LuaValue replaced = replaced(value, replacement);
          if (replaced != value) {
            table.rawset(key, replaced);
          }
        });
    if (rekey[0]) {
      TableImage before = TableImage.pin(table);
      LuaValue[] keys = before.liveKeys();
      for (LuaValue key : keys) {
        table.rawset(key, LuaValue.NIL);
      }
      for (LuaValue key : keys) {
        table.rawset(replaced(key, replacement), before.get(key));
      }
    }
  }

  private static LuaValue replaced(LuaValue value, UnaryOperator<LuaValue> replacement) {
    return Tables.isReference(value) ? replacement.apply(value) : value;
  }
}
