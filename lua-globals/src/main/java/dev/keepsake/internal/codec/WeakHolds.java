package dev.keepsake.internal.codec;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/** The weak entries that a walk has met. Each holds on only once its weak side is known to live. */
final class WeakHolds {
  /** An entry that is kept if {@code first} and {@code second} turn out to be alive. */
  private record Entry(LuaValue key, LuaValue value, LuaValue first, LuaValue second) {}

  private final Predicate<LuaValue> isAlive;
  private final UnaryOperator<LuaValue> reachedAs;
  private final Map<Object, List<Entry>> waiting = new IdentityHashMap<>();
  private final Deque<Entry> ready = new ArrayDeque<>();

  /**
   * {@code reachedAs} gives what {@link #reached} will be told for a value: for a Java object, its
   * table.
   */
  WeakHolds(Predicate<LuaValue> isAlive, UnaryOperator<LuaValue> reachedAs) {
    this.reachedAs = reachedAs;
    this.isAlive = isAlive;
  }

  void addAll(TableImage weak) {
    weak.forEach((key, value) -> ready.add(entry(weak, key, value)));
  }

  private static Entry entry(TableImage weak, LuaValue key, LuaValue value) {
    return new Entry(
        key,
        value,
        weak.hasWeakKeys() ? key : LuaValue.TRUE,
        weak.hasWeakValues() ? value : LuaValue.TRUE);
  }

  /** Notes that the walk has come to a reference. */
  void reached(LuaValue reference) {
    if (!waiting.isEmpty()) {
      List<Entry> entries = waiting.remove(Tables.identity(reference));
      if (entries != null) {
        ready.addAll(entries);
      }
    }
  }

  /**
   * Hands over the strong references in the entries that are now known to be kept.
   *
   * @param needsTable whether a weak one must be handed over too, as the walk may lack its wrapper
   */
  void release(Consumer<LuaValue> visitor, Predicate<LuaValue> needsTable) {
    while (!ready.isEmpty()) {
      Entry entry = ready.remove();
      LuaValue unproven = isAlive.test(entry.first) ? entry.second : entry.first;
      if (!isAlive.test(unproven)) {
        waiting
            .computeIfAbsent(
                Tables.identity(reachedAs.apply(unproven)), unused -> new ArrayList<>(1))
            .add(entry);
        continue;
      }
      if (Tables.isReference(entry.key)
          && (entry.first != entry.key || needsTable.test(entry.key))) {
        visitor.accept(entry.key);
      }
      if (Tables.isReference(entry.value)
          && (entry.second != entry.value || needsTable.test(entry.value))) {
        visitor.accept(entry.value);
      }
    }
  }

  /** Once the walk has ended, returns the image with only the entries that are kept. */
  TableImage survivors(TableImage weak) {
    return weak.filter(
        (key, value) -> {
          Entry entry = entry(weak, key, value);
          return isAlive.test(entry.first) && isAlive.test(entry.second);
        });
  }
}
