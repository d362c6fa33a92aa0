package dev.keepsake.internal.game;

import dev.keepsake.format.text.PathSyntax;
import dev.keepsake.persistence.spi.Declaration;
import dev.keepsake.spi.Lua;
import dev.keepsake.spi.Steps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.TableImage;
import org.luaj.vm2.Tables;

/**
 * {@code Fields}: gives a saved record the fields that its declaration has gained.
 *
 * <p>A field that the record lacks is either new or was removed in play. So a save lists the
 * removed ones, which are few, in place of all that were declared.
 */
final class FieldDefaults {
  /** Records nested deeper than this are restored as they were saved. */
  private static final int MAX_DEPTH = 64;

  /** A longer list is data, and a save does not spend time on which items it has lost. */
  private static final int MAX_ITEMS = 32;

  private record Pair(LuaTable template, LuaTable table, String path, int depth) {}

  private record Lack(Pair pair, LuaValue key, LuaValue initial) {
    String path() {
      return pair.path + Steps.to(key);
    }
  }

  private final Set<LuaTable> marked = Collections.newSetFromMap(new WeakHashMap<>());
  private final LiveDefinitions definitions;
  private final Initials initials;

  FieldDefaults(LiveDefinitions definitions, Initials initials) {
    this.definitions = definitions;
    this.initials = initials;
  }

  LuaValue mark(LuaValue table) {
    if (!table.istable()) {
      throw Lua.wrongType("The argument of Fields", "a table", table);
    }
    marked.add(table.checktable());
    return table;
  }

  boolean isMarked(LuaTable template) {
    return marked.contains(template);
  }

  /** The paths of the fields that a variable's declaration has and its value lacks. */
  List<String> removed(Declaration<LuaValue> variable, LuaValue value) {
    List<String> paths = new ArrayList<>(0);
    walk(variable, value, lack -> paths.add(lack.path()));
    return paths;
  }

  /** Fills in what a variable lacks, except what was {@code removed}, and names what it filled. */
  List<String> fill(Declaration<LuaValue> variable, LuaValue value, Collection<String> removed) {
    Set<String> skipped = removed.stream().map(PathSyntax::respelled).collect(Collectors.toSet());
    List<Lack> lacks = new ArrayList<>();
    // A new field that points at another part of the declaration points at that part of the value.
    Map<LuaValue, LuaValue> copies = new IdentityHashMap<>();
    walk(variable, value, lacks::add).forEach(pair -> copies.putIfAbsent(pair.get(0), pair.get(1)));
    List<String> filled = new ArrayList<>();
    for (Lack lack : lacks) {
      LuaTable table = lack.pair.table;
      if (isMarked(lack.pair.template)
          && !skipped.contains(lack.path())
          && table.rawget(lack.key).isnil()) {
        table.rawset(lack.key, initials.copy(lack.initial, copies));
        filled.add(variable.name() + lack.path());
      }
    }
    return filled;
  }

  /** Returns each table of the declaration that it came to, with the value's table for it. */
  private Set<List<LuaTable>> walk(
      Declaration<LuaValue> variable, LuaValue current, Consumer<Lack> lacking) {
    Deque<Pair> queue = new ArrayDeque<>();
    Set<List<LuaTable>> seen = new LinkedHashSet<>();
    enqueue(queue, seen, variable.initial(), current, "", 0);
    while (!queue.isEmpty()) {
      Pair pair = queue.remove();
      TableImage template = initials.contents(pair.template);
      boolean itemsAreFields = template.length() <= MAX_ITEMS || isMarked(pair.template);
      if (!itemsAreFields && template.fields() == 0 && !Tables.mayHoldReferences(pair.template)) {
        continue;
      }
      template.forEach(
          (key, initial) -> {
            boolean item = key.isinttype() && key.toint() >= 1 && key.toint() <= template.length();
            boolean named = !Tables.isReference(key) && (itemsAreFields || !item);
            LuaValue value = pair.table.rawget(key);
            if (value.isnil() && named) {
              lacking.accept(new Lack(pair, key, initial));
            } else if (initial instanceof LuaTable inner
                && (named || (isMarked(inner) && !Tables.isReference(key)))) {
              enqueue(queue, seen, inner, value, pair.path + Steps.to(key), pair.depth + 1);
            }
          });
    }
    return seen;
  }

  /** A value that is a definition belongs to the scripts, and is left as they have it. */
  private void enqueue(
      Deque<Pair> queue,
      Set<List<LuaTable>> seen,
      LuaValue initial,
      LuaValue value,
      String path,
      int depth) {
    if (initial instanceof LuaTable template
        && value instanceof LuaTable table
        && depth <= MAX_DEPTH
        && !initials.isShared(template)
        && !initials.isShared(table)
        && definitions.index.find(table) == null
        && seen.add(List.of(template, table))) {
      queue.add(new Pair(template, table, path, depth));
    }
  }
}
